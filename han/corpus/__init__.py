"""Users' files -> texts and labels. One reader serves the page and every command."""

from pathlib import Path

from han.corpus.columns import ColumnError
from han.corpus.formats import SUFFIXES, open_table, read_table, read_text
from han.corpus.reviews import Corpus, ReadOptions, Row
from han.corpus.source import ENCODINGS, Source
from han.corpus.table import Table
from han.display import one_line

__all__ = ["ENCODINGS", "SUFFIXES", "ColumnError", "Corpus", "ReadOptions", "Row", "Skipped"]
__all__ += ["Source", "Table", "open_corpus", "open_table", "read_table", "read_text"]


def open_corpus(
    path: Path,
    text_column: str | None = None,
    label_column: str | None = None,
    need_labels: bool = False,
) -> Corpus:
    options = ReadOptions((text_column,) if text_column else (), label_column or None)
    return options.open(path, need_labels)


class Skipped:
    """Counts the rows that could not be used, and remembers where the first five are."""

    def __init__(self) -> None:
        self.count = 0
        self._first: list[str] = []

    def add(self, row: Row, reason: str) -> None:
        self.count += 1
        if len(self._first) < 5:
            self._first.append(one_line(row.problem or f"At {row.place}: {reason}"))

    def lines(self) -> list[str]:
        more = self.count - len(self._first)
        return self._first + ([f"And {more:,} more."] if more else [])
