"""The words of a file that carry meaning, each with what its neighbours say that it is."""

import enum
import tomllib
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from han import locations
from han.explanation.records import Integers
from han.text.unspaced import is_unspaced
from han.text.vocabulary import LONGEST_WORD, Vocabulary


class Role(enum.IntFlag):
    """assets/grammar.toml lists the words that play each part, but for CONTENT and CHARACTER."""

    TURNS = enum.auto()
    BEFORE_THINGS = enum.auto()
    AFTER_THINGS = enum.auto()
    BEFORE_QUALITIES = enum.auto()
    BEFORE_ACTS = enum.auto()
    GLUE = enum.auto()
    VAGUE = enum.auto()
    OPINIONS = enum.auto()
    CONTENT = enum.auto()  # any other word
    PASTS = enum.auto()  # which are content too
    CHARACTER = enum.auto()  # of a script with no spaces, where most words are a pair of them


class Cue(enum.IntEnum):
    """What one use of a word suggests that it is."""

    NONE = 0
    THING = 1  # "the zipper was"
    THING_OR_QUALITY = 2  # "the zipper broke", but also "the cheap zipper"
    QUALITY = 3
    ACT = 4


class Uses(NamedTuple):
    places: Integers  # among the words given
    terms: Integers
    cues: Integers


@cache
def listed_roles() -> dict[str, int]:
    roles: dict[str, int] = {}
    for role, words in tomllib.loads(locations.asset("grammar.toml")).items():
        for word in words.split():
            roles[word] = roles.get(word, 0) | Role[role.upper()].value
            if role in ("vague", "opinions") and word != "new":
                roles.setdefault(f"{word}s", roles[word])
    return roles


def _role(word: str) -> int:
    if listed := listed_roles().get(word):
        return listed | Role.CONTENT.value * (listed == Role.PASTS)
    if len(word) == 1:
        return Role.CHARACTER.value * is_unspaced(word)
    if len(word) > LONGEST_WORD or not word.replace("-", "").isalpha():
        return 0
    past = len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    return Role.CONTENT.value | Role.PASTS.value * past


class Terms:
    """A checkpoint's vocabulary, and after it the file's unknown words and pairs of characters."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.words = vocabulary, list(vocabulary.words)
        self._numbers = dict(vocabulary.rows)
        self._roles = np.zeros(0, dtype=np.int16)
        self.characters = Counter[str]()  # the uses of each
        self._listed = self._seen = 0

    @property
    def listed_share(self) -> float:
        """How much of the file's text the grammar knows."""
        return self._listed / max(self._seen, 1)

    def number(self, word: str) -> int:
        if word not in self._numbers:
            self._numbers[word] = len(self.words)
            self.words.append(word)
        return self._numbers[word]

    def find(self, word: str) -> int | None:
        return self._numbers.get(word)

    def roles(self, terms: Integers) -> Integers:
        if new := self.words[len(self._roles) :]:
            self._roles = np.append(self._roles, np.fromiter(map(_role, new), np.int16))
        return self._roles[terms]

    def uses(self, words: Integers, clauses: Integers) -> Uses:
        """Each content word and pair of characters, given every word's term and clause."""
        roles = self.roles(words)
        self._listed += int(np.count_nonzero((roles > 0) & (roles < Role.CONTENT)))
        self._seen += int(np.count_nonzero(roles))
        self.characters.update(self.words[at] for at in words[roles == Role.CHARACTER].tolist())

        def beside(step: int, role: Role) -> NDArray[np.bool_]:
            same_clause = np.roll(clauses, -step) == clauses
            return np.asarray(same_clause & (np.roll(roles, -step) & role > 0), bool)

        meaning = Role.CONTENT | Role.VAGUE | Role.OPINIONS | Role.CHARACTER
        pair = (roles & Role.CHARACTER > 0) & beside(1, Role.CHARACTER)
        goes_on = np.where(pair, beside(2, meaning), beside(1, meaning))
        subject = np.where(pair, beside(2, Role.AFTER_THINGS), beside(1, Role.AFTER_THINGS))
        opens = beside(-1, Role.BEFORE_THINGS)
        second = np.roll(clauses, 2) != clauses  # as in "Slow delivery."
        modified = beside(-1, meaning) & (beside(-2, Role.BEFORE_THINGS) | second) & ~pair
        cues = np.select(
            [
                roles & Role.PASTS > 0,
                opens & (~goes_on | beside(1, Role.PASTS)),
                beside(-1, Role.BEFORE_QUALITIES) & ~opens,
                subject,
                beside(-1, Role.BEFORE_ACTS),
                opens | (modified & ~goes_on),
            ],
            [Cue.NONE, Cue.THING, Cue.QUALITY, Cue.THING, Cue.ACT, Cue.THING_OR_QUALITY],
        )
        terms, firsts = words.copy(), np.flatnonzero(pair)
        spelled = zip(
            words[firsts].tolist(), words[(firsts + 1) % len(words)].tolist(), strict=True
        )
        terms[firsts] = [self.number(self.words[a] + self.words[b]) for a, b in spelled]
        places = np.flatnonzero(self.roles(terms) & Role.CONTENT)
        return Uses(places, terms[places], cues[places])
