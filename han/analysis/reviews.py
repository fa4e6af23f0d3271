"""A whole file's reviews. Their texts stay on disk, so memory barely grows with them."""

from bisect import bisect_right
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute

from han.analysis import batch
from han.analysis.tasks import Progress
from han.corpus import Corpus
from han.errors import HanError

MAX_ROWS = 100_000
MAX_BYTES = 150_000_000  # of all columns, unpacked


class Reviews:
    def __init__(self, corpus: Corpus, progress: Progress) -> None:
        self.corpus, self.labels = corpus, list[str]()
        self._folder = TemporaryDirectory(prefix="han-")
        self._texts = str(Path(self._folder.name, "texts"))
        self._firsts: list[int] = []  # the first row of each stored batch
        schema, size = pa.schema({"text": pa.string()}), 0
        with pa.ipc.new_file(self._texts, schema) as file:
            for chunk in batch.chunks(corpus.rows()):
                texts = pa.record_batch([[row.text for row in chunk]], schema)
                file.write(texts)
                self._firsts.append(len(self.labels))
                self.labels += [row.label for row in chunk]
                size += sum(len(cell) for row in chunk for cell in row.cells)
                if len(self.labels) > MAX_ROWS or size > MAX_BYTES:
                    raise HanError(
                        f"The page takes up to {MAX_ROWS:,} reviews and {MAX_BYTES // 10**6} MB. "
                        "For more, use the command: han predict FILE -o results.csv"
                    )
                progress(0)

    def __len__(self) -> int:
        return len(self.labels)

    def _batch(self, number: int) -> Any:
        with pa.OSFile(self._texts) as file:
            return pa.ipc.open_file(file).get_batch(number)["text"]

    def text(self, row: int) -> str:
        number = bisect_right(self._firsts, row) - 1
        return str(self._batch(number)[row - self._firsts[number]].as_py())

    def containing(self, phrase: str) -> NDArray[np.bool_]:
        batches = map(self._batch, range(len(self._firsts)))
        found = (compute.match_substring(texts, phrase, ignore_case=True) for texts in batches)
        return np.concatenate([each.to_numpy(zero_copy_only=False) for each in found])
