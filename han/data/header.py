"""Rows of cells, from a CSV or a sheet -> a table: finding the header, if there is one."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile, zip_longest

from han import labels
from han.data.columns import NUMBER
from han.data.names import TEXTS, header_role
from han.data.notes import Note, OptionError
from han.data.table import RawRow, Table, first_rows, unique_names
from han.display import counted

Rows = list[list[str]]

_TITLE_ROWS = 20
_UNRATED = re.compile(r"(?i)\W*|na|-?inf(inity)?|none|unknown|(un|not )rated")
_SENTENCE = re.compile(r"(?=.* ).{12,}[.!]")
_QUESTION = re.compile(r"[?？]|:$|^(Please|Tell us|Describe) ")
_DATE = re.compile(
    r"(?i)\b\d{1,4}[-/.]\d\d?[-/.]\d\d|\b(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*"
    r"\W+(\d\d?\w*\W+)?20\d\d"
)
_SURVEY_MARK = re.compile(r'\{"ImportId":.*|Open-Ended Response')  # Qualtrics, SurveyMonkey
_ESCAPED_BREAK = re.compile(r"[.!?)] *\\n|\\n\\n|(?<!\\)\\n[A-Z]|\\\"")  # unlike C:\new


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, map(str.strip, cells)))


def _names(row: list[str]) -> list[str]:
    """Its filled cells, and the blank first one that pandas writes above its index."""
    names = _filled(row)
    return ["index", *names] if len(row) == len(names) + 1 and not row[0] else names


def _is_stamp(row: list[str]) -> bool:
    """A title with a second cell: "Exported:" and a date."""
    cells = _filled(row)
    keyed = len(cells) == 2 and cells[0].endswith(":") and not _QUESTION.search(cells[1])
    return keyed or (len(cells) <= 3 and any(len(x) < 60 and _DATE.search(x) for x in cells))


def _over_numbers(row: list[str], below: Rows) -> list[int]:
    """The columns in which this row has a word, and the rows below have only numbers."""
    columns = zip(map(str.strip, row), zip_longest(*below, fillvalue=""), strict=False)
    return [
        at
        for at, (name, cells) in enumerate(columns)
        if (values := _filled(list(cells))) and all(map(NUMBER.fullmatch, values))
        if not (NUMBER.fullmatch(name) or labels.missing(name) or _UNRATED.fullmatch(name))
    ]


def named_header(rows: Rows) -> int | None:
    """The row near the top that names two or more columns, some of them as we would expect."""
    widths, merits, widest = Counter(map(len, rows)), {}, 0
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        if _is_stamp(row):
            continue
        names = _names(row)
        known = list(filter(None, map(header_role, names)))
        # Below a row that is as full, one known word is a review's own, unless it heads numbers.
        under_title = at == 1 and row != rows[0] and bool(_over_numbers(row, rows[2:]))
        leads = under_title or len(names) > widest
        sure = len(known) > 1 or (known and at == 0) or (TEXTS.intersection(known) and leads)
        numbers = sum(bool(NUMBER.fullmatch(name)) for name in names)
        prose = any(len(name) > 120 or _SENTENCE.fullmatch(name) for name in names)
        if sure and len(names) > max(1, 2 * numbers) and not prose:
            merits[at] = widths[len(row)] > 1, len(names), len(known) == len(names), under_title
        widest = max(widest, len(names))
    return max(merits, key=merits.__getitem__, default=None)


def _reads_as_names(row: list[str], below: Rows) -> bool:
    names = _filled(row)
    below = [each for each in below[_more_header_rows(row, below) :] if each != row]
    if names == list(map(str, range(len(names)))):  # as pandas names columns
        return True
    columns = zip(row, zip_longest(*below, fillvalue=""), strict=False)
    recurs = any(x.strip() and x.casefold() in map(str.casefold, cells) for x, cells in columns)
    if recurs or any(map(NUMBER.fullmatch, names)) or _is_stamp(row):
        return False
    short = [len(name.split()) <= 3 and (name[-1] not in ".!" or len(name) < 5) for name in names]
    asked = [bool(_QUESTION.search(name)) for name in names]
    told = any(map(_SENTENCE.fullmatch, names)) and not any(asked)
    return bool(_over_numbers(row, below) and not told) or all(map(max, short, asked))


def _guessed_header(rows: Rows) -> int | None:
    """The first full row, if it reads as names and not as one more review."""
    usual = Counter(len(_filled(row)) for row in rows).most_common(1)[0][0]
    top = [(at, row) for at, row in enumerate(rows[:_TITLE_ROWS]) if not _is_stamp(row)]
    full = [
        at for at, row in top[: None if usual > 1 else 1] if len(_names(row)) > max(1, usual / 2)
    ]
    if full and _reads_as_names(rows[full[0]], rows[full[0] + 1 :]):
        return full[0]
    if usual > 1:
        return None
    tops = [_filled(row)[0] for row in rows[:_TITLE_ROWS]]
    if header_role(tops[0]) or re.search(r"(?i)\byour?\b.*\?$", tops[0]):
        titled = tops[1:] and header_role(tops[1]) in TEXTS and tops[0].casefold() != "text"
        return 1 if titled else 0  # "Reviews", then "text"
    return next((at for at, cell in enumerate(tops) if header_role(cell) in TEXTS), None)


def _more_header_rows(header: list[str], below: Rows) -> int:
    """How many rows under the header a survey tool has filled with its questions and codes."""
    for count in (2, 1):
        if any(_SURVEY_MARK.fullmatch(cell) for row in below[count - 1 : count] for cell in row):
            return count
    for at in _over_numbers(below[0][: len(header)], below[1:]) if below and header[1:] else []:
        cell = below[0][at].replace(" ", "").casefold()
        if cell.endswith("?") or cell in (header[at].casefold(), "response"):
            return 1
    return 0


def _headless(sample: dict[int, list[str]]) -> tuple[int, bool]:
    """How many rows are titles, and whether line breaks are escaped.

    Both are known only where rows start with a number, as in Yelp Review Full.
    """
    rows = list(sample.values())
    full = [row for row in rows if len(_filled(row)) > 1]
    if sum(row[0].isdigit() for row in full) <= 0.8 * len(full):
        return 0, False
    alone = takewhile(lambda row: _filled(row) == [row[0].strip()], rows)
    start = [0, *sample][sum(not NUMBER.fullmatch(row[0]) for row in alone)]
    return start, any(_ESCAPED_BREAK.search(cell) for row in rows for cell in row)


def table_of(
    read: Callable[[], Iterator[RawRow]], header: int | None, delimiter: str | None = None
) -> Table:
    repeated: list[str] = []  # files joined end to end repeat their header

    def raw_rows() -> Iterator[RawRow]:
        for number, row in enumerate(read(), start=1):
            cells = _filled(row.cells)
            blank = not cells or (cells == repeated and number != header)
            yield RawRow(row.place, []) if blank else row

    if not (sample := first_rows(raw_rows())):
        return Table([], raw_rows)
    numbers, rows, notes = list(sample), list(sample.values()), list[str]()
    if header is None:
        if (at := named_header(rows)) is None and (at := _guessed_header(rows)) is not None:
            notes += [] if header_role(rows[at][0]) else [f"Took row {numbers[at]} as the header."]
        header = 0 if at is None else numbers[at]
    elif header and header not in sample:
        cause = f"Row {header} can't be the header: it is blank, or too far down."
        raise OptionError(Note(cause, "Choose another", "--header"))

    body = [row for number, row in sample.items() if number >= header]
    # Delimiters at the ends of lines make no columns, and a sheet's rows end where they like.
    width = max(at for row in body for at, cell in enumerate(row, 1) if cell.strip())
    if delimiter:
        width = min(width, len(body[0]) if header else Counter(map(len, body)).most_common(1)[0][0])
    if header:
        at, more = numbers.index(header), _more_header_rows(body[0], body[1:])
        names, start, escaped, titles = body[0], numbers[at + more], False, at
        notes += [f"The header takes {more + 1} rows."] if more else []
    else:
        names, (start, escaped) = [], _headless(sample)
        titles = sum(number <= start for number in numbers)
        notes += ["It has no header."] + ["Read \\n in its texts as a line break."] * escaped
    if titles:
        above = "header" if header else "rows"
        notes += [f"Passed over {counted(titles, 'line')} above the {above}."]
    repeated += _filled(names) if len(_filled(names)) > 1 else []
    columns = unique_names((names + [""] * width)[:width])
    return Table(columns, raw_rows, list(map(Note, notes)), start, header, delimiter, escaped)
