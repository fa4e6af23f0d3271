"""Excel and OpenDocument workbooks, which calamine reads once and holds in memory."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from han.data.header import named_header, table_of
from han.data.names import Role, header_role
from han.data.notes import Note, OptionError
from han.data.source import Source
from han.data.table import Formula, RawRow, Table, cell, first_rows
from han.data.xlsx import Cells, Xlsx
from han.errors import HanError
from han.labels import listing


def read_workbook(source: Source, xlsx: Xlsx | None, name: str | None, header: int | None) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with source.open() as file:
        try:
            book = CalamineWorkbook.from_filelike(file)
        except CalamineError as error:
            raise HanError(
                f"{source.name} is damaged, has a password, or is no workbook. "
                "Save it again as xlsx or CSV."
            ) from error
        names = [
            each.name
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
            if each.visible == SheetVisibleEnum.Visible or each.name == name
        ]
        if name and name not in names:
            cause = f'{source.name} has no sheet "{name}". It has {listing(names)}.'
            raise OptionError(Note(cause, "Choose one", "--sheet"))
        exact = {x: xlsx.exact_cells(x) if xlsx else {} for x in ([name] if name else names)}
        if mended := xlsx and xlsx.mended():
            book = CalamineWorkbook.from_filelike(mended)
        sheets = {x: partial(_raw_rows, book.get_sheet_by_name(x), exact[x]) for x in exact}
        merits = {each: _merit(rows) for each, rows in sheets.items()}
        book.close()
        name = max(merits, key=merits.__getitem__)

    table, notes = table_of(sheets[name], header), list[Note]()
    if (used := sum(map(any, merits.values()))) > 1:
        notes += [Note(f'Read the sheet "{name}" alone, of {used}.', "Choose another", "--sheet")]
    if at := [row for row, cells in exact[name].items() if Formula in map(type, cells.values())]:
        notes += [Note(f"A formula at row {at[0]} has no stored value: save the file in Excel.")]
    return replace(table, notes=[*notes, *table.notes], sheet=name, sheets=names)


def _merit(read: Callable[[], Iterator[RawRow]]) -> tuple[bool, bool, bool, int]:
    """Greater for a table of reviews than for a cover sheet or a summary."""
    rows = list(first_rows(row for row in read() if any(row.cells)).values())
    header, *below = rows[named_header(rows) or 0 :] or [[]]
    return (
        bool(below) and not {Role.TEXT, Role.BODY}.isdisjoint(map(header_role, header)),
        any(each.count(" ") > 1 for row in below for each in row),
        sum(sum(map(bool, row)) > 1 for row in rows) > len(rows) / 2,
        min(len(rows), 30),
    )


def _raw_rows(sheet: Any, exact: Cells) -> Iterator[RawRow]:
    margin = [""] * (sheet.start or (0, 0))[1]  # calamine skips empty columns at the left
    rows = (
        margin + list(map(_shown, row)) if row.count("") < len(row) else []
        for row in (sheet.iter_rows() if sheet.start else ())
    )
    for number in range(1, max([sheet.end[0] + 1 if sheet.end else 0, *exact]) + 1):
        try:
            cells = next(rows, [])
        except BaseException as error:  # a panic in calamine is no Exception, and can't be imported
            if type(error).__name__ not in ("OverflowError", "PanicException"):
                raise
            raise HanError(
                f"Row {number} has a duration of millions of years, which can't be read. "
                "Correct that cell, or save the file as xlsx or CSV."
            ) from error
        for column, text in exact.get(number, {}).items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
        yield RawRow(f"row {number}", cells)


def _shown(value: Any) -> str:
    """A sheet stores every number as a float."""
    return cell(int(value) if type(value) is float and value.is_integer() else value)
