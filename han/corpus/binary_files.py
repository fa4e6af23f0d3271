"""Parquet and xlsx."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from han.corpus.grid import named_header, table_of
from han.corpus.json_files import cell
from han.corpus.notes import Note
from han.corpus.source import Source
from han.corpus.table import Formula, RawRow, Table, unique_names
from han.errors import HanError
from han.labels import listing

# A function, a reference, a string or a sum. A review that starts with "=" is stored as one too.
_FORMULA = re.compile(r'=(.*(\w\(|\b[A-Z]{1,3}\$?\d+\b)|"|[-\d\s+*/().^%]+$)')


def read_parquet(source: Source) -> Table:
    import pyarrow as pa
    from pyarrow import parquet

    def flat(table: Any) -> Any:
        return flat(table.flatten()) if any(map(pa.types.is_struct, table.schema.types)) else table

    def records() -> Iterator[RawRow]:
        with source.open() as stored:
            file = parquet.ParquetFile(stored, buffer_size=2**20, pre_buffer=False)
            batches = (flat(pa.table(each)) for each in file.iter_batches(1000, use_threads=False))
            columns = ([map(cell, each.to_pylist()) for each in batch.columns] for batch in batches)
            rows = (row for batch in columns for row in zip(*batch, strict=True))
            yield from (RawRow(f"row {at}", list(row)) for at, row in enumerate(rows, start=1))

    with source.open() as stored:
        names = flat(parquet.read_schema(stored).empty_table()).column_names
    return Table(unique_names(names), records)


def read_xlsx(source: Source, name: str | None, header: int | None) -> Table:
    with _workbook(source, values=False) as book:
        sheets = (s for s in book.worksheets if s.sheet_state == "visible" or s.title == name)
        tops = {s.title: [list(map(cell, row)) for row in islice(s.values, 50)] for s in sheets}
    if name and name not in tops:
        raise HanError(f'{source.name} has no sheet "{name}". It has {listing(list(tops))}.')
    used = [each for each, rows in tops.items() if any(map(any, rows))] or list(tops)[:1]
    name = name or next((each for each in used if named_header(tops[each]) is not None), used[0])
    table = table_of(partial(_records, source, name), header)
    notes = [f'Read the sheet "{name}" alone, of {len(used)}.'] * (len(used) > 1)
    if at := [p for p, cells, _ in islice(table.raw_rows(), 300) if Formula in map(type, cells)]:
        notes += [f"A formula at {at[0]} has no stored value: save the file in Excel."]
    return replace(table, notes=[*map(Note, notes), *table.notes], sheet=name, sheets=used)


@contextmanager
def _workbook(source: Source, values: bool) -> Iterator[Any]:
    from openpyxl import load_workbook

    with source.open() as file:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we don't read
            book = load_workbook(file, read_only=True, data_only=values)
        with closing(book):
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows
            yield book


def _records(source: Source, name: str) -> Iterator[RawRow]:
    with _workbook(source, values=True) as book, _workbook(source, values=False) as raw:
        rows = zip(book[name].iter_rows(), raw[name].values, strict=True)
        for number, (row, typed) in enumerate(rows, start=1):
            pairs = zip(row, typed, strict=True)
            yield RawRow(f"row {number}", ["" if b is None else _shown(a, b) for a, b in pairs])


def _shown(sheet_cell: Any, typed: Any) -> str:
    from openpyxl.utils.escape import unescape

    if (value := sheet_cell.value) is None and sheet_cell.data_type != "str":
        formula = cell(getattr(typed, "text", typed))
        return Formula(formula) if _FORMULA.match(formula) else formula
    if type(value) is int and re.fullmatch("0+", sheet_cell.number_format):
        return str(value).zfill(len(sheet_cell.number_format))  # 7, shown as 007
    shown = cell(unescape(value) if isinstance(value, str) else value)
    return shown.removesuffix(" 00:00:00") if sheet_cell.is_date else shown
