"""Whether a text is in a checkpoint's language.

A vocabulary lists words from the commonest down. Text in its language draws mostly on the top of
that list, by Zipf's law. Other text is mostly unknown, and what is known lies anywhere. Each
distinct word adds the log of the ratio of those two likelihoods, and the sum decides.

An English checkpoint asks `english.py` instead, which needs fewer words.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import regex

from han.text import english
from han.text.folding import fold
from han.text.words import EMOTICON, SCORE

_SIGN = regex.compile(rf"\p{{So}}|{EMOTICON}$|{SCORE}$|\*{{3,}}$")
_LETTERS = regex.compile(r"(?!<address>).*\p{L}")
_FOREIGN_UNKNOWN = 0.5  # the share of another language's words that a vocabulary lacks
_BENEFIT_OF_DOUBT = 2.0  # enough for any one known word to be readable alone
_SLIGHT = 0.1


def is_word(key: str) -> bool:
    """Not a number, an address, an emoji or punctuation."""
    return key.isalpha() or bool(_LETTERS.match(key) and not _SIGN.match(key))


class Language:
    def __init__(self, words: Sequence[str], rows: Mapping[str, int], ranked: bool) -> None:
        """`ranked` says that the words stand in order of frequency."""
        self._words, self._rows, self._ranked = words, rows, ranked
        self._commonest = {
            row for row, word in enumerate(words[:200]) if word.isalpha() and len(word.encode()) > 2
        }

    def is_obvious(self, ids: Sequence[int], unknown: int) -> bool:
        """A quick yes for most texts: nearly every word is known, and several are very common."""
        return 20 * unknown <= len(ids) and len(self._commonest.intersection(ids[:50])) >= 6

    def holds(
        self, ids: Sequence[int], unknown: Collection[str], misspelt: Collection[str]
    ) -> bool:
        """Given a text's rows, its unknown words, and apart from those, its likely typos."""
        rows = set(ids) - {0}
        evidence = list(map(self._evidence, rows))
        if not (misspelt or any(evidence)):
            return False
        if self._is_english:
            known = filter(is_word, (self._words[row] for row in rows))
            real = filter(english.is_listed, map(fold, misspelt))  # "plats" is French, not "plates"
            return not english.looks_foreign({*known, *real, *map(fold, unknown)}, self._rows)
        doubts = len(unknown) - sum(map(self._is_plausible, unknown)) / 2 + len(misspelt) / 2
        expected = min(0.45, 6 / len(self._words) ** 0.5)  # the unknown share of its own language
        return _BENEFIT_OF_DOUBT + sum(evidence) > doubts * math.log(_FOREIGN_UNKNOWN / expected)

    @cached_property
    def _is_english(self) -> bool:
        return self._ranked and english.is_english(self._words)

    def _evidence(self, row: int) -> float:
        if not is_word(word := self._words[row]):
            return _SLIGHT if _SIGN.match(word) else 0.0
        if len(word) == 1 and word.isascii():
            return _SLIGHT  # "a" and "y" belong to many languages
        size = len(self._words)
        even = max(size / 8, min(size, 1500))  # a word of this rank is no evidence
        return min(2.0, max(-0.7, 0.6 * math.log(even / (row + 0.5)))) if self._ranked else 1.0

    def _is_plausible(self, word: str) -> bool:
        """Whether an unknown word could well be of this language: a name, or made of known ones."""
        stem = word.lower().partition("-")[0]
        stems = (stem[:end] for end in range(max(5, len(stem) - 4), len(stem) + 1))
        return word.istitle() or any(each in self._rows for each in stems)
