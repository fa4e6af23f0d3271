"""Words -> embedding rows."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from han.text.folding import fold, spellings, unaccented
from han.text.language import Language, is_word
from han.text.spelling import SpellingCorrector
from han.text.words import Split

UNKNOWN = 0
UNKNOWN_WORD = "<unknown>"
LONGEST_WORD = 40  # characters; nothing longer enters a vocabulary
_REMEMBERED = 100_000


class Lookup(NamedTuple):
    ids: list[int]
    read_as: dict[int, str]  # for each word that was taken for a slip, the word that was meant
    readable: bool


class Vocabulary(dict[str, int]):
    """`vocabulary[word]` is one word's row, with no slip mended. The dict is a bounded cache."""

    def __init__(self, words: Sequence[str], version: int = 1, ranked: bool = True) -> None:
        super().__init__()
        self.words, self.version, self._ranked = tuple(words), version, ranked
        self.rows = {word: row for row, word in enumerate(words)}
        self._unaccented = {
            unaccented(word): row
            for word, row in reversed(self.rows.items())
            if version > 1 and not word.isascii()
        }
        self._meant = lru_cache(maxsize=_REMEMBERED)(self._find_meant)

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
        """A text's rows. SpellingCorrector are mended, but not in names, and not among foreign words."""
        words, ends = split.words, split.ends
        ids = list(map(self.__getitem__, words))
        unknown = [at for at, row in enumerate(ids) if not row] if UNKNOWN in ids else []
        slips = {at: word for at in unknown if (word := self._slip(split, at))}
        strange = {at for at in unknown if at not in slips and is_word(words[at][:LONGEST_WORD])}
        distinct = {words[at] for at in strange}
        likely = sum(map(self._likely, distinct))
        mended = len(set(slips.values()))
        if not self._language.holds(ids, len(distinct) - likely, likely, mended):
            return Lookup(ids, {}, False)
        read_as = {}
        for at, word in slips.items():
            neighbours = strange & {at - 1, at + 1}
            sentence = bisect_right(ends, at)
            if not any(
                bisect_right(ends, n) == sentence and words[n].islower() for n in neighbours
            ):
                read_as[at] = word
                ids[at] = self.rows[word]
        return Lookup(ids, read_as, True)

    def _likely(self, word: str) -> bool:
        """Whether an unknown word could well be of this language: a name, or made of known ones."""
        stem = word.lower().partition("-")[0]
        stems = (stem[:end] for end in range(max(5, len(stem) - 4), len(stem) + 1))
        return word.istitle() or any(each in self.rows for each in stems)

    def _slip(self, split: Split, at: int) -> str | None:
        word = split.words[at]
        if len(word) > LONGEST_WORD:
            return None
        if word[0].isupper() and not word.isupper():
            starts = at == 0 or split.ends[bisect_right(split.ends, at) - 1] == at
            following = "".join(split.words[at + 1 : at + 2])
            if not starts or (len(following) > 1 and following.istitle()):
                return None
        return self._meant(word)

    def _find_meant(self, word: str) -> str | None:
        """The common word that this unknown one is a slip of, if any."""
        if self.version == 1:
            return None
        return self._slips.meant(self.fold(word), word[0].isupper() and not word.isupper())

    @cached_property
    def _slips(self) -> SpellingCorrector:
        return SpellingCorrector(self.words)

    @cached_property
    def _language(self) -> Language:
        return Language(self.words, self._ranked)
