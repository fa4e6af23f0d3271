"""A whole file's reviews. Their texts stay on disk, so memory barely grows with them."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from pyarrow import compute

from han import labels
from han.app.file.limits import MAX_BYTES, MAX_ROWS
from han.app.file.scratch import Column, Scratch
from han.data import ColumnError, Corpus, Note, Problem, Row
from han.display import one_line
from han.errors import HanError
from han.evaluation import batch
from han.progress import Progress

COLUMNS_SHOWN = 30
LABELS_MAPPED = 30
_BATCH = 40_000  # characters, which a model reads in less than a turn
_SHOWN = 200  # characters of a cell in a table
_ALIKE = {"'": "[‘’‚ʼ′]", '"': "[“”„«»]", "-": "[‐‑–—]", "": "[\u0300-\u036f\xad\u200b]"}


def shortened(cell: str) -> str:
    line = one_line(cell[: 2 * _SHOWN])
    return line + "…" * (len(cell) > 2 * _SHOWN) if len(line) < _SHOWN else line[:_SHOWN] + "…"


def _as_searched(text: str) -> str:
    """The same for any letter case, accents, spaces and style of quotes."""
    text = text.replace("´", "'").replace("`", "'")
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
        for plain, fancy in _ALIKE.items():
            text = re.sub(fancy, plain, text)
    return " ".join(text.casefold().split())


class Reviews:
    """Reviews count from 0; `numbers` has the row that each has in the file."""

    def __init__(self, corpus: Corpus, progress: Progress) -> None:
        self.corpus, self.scratch = corpus, Scratch()
        self.labels: list[str] = []
        self.numbers: list[int] = []
        self._problems: dict[int, Problem] = {}
        self._texts, self._places, self._searched = (Column(self.scratch) for _ in range(3))
        names, chosen = corpus.table.columns, {*corpus.text_columns, corpus.label_column}
        self.other_names = [name for name in names if name not in chosen]
        self.others = {name: Column(self.scratch) for name in self.other_names[:COLUMNS_SHOWN]}
        digest, size = hashlib.sha256(), 0
        for rows in batch.chunks(corpus.rows(), _BATCH):
            size += sum(len(cell) + 1 for row in rows for cell in row.cells)
            if len(self) + len(rows) > MAX_ROWS or size > MAX_BYTES:
                raise HanError(
                    f"The page takes up to {MAX_ROWS:,} reviews and {MAX_BYTES // 10**6} MB. "
                    "For more, use the command: han predict FILE -o results.csv"
                )
            self._store(rows)
            digest.update("".join(f"{row.text}\0{row.problem}\0" for row in rows).encode())
            progress(0)
        if not any(text.strip() for text in self._texts):
            cause = f"No row of {corpus.path.name} has a text. {self._problems.get(0, '')}"
            raise ColumnError(Note(cause, "Choose another column", "--text-column"))
        self.digest = digest.digest()  # equal where a model would be given the same texts
        found = labels.distinct(set(self.labels) - {""})
        self.file_labels = found if len(found) <= LABELS_MAPPED else []

    def _store(self, rows: list[Row]) -> None:
        self._problems |= {at: row.problem for at, row in enumerate(rows, len(self)) if row.problem}
        self.labels += [row.label for row in rows]
        self.numbers += [row.number for row in rows]
        self._texts.extend([row.text for row in rows])
        self._places.extend([row.place for row in rows])
        self._searched.extend([_as_searched("\0".join(row.cells)) for row in rows])
        for name, column in self.others.items():
            at = self.corpus.table.columns.index(name)
            column.extend([shortened(row.cells[at]) for row in rows])

    def __len__(self) -> int:
        return len(self.labels)

    def text(self, row: int) -> str:
        return str(self._texts[row])

    def batches(self) -> Iterator[list[Row]]:
        """The rows again, less their cells and labels, without parsing the file."""
        first = 0
        for places, texts in zip(self._places.batches(), self._texts.batches(), strict=True):
            rows = enumerate(zip(places.to_pylist(), texts.to_pylist(), strict=True), first)
            yield [Row(place, [], text, "", self._problems.get(at)) for at, (place, text) in rows]
            first += len(texts)

    def containing(self, phrase: str) -> NDArray[np.bool_]:
        """The reviews that have it in any column."""
        wanted = _as_searched(phrase)
        found = (compute.match_substring(each, wanted) for each in self._searched.batches())
        return np.concatenate([each.to_numpy(zero_copy_only=False) for each in found])
