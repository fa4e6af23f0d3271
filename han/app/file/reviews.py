"""A whole file's reviews. Their texts stay on disk, so memory barely grows with them."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute

from han import labels
from han.app.file.limits import MAX_BYTES, MAX_ROWS, TOO_LARGE
from han.app.file.mapped import mapped
from han.data import ColumnError, Corpus, Note, Row
from han.errors import HanError
from han.evaluation import batch, listing
from han.progress import Progress

COLUMNS_SHOWN = 30
LABELS_MAPPED = 30
_BATCH = 40_000  # characters, which a checkpoint reads in about a tenth of a second
_SHOWN = 200  # characters of a cell in a table
_ALIKE = {"'": "[‘’‚ʼ′]", '"': "[“”„«»]", "-": "[‐‑–—]", "": "[\u0300-\u036f\xad\u200b]"}


def shortened(cell: str) -> str:
    return listing.shortened(cell[: 2 * _SHOWN] + "…" * (len(cell) > 2 * _SHOWN), _SHOWN)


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
        self.corpus = corpus
        self.labels: list[str] = []
        self.numbers: list[int] = []
        names, chosen = corpus.table.columns, {*corpus.text_columns, corpus.label_column}
        self.other_names = [name for name in names if name not in chosen]
        self._hash = hashlib.sha256()
        self._table = mapped(self._read(progress))
        if not (len(self) and any(map(str.strip, self.texts()))):
            problem = next((row.problem for row in corpus.rows()), None)
            cause = f"No row of {corpus.path.name} has a text. {problem or ''}"
            raise ColumnError(Note(cause, "Choose another column", "--text-column"))
        self.others = dict(zip(self.other_names, self._table.columns[2:], strict=False))
        self.digest = self._hash.hexdigest()  # equal where a model would be given the same texts
        found = labels.distinct(set(self.labels) - {""})
        self.file_labels = found if len(found) <= LABELS_MAPPED else []

    def _read(self, progress: Progress) -> Iterator[pa.Table]:
        shown = [*map(self.corpus.table.columns.index, self.other_names[:COLUMNS_SHOWN])]
        size = 0
        for rows in batch.chunks(self.corpus.rows(), _BATCH):
            size += sum(len(cell) + 1 for row in rows for cell in row.cells)
            if len(self) + len(rows) > MAX_ROWS or size > MAX_BYTES:
                raise HanError(TOO_LARGE)
            self.labels += [row.label for row in rows]
            self.numbers += [row.number for row in rows]
            self._hash.update("".join(f"{row.text}\0{row.problem}\0" for row in rows).encode())
            columns = {
                "text": [row.text for row in rows],
                "searched": [_as_searched("\0".join(row.cells)) for row in rows],
            }
            others = {str(at): [shortened(row.cells[at]) for row in rows] for at in shown}
            yield pa.table(columns | others)
            progress(0)

    def __len__(self) -> int:
        return len(self.labels)

    def text(self, row: int) -> str:
        return str(self._table["text"][row].as_py())

    def texts(self) -> Iterator[str]:
        return (text.as_py() for text in self._table["text"])

    def batches(self) -> Iterator[list[Row]]:
        """The rows again, a few at a time however wide the file is."""
        return batch.chunks((row._replace(cells=[row.text]) for row in self.corpus.rows()), _BATCH)

    def containing(self, phrase: str) -> NDArray[np.bool_]:
        """The reviews that have it in any column."""
        return np.asarray(compute.match_substring(self._table["searched"], _as_searched(phrase)))
