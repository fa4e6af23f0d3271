"""Whether a text is in a checkpoint's language, judged by its vocabulary alone.

A vocabulary lists words from the commonest down. Text in its language draws mostly on the top of
that list, by Zipf's law. Other text is mostly unknown, and what is known lies anywhere. Each
distinct word adds the log of the ratio of those two likelihoods, and the sum decides.
"""

import math
from collections.abc import Sequence
from functools import cache

import regex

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
    def __init__(self, words: Sequence[str], ranked: bool) -> None:
        """`ranked` says that the words stand in order of frequency."""
        self._unknown = math.log(min(0.45, 6 / len(words) ** 0.5) / _FOREIGN_UNKNOWN)
        even = max(len(words) / 8, min(len(words), 1500))  # the rank that speaks for neither side

        @cache
        def evidence(row: int) -> float:
            if not row:
                return 0.0
            if not is_word(word := words[row]):
                return _SLIGHT if _SIGN.match(word) else 0.0
            if len(word) == 1 and word.isascii():
                return _SLIGHT  # "a" and "y" belong to many languages
            return min(2.0, max(-0.7, 0.6 * math.log(even / (row + 0.5)))) if ranked else 1.0

        self._evidence = evidence

    def holds(self, ids: Sequence[int], unknown: int, likely: int, slips: int) -> bool:
        """Given a text's rows, and how many words are unknown, unknown but likely, or slips."""
        known = list(map(self._evidence, set(ids)))
        doubts = self._unknown * (unknown + likely / 2 + slips / 2)
        return bool(slips or any(known)) and _BENEFIT_OF_DOUBT + sum(known) + doubts > 0
