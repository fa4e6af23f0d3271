"""Parquet and xlsx."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from han.corpus.grid import named_header, table_of
from han.corpus.json_files import cell
from han.corpus.table import WHOLE_FILE_LIMIT, Record, Table, unique_names
from han.errors import HanError


@contextmanager
def _as_damage(path: Path, kind: str) -> Iterator[None]:
    """Both libraries raise errors of many types for a bad file."""
    try:
        yield
    except (HanError, MemoryError):
        raise
    except Exception as error:
        raise HanError(
            f"{path.name} is damaged, or is not {kind} file ({error}). Save or copy it again."
        ) from error


def read_parquet(path: Path) -> Table:
    import pyarrow.parquet as parquet

    def records() -> Iterator[Record]:
        with (
            _as_damage(path, "a Parquet"),
            parquet.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file,
        ):
            batches = file.iter_batches(batch_size=1000, use_threads=False)
            columns = ([column.to_pylist() for column in batch.columns] for batch in batches)
            rows = (row for batch in columns for row in zip(*batch, strict=True))
            for number, row in enumerate(rows, start=1):
                yield Record(f"row {number}", list(map(cell, row)))

    with _as_damage(path, "a Parquet"):
        return Table(path, unique_names(parquet.read_schema(path).names), records)


def read_xlsx(path: Path) -> Table:
    with _as_damage(path, "an xlsx"):
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > WHOLE_FILE_LIMIT:
                raise HanError(
                    f"{path.name} unpacks to over {WHOLE_FILE_LIMIT // 10**6} MB, too large to "
                    "load whole. Save it as CSV."
                )
        with _workbook(path, values=True) as book:
            tops = {
                sheet.title: [[cell(value) for value in row] for row in islice(sheet.values, 50)]
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }
    used = [name for name, rows in tops.items() if any(map(any, rows))] or list(tops)[:1]
    name = next((name for name in used if named_header(tops[name]) is not None), used[0])
    notes = [f'Read the sheet "{name}" alone, of {len(used)}.'] if len(used) > 1 else []
    return table_of(path, partial(_sheet_records, path, name), notes)


@contextmanager
def _workbook(path: Path, values: bool) -> Iterator[Any]:
    from openpyxl import load_workbook

    with path.open("rb") as file:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we don't read
            book = load_workbook(file, read_only=True, data_only=values)
        with closing(book):
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows
            yield book


def _sheet_records(path: Path, name: str) -> Iterator[Record]:
    # A review that starts with "=" may be stored as a formula with no value: read both.
    with _as_damage(path, "an xlsx"), _workbook(path, True) as book, _workbook(path, False) as raw:
        rows = zip(book[name].iter_rows(), raw[name].values, strict=True)
        width = 0
        for number, (row, typed) in enumerate(rows, start=1):
            cells = [_shown(each) or cell(source) for each, source in zip(row, typed, strict=True)]
            width = max(width, len(cells))
            yield Record(f"row {number}", cells + [""] * (width - len(cells)))


def _shown(sheet_cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = sheet_cell.value
    if type(value) is int and re.fullmatch("0+", sheet_cell.number_format):
        return str(value).zfill(len(sheet_cell.number_format))  # 7, shown as 007
    return cell(unescape(value) if isinstance(value, str) else value).removesuffix(
        " 00:00:00" if getattr(sheet_cell, "is_date", False) else ""
    )
