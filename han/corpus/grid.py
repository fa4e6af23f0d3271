"""Rows of cells, from a CSV or a sheet -> a table: finding the header, if there is one."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile, zip_longest

from han.corpus.columns import NUMBER, is_known_name, is_text_name
from han.corpus.notes import Note
from han.corpus.table import RawRow, Table, first_rows, unique_names
from han.display import counted
from han.errors import HanError

_TITLE_ROWS = 20
_MISSING = re.compile(r"(?i)\W*|#?n/?a|#.*[!?]|nan|-?inf(inity)?|null|none|unknown|(un|not )rated")
_SENTENCE = re.compile(r"(?=.* ).{12,}[.!]")
_ESCAPED_BREAK = re.compile(r"[.!?)] *\\n|\\n\\n|(?<!\\)\\n[A-Z]|\\\"")  # unlike C:\new


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, map(str.strip, cells)))


def named_header(rows: list[list[str]]) -> int | None:
    """The row near the top that names two or more columns, some of them as we would expect."""
    widths, merits = Counter(map(len, rows)), {}
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        names = _filled(row)
        known = sum(map(is_known_name, names))
        sure = known > 1 or any(map(is_text_name, names)) or (known and at == 0)
        numbers = sum(bool(NUMBER.fullmatch(name)) for name in names)
        prose = any(len(name) > 120 or _SENTENCE.fullmatch(name) for name in names)
        if sure and len(names) > max(1, 2 * numbers) and not prose:
            merits[at] = known, widths[len(row)]  # "Reviews, May 2026" loses to the real header
    return max(merits, key=merits.__getitem__, default=None)


def _guessed_header(rows: list[list[str]]) -> int | None:
    """The first full row, if it reads as names and not as one more review."""
    if Counter(len(_filled(row)) for row in rows).most_common(1)[0][0] == 1:
        tops = [_filled(row)[0] for row in rows[:_TITLE_ROWS]]
        asks = is_known_name(tops[0]) or re.search(r"(?i)\byour?\b.*\?$", tops[0])
        return next((at for at, top in enumerate(tops) if is_text_name(top)), 0 if asks else None)
    at = next(at for at, row in enumerate(rows) if len(_filled(row)) > 1)
    names, below = _filled(rows[at]), [row for row in rows[at + 1 :] if row != rows[at]]
    if names == list(map(str, range(len(names)))):  # as pandas names columns
        return at
    pairs = zip(map(str.strip, rows[at]), zip_longest(*below, fillvalue=""), strict=False)
    columns = [(name, _filled(list(cells))) for name, cells in pairs if name]
    recurs = any(name.casefold() in map(str.casefold, cells) for name, cells in columns)
    if recurs or any(map(NUMBER.fullmatch, names)) or at >= _TITLE_ROWS:
        return None
    over_numbers = any(
        cells and all(map(NUMBER.fullmatch, cells)) and not _MISSING.fullmatch(name)
        for name, cells in columns
    )
    short = [len(name.split()) <= 3 and (name[-1] not in ".!" or len(name) < 5) for name in names]
    asked = [bool(re.search(r"[?？]|:$|^(Please|Tell us|Describe) ", name)) for name in names]
    told = any(map(_SENTENCE.fullmatch, names)) and not any(asked)
    return at if (over_numbers and not told) or all(map(max, short, asked)) else None


def table_of(
    read: Callable[[], Iterator[RawRow]], header: int | None, delimiter: str | None = None
) -> Table:
    repeated: list[str] = []  # files joined end to end repeat their header

    def records() -> Iterator[RawRow]:
        for number, record in enumerate(read(), start=1):
            cells = _filled(record.cells)
            blank = not cells or (cells == repeated and number != header)
            yield RawRow(record.place, []) if blank else record

    if not (sample := first_rows(records())):
        return Table([], records)
    numbers, rows = list(sample), list(sample.values())
    notes: list[str] = []
    if header is None:
        if (at := named_header(rows)) is None and (at := _guessed_header(rows)) is not None:
            notes += [f"Took row {numbers[at]} as the header."] * (not is_known_name(rows[at][0]))
        header = 0 if at is None else numbers[at]
    elif header and header not in sample:
        raise HanError(f"Row {header} can't be the header: it is blank, or too far down.")
    body = [row for number, row in sample.items() if number >= header]
    # Delimiters at the ends of lines make no columns, and a sheet's rows end where they like.
    width = max(
        max(at for at, cell in enumerate(row, 1) if at == 1 or cell.strip()) for row in body
    )
    if delimiter:
        width = min(width, len(body[0]) if header else Counter(map(len, body)).most_common(1)[0][0])
    names, start, escaped = sample.get(header, []), header, False
    if not header:  # with a number first in each row, it may be a Yelp Review Full file
        full = [row for row in rows if len(_filled(row)) > 1]
        if sum(row[0].isdigit() for row in full) > 0.8 * len(full):
            alone = takewhile(lambda row: _filled(row) == [row[0].strip()], rows)
            start = [0, *numbers][sum(not NUMBER.fullmatch(row[0]) for row in alone)]
            escaped = any(_ESCAPED_BREAK.search(cell) for row in rows for cell in row)
        notes = ["It has no header."] + ["Read \\n in its texts as a line break."] * escaped
    if titles := sum(number <= start for number in numbers) - bool(header):
        notes += [
            f"Passed over {counted(titles, 'line')} above the {'header' if header else 'rows'}."
        ]
    repeated += _filled(names) if len(_filled(names)) > 1 else []
    columns = unique_names((names + [""] * width)[:width])
    return Table(columns, records, list(map(Note, notes)), start, header, delimiter, escaped)
