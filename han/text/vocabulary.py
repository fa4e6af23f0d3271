"""Words -> embedding rows."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from han.text.folding import fold, spellings, unaccented
from han.text.language import Language, is_word
from han.text.spelling import SpellingCorrector
from han.text.tokenizer import Split

UNKNOWN = 0
UNKNOWN_WORD = "<unknown>"
LONGEST_WORD = 40  # characters; nothing longer enters a vocabulary
_REMEMBERED = 100_000


class Lookup(NamedTuple):
    ids: list[int]
    read_as: dict[int, str]  # the correction of each misspelt word, by its index
    readable: bool


class Vocabulary(dict[str, int]):
    """`vocabulary[word]` is one word's row, spelt as it is. The dict is a bounded cache."""

    def __init__(self, words: Sequence[str], version: int = 1, ranked: bool = True) -> None:
        super().__init__()
        self.words, self.version = tuple(words), version
        self.rows = {word: row for row, word in enumerate(words)}
        self._unaccented = {
            unaccented(word): row
            for word, row in reversed(self.rows.items())
            if version > 1 and not word.isascii()
        }
        self._language = Language(self.words, self.rows, ranked)

    def fold(self, word: str) -> str:
        return fold(word, self.version)

    def __missing__(self, word: str) -> int:
        key = self.fold(word)
        known = (self.rows[form] for form in spellings(key, self.version) if form in self.rows)
        row = next(known, self._unaccented.get(key, UNKNOWN))
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(word) <= LONGEST_WORD:
            self[word] = row
        return row

    def read(self, split: Split) -> Lookup:
        """A text's rows. Misspellings are corrected, but not in names or among foreign words."""
        words, ends = split.words, split.ends
        ids = list(map(self.__getitem__, words))
        missing = [at for at, row in enumerate(ids) if not row] if UNKNOWN in ids else []
        corrections = {at: word for at in missing if (word := self._correction(split, at))}
        unknown = {
            at for at in missing if at not in corrections and is_word(words[at][:LONGEST_WORD])
        }
        if not self._language.is_obvious(ids, len(missing)):
            strange, misspelt = {words[at] for at in unknown}, {words[at] for at in corrections}
            if not self._language.holds(ids, strange, misspelt):
                return Lookup(ids, {}, False)
        read_as = {}
        for at, word in corrections.items():
            foreign = (n for n in unknown & {at - 1, at + 1} if words[n].islower())
            if not any(bisect_right(ends, n) == bisect_right(ends, at) for n in foreign):
                read_as[at] = word
                ids[at] = self.rows[word]
        return Lookup(ids, read_as, True)

    def _correction(self, split: Split, at: int) -> str | None:
        """The common word that unknown word `at` is a misspelling of, if any."""
        word = split.words[at]
        if self.version == 1 or len(word) > LONGEST_WORD:
            return None
        capitalized = word[0].isupper() and not word.isupper()
        if capitalized:
            starts = at == 0 or split.ends[bisect_right(split.ends, at) - 1] == at
            following = "".join(split.words[at + 1 : at + 2])
            if not starts or (len(following) > 1 and following.istitle()):
                return None
        return self._correct(self.fold(word), capitalized)

    @cached_property
    def _correct(self) -> Callable[[str, bool], str | None]:
        return lru_cache(_REMEMBERED)(SpellingCorrector(self.words).correct)
