"""Parquet, a thousand rows at a time."""

import re
from collections.abc import Iterator
from typing import Any

from han.data.source import Source
from han.data.table import RawRow, Table, cell, unique_names

_PANDAS_INDEX = re.compile(r"__index_level_\d+__")  # an index with no name


def read_parquet(source: Source) -> Table:
    import pyarrow as pa
    from pyarrow import parquet

    def flat(table: Any) -> Any:
        while any(map(pa.types.is_struct, table.schema.types)):
            table = table.flatten()
        return table.drop_columns(list(filter(_PANDAS_INDEX.fullmatch, table.column_names)))

    def raw_rows() -> Iterator[RawRow]:
        with source.open() as stored:
            file = parquet.ParquetFile(stored, buffer_size=2**20, pre_buffer=False)
            batches = (flat(pa.table(each)) for each in file.iter_batches(1000, use_threads=False))
            columns = ([map(cell, each.to_pylist()) for each in batch.columns] for batch in batches)
            rows = (row for batch in columns for row in zip(*batch, strict=True))
            yield from (RawRow(f"row {at}", list(row)) for at, row in enumerate(rows, start=1))

    with source.open() as stored:
        names = flat(parquet.read_schema(stored).empty_table()).column_names
    return Table(unique_names(names), raw_rows)
