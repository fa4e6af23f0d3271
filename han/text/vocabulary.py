"""Words as typed -> embedding rows."""

from collections.abc import Sequence

from han.text.words import fold, spellings

UNKNOWN = 0
UNKNOWN_WORD = "<unknown>"
LONGEST_WORD = 40  # characters; nothing longer enters a vocabulary
_REMEMBERED = 100_000


class Vocabulary(dict[str, int]):
    """`vocabulary[word]` is the row of any word as typed; the dict itself is a bounded cache."""

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__()
        self.words = tuple(words)
        self.rows = {word: row for row, word in enumerate(words)}

    def __missing__(self, word: str) -> int:
        row = next((self.rows[key] for key in spellings(fold(word)) if key in self.rows), UNKNOWN)
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(word) <= LONGEST_WORD:
            self[word] = row
        return row
