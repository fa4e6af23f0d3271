"""Correcting a misspelt word to a common one."""

import re
from collections.abc import Iterator, Sequence

COMMON = 10_000  # the rows of a vocabulary that a word may be corrected to
_DOUBLED = re.compile(r"(.)\1+")
_VOWELS = frozenset("aeiou")


class SpellingCorrector:
    """A typo is a letter missing, added or wrong, two letters swapped, or any wrong doubling.

    The first letter is never the typo, and the shorter the word, the fewer kinds count:
    short words are one letter from too many others.
    """

    def __init__(self, words: Sequence[str]) -> None:
        common = [word for word in words[:COMMON] if word.replace("'", "").isalpha()]
        self._ranks = {word: rank for rank, word in enumerate(common)}
        self._alphabet = frozenset("".join(common[: len(common) // 10 + 100]))
        self._by_skeleton: dict[str, str] = {}
        self._by_gap: dict[tuple[str, str], str] = {}  # what stands before and after one letter
        for word in reversed(common):  # the commonest is written last, and wins
            self._by_skeleton[_DOUBLED.sub(r"\1", word)] = word
            self._by_gap.update({(word[:at], word[at + 1 :]): word for at in range(1, len(word))})

    def correct(self, key: str, may_be_name: bool = False) -> str | None:
        if not (4 <= len(key) <= 20 and self._alphabet.issuperset(key)):
            return None
        doubled = self._by_skeleton.get(_DOUBLED.sub(r"\1", key), "")
        found = {word: self._ranks[word] for word in self._near(key) if word in self._ranks}
        if may_be_name:
            found = {word: rank for word, rank in found.items() if _unlike_a_name(key, word)}
        if len(doubled) >= (5 if may_be_name else 3):
            found[doubled] = self._ranks[doubled] // 20  # the likeliest typo of all
        return min(found, key=found.__getitem__, default=None)

    def _near(self, key: str) -> Iterator[str]:
        for at in range(1, len(key) + 1):
            head, tail = key[:at], key[at:]
            yield self._by_gap.get((head, tail), "")
            yield head + tail[1:2] + tail[:1] + tail[2:]
            if len(key) >= 5:
                yield head + tail[1:]
            if len(key) >= 6:
                yield self._by_gap.get((head, tail[1:]), "")


def _unlike_a_name(key: str, word: str) -> bool:
    """Names differ from words in their endings (Greta, Dustin) and consonants (Carver)."""
    if len(word) >= 8 and len(key) >= 7:
        return True
    changed = set(key) ^ set(word) if len(key) == len(word) else set()
    return len(key) >= 5 and key[-1] == word[-1] and changed <= _VOWELS
