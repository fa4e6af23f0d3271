"""The terms that a file uses, with a plural counted as its singular, and which are things."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from han.explanation.records import Integers
from han.model.documents import Documents
from han.text.unspaced import is_unspaced
from han.themes.clauses import Clauses
from han.themes.terms import Cue, Terms

_KNOWN_GRAMMAR = 0.15  # the share of small words that English and Chinese texts are well above
_FUNCTION_WORDS = 100  # in another language, these commonest words are taken for glue
_COHESION = 0.2  # a pair of characters is a word if it holds this share of the rarer one's uses


def _singulars(word: str) -> Iterator[str]:
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is", "news")):
        if word.endswith("ies") and len(word) > 4:
            yield word[:-3] + "y"
        if word.endswith(("ches", "shes", "xes", "sses", "toes")):
            yield word[:-2]
        yield word[:-1]


class Lexicon:
    """Entries are numbered from the commonest down."""

    def __init__(self, clauses: Clauses) -> None:
        terms, numbers = clauses.terms, dict[str, int]()
        counts = np.bincount(clauses.used, minlength=len(terms.words))
        entries = np.zeros(len(counts), dtype=np.int32)
        self.spellings: list[list[str]] = []  # of each entry, the commonest first
        for term in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
            word = terms.words[term]
            base = next(filter(terms.find, _singulars(word)), word)
            entries[term] = entry = numbers.setdefault(base, len(numbers))
            if entry == len(self.spellings):
                self.spellings.append([])
            self.spellings[entry].append(word)
        self.bases = list(numbers)
        self.used = entries[clauses.used]  # (U,) the entry
        cues = np.bincount(self.used * len(Cue) + clauses.cues, minlength=len(self) * len(Cue))
        _, sure, either, quality, act = cues.reshape(-1, len(Cue)).T
        uses = np.bincount(self.used, minlength=len(self))

        countable = np.array([_has_plural(base, terms) for base in self.bases], dtype=bool)
        self.adverbs = self._ending("ly") & ~countable
        self.whole = _whole_words(self.bases, uses, terms)
        nouns = sure + np.minimum(either * np.where(countable, 0.7, 0.1), 2 * sure + 6)
        self.things = (nouns > 4 * quality + act / 2) & (nouns > uses / 10)
        self.things &= self.whole & (countable | ~self._ending("ly", "est", "ful", "less"))
        self.qualities = ~self.things & ~countable & (quality > act)
        if terms.listed_share < _KNOWN_GRAMMAR and sure.sum() < uses.sum() / 10:
            self.things = self.whole & _neither_glue_nor_opinion(self.spellings, clauses)

    def __len__(self) -> int:
        return len(self.bases)

    def _ending(self, *endings: str) -> NDArray[np.bool_]:
        return np.array([base.endswith(endings) for base in self.bases], dtype=bool)


def _has_plural(base: str, terms: Terms) -> bool:
    """Adjectives have none, though a large vocabulary holds a stray "terribles" far down."""
    plurals = (
        terms.find(each)
        for each in (base + "s", base + "es", base[:-1] + "ies")
        if base in _singulars(each)
    )
    rarest = 20 * (terms.find(base) or 0) + 2000
    return any(row and (row < rarest or row >= len(terms.vocabulary.words)) for row in plurals)


def _whole_words(bases: list[str], uses: Integers, terms: Terms) -> NDArray[np.bool_]:
    """False for the pairs of characters that straddle two words."""
    whole = np.ones(len(bases), dtype=bool)
    for entry, base in enumerate(bases):
        if len(base) == 2 and base not in terms.vocabulary.rows and is_unspaced(base):
            whole[entry] = uses[entry] >= _COHESION * min(map(terms.characters.__getitem__, base))
    return whole


def _neither_glue_nor_opinion(spellings: list[list[str]], clauses: Clauses) -> NDArray[np.bool_]:
    """With no grammar to go by: the words that are not the commonest, and alone get no verdict."""
    rows = np.array([clauses.model.vocabulary[each[0]] for each in spellings], dtype=np.int64)
    things = (rows == 0) | (rows > min(_FUNCTION_WORDS, len(clauses.model.vocabulary.words) / 4))
    if clauses.sides and len(rows):
        ones = np.ones(len(rows), dtype=np.int64)
        stances = clauses.sides.stance(clauses.model.read(Documents(rows, ones, ones))[0])
        things &= (rows == 0) | (np.abs(stances) < 1)
    return np.asarray(things, bool)
