"""Keeping a visitor's data on disk, in files with no name: however the server ends, none stays."""

import io
import weakref
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from tempfile import TemporaryFile
from threading import Lock
from typing import IO, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


class Scratch:
    def __init__(self) -> None:
        self._file, self._lock = TemporaryFile(prefix="han-"), Lock()  # noqa: SIM115
        self.size = 0
        self.close = weakref.finalize(self, self._file.close)

    def append(self, content: bytes) -> range:
        with self._lock:
            self._file.seek(start := self.size)
            self.size += self._file.write(content)
            return range(start, self.size)

    def read(self, span: range) -> bytes:
        with self._lock:
            self._file.seek(span.start)
            return self._file.read(len(span))

    def open(self) -> IO[bytes]:
        """A reader with its own position. A task that reads through it takes turns."""
        return io.BufferedReader(_Reader(self), 2**16)


class _Reader(io.RawIOBase):
    def __init__(self, scratch: Scratch) -> None:
        self._scratch, self._at = scratch, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, self._scratch.size)[whence])
        return self._at

    def readinto(self, buffer: Any) -> int:
        part = self._scratch.read(range(self._at, self._at + len(buffer)))
        buffer[: len(part)] = part
        self._at += len(part)
        return len(part)


class Column:
    """A value for each row, stored a batch at a time."""

    def __init__(self, scratch: Scratch, kind: Any = None) -> None:
        self._scratch, self._schema = scratch, pa.schema({"values": kind or pa.string()})
        self._spans: list[range] = []
        self._firsts = [0]  # the first row of each batch, then the number of rows

    def extend(self, values: Any) -> None:
        stored = pa.record_batch([values], self._schema).serialize()
        self._spans.append(self._scratch.append(stored))
        self._firsts.append(self._firsts[-1] + len(values))

    def _batch(self, span: range) -> Any:
        return pa.ipc.read_record_batch(self._scratch.read(span), self._schema)["values"]

    def batches(self) -> Iterator[Any]:
        return map(self._batch, self._spans)

    def __iter__(self) -> Iterator[Any]:
        return (value for each in self.batches() for value in each.to_pylist())

    def __getitem__(self, row: int) -> Any:
        number = bisect_right(self._firsts, row) - 1
        return self._batch(self._spans[number])[row - self._firsts[number]].as_py()

    def take(self, rows: NDArray[Any]) -> Any:
        """An Arrow array. `rows` must ascend."""
        edges = pairwise(np.searchsorted(rows, self._firsts))
        parts = (
            self._batch(span).take(rows[start:end] - first)
            for span, first, (start, end) in zip(self._spans, self._firsts, edges, strict=False)
            if start < end
        )
        return pa.concat_arrays([pa.array([], self._schema.types[0]), *parts])
