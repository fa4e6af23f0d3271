"""A table that lies on disk and not in memory, in a file with no name that goes when it does."""

import mmap
from collections.abc import Iterable
from tempfile import TemporaryFile

import pyarrow as pa

from han.app.workspace.database import refusing


def mapped(parts: Iterable[pa.Table | pa.RecordBatch]) -> pa.Table:
    """The parts have one schema, and come one at a time."""
    with refusing(), TemporaryFile(prefix="han-") as file:
        writer = None
        for part in parts:
            writer = writer or pa.ipc.new_stream(file, part.schema)
            writer.write(part)
        if not writer:
            return pa.table({})
        writer.close()
        file.flush()
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return pa.ipc.open_stream(pa.py_buffer(content)).read_all()
