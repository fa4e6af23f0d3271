"""CSV and TSV. What a strict parse accepts is never overruled."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from han.data.columns import VERDICT
from han.data.header import named_header, table_of
from han.data.names import TEXTS, header_role
from han.data.notes import Note
from han.data.source import LONGEST, Source
from han.data.table import MOST_COLUMNS, RawRow, Table
from han.errors import HanError

DELIMITERS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;]*\s', re.IGNORECASE)  # Excel's first line
_NO_DELIMITER = "\udfff"  # no decoded text holds a surrogate


def find_delimiter(head: str, plain_text: bool) -> str | None:
    """The one that gives a header we know, or else the most rows of one width."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST))
    if declared := _DECLARED.match(head):
        return declared[1]
    samples, evenness = {}, {}
    for each in DELIMITERS:
        rows = csv.reader(io.StringIO(head, newline=""), delimiter=each, skipinitialspace=True)
        samples[each] = list(islice((row for row in rows if "".join(row).strip()), 300))
        widths = Counter(len(row) for row in samples[each] if len(row) > 1)
        evenness[each] = max(widths.values(), default=0) / max(len(samples[each]), 1)
    headers = {each: at for each, rows in samples.items() if (at := named_header(rows)) is not None}
    if plain_text:  # its commas are prose, unless a header says otherwise
        tables = [each for each, at in headers.items() if at == 0 and evenness[each] > 0.9]
        return tables[0] if tables else "\t" if evenness["\t"] == 1 else None
    if found := [each for each, at in headers.items() if at == 0 or evenness[each] >= 0.4]:
        return min(found, key=lambda each: (headers[each] > 0, -evenness[each], headers[each]))
    best = max(DELIMITERS, key=lambda each: (evenness[each], -_followed_by_space(head, each)))
    if evenness[best] <= 0.6:
        return None
    first, *_, last = samples[best] * 2
    one_column = len(first) == 1 and header_role(first[0]) in TEXTS  # or a title, above ratings
    return None if one_column and not any(map(VERDICT.fullmatch, last)) else best


def _followed_by_space(head: str, delimiter: str) -> float:
    """The share of these marks that a space follows, as it does in a sentence."""
    return head.count(delimiter + " ") / max(head.count(delimiter), 1)


def read_delimited(source: Source, head: str, delimiter: str | None, header: int | None) -> Table:
    mark = delimiter or _NO_DELIMITER
    # In `id, "text", label` the spaces are the file's; elsewhere they are the cell's own.
    spaced = _followed_by_space(head.lstrip().partition("\n")[0], mark) == 1

    def raw_rows() -> Iterator[RawRow]:
        rows = islice(_parsed(source, mark, spaced), bool(_DECLARED.match(head)), None)
        return (RawRow(f"line {number}", cells) for number, cells, _ in rows)

    table = table_of(raw_rows, header, delimiter)
    joined = [
        (number, number + len(lines) - 1)
        for number, cells, lines in _parsed(source, mark, spaced)
        if len(lines) > 1 and _could_be_rows(lines, mark, len(cells))
    ]
    if not joined:
        return table
    (first, last), more = joined[0], f" So do {len(joined) - 1:,} more." if joined[1:] else ""
    note = Note(
        f"A quoted cell runs from line {first} to line {last}, and is read as one.{more} "
        "If such lines are rows of their own, remove the quote that opens the cell."
    )
    return replace(table, notes=[*table.notes, note])


def _could_be_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether each line has a row's cells, with a short one such as a label in the same place."""
    if width == 1:  # nothing tells its rows from a review's lines, but an inch mark at the end
        return bool(re.search(r'\d ?"\s*$', lines[-1][-20:]))
    between = re.compile(re.escape(delimiter) + "(?! )")  # in prose, a space follows
    rows = [between.split(line) for line in lines if line.strip()]
    even = set(map(len, rows)) == {width}
    return even and any(max(map(len, cells)) < 25 for cells in zip(*rows, strict=True))


def _parsed(
    source: Source, delimiter: str, spaced: bool
) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each row's first line number, cells and lines. A row that fails is read as one line."""
    unread, again, lines, number = source.lines(), deque[str](), list[str](), 1

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(unread, ""):
            lines.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, strict=True, skipinitialspace=spaced
            ):
                if len(cells) > MOST_COLUMNS:
                    raise HanError(f"{source.name} has over {MOST_COLUMNS:,} columns, too many.")
                yield number, cells, lines
                number, lines = number + len(lines), []
            return
        except csv.Error as error:
            if sum(map(len, lines)) > LONGEST:
                raise source.too_long(number) from error
            again.extendleft(reversed(lines[1:]))
            yield number, _misquoted(lines[0], delimiter, source.name, number), lines[:1]
            number, lines = number + 1, []


def _misquoted(line: str, delimiter: str, file: str, number: int) -> list[str]:
    """A line whose quotes are the review's own: `"Fresh" fish`."""
    bare = next(csv.reader([line], delimiter=delimiter, quoting=csv.QUOTE_NONE))
    if delimiter in ("\t", _NO_DELIMITER):  # such files often have no quoting at all
        return bare
    if '\\"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=delimiter, escapechar="\\", strict=True))
    if line.count('"') % 2:
        raise HanError(
            f"{file} is broken at line {number}: a quote opens there and does not close "
            'properly. Write a quote inside a cell as "", or save the file again.'
        )
    if all(cell.count('"') % 2 == 0 for cell in bare):
        return [re.sub(r'^\s*"(.*)"\s*$', r"\1", cell) for cell in bare]
    return next(csv.reader([line], delimiter=delimiter))
