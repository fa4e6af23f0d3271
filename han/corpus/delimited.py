"""CSV, TSV, and plain text with one review a line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, tee

from han.corpus.columns import NUMBER, is_text_name
from han.corpus.grid import named_header, table_of
from han.corpus.rows import Problem, Reason
from han.corpus.source import LONGEST, Source
from han.corpus.table import MOST_COLUMNS, RawRow, Table
from han.errors import HanError

_DELIMITERS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;]*\s', re.IGNORECASE)  # Excel's first line
_ONE_COLUMN = "\x1f"  # a delimiter that never occurs
_FASTTEXT = re.compile(r"(?<!\S)__label__(\S+)(?: ,)?\s*")
_TAG = re.compile(r"(?<!\S)__label__[^\s,;|]+,?(?!\S)")  # and not the first cell of a CSV's row


def read_delimited(source: Source, plain_text: bool, header: int | None) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST))
    head = source.read(1_000_000)
    if head.count("\0") > 4 + len(head) / 50:
        raise HanError(f"{source.name} is not text. Save it as CSV in UTF-8, or as xlsx.")
    if _is_fasttext(head):
        return Table(["text", "label"], lambda: map(_fasttext, _lines(source)))
    declared = _DECLARED.match(head)
    delimiter = declared[1] if declared else _delimiter(head, plain_text)
    if plain_text and delimiter == _ONE_COLUMN:
        return Table(["text"], partial(_lines, source), start=header or 0, header=header or 0)
    first = head.lstrip().partition("\n")[0]
    # In `id, "text", label` the spaces are the file's; elsewhere they are the cell's own.
    records = partial(_records, source, delimiter, _followed_by_space(first, delimiter) == 1)
    return table_of(lambda: islice(records(), bool(declared), None), header, delimiter)


def _lines(source: Source) -> Iterator[RawRow]:
    for number, line in enumerate(source.lines(), start=1):
        yield RawRow(f"line {number}", [line.rstrip("\r\n")] if line.strip() else [])


def _is_fasttext(head: str) -> bool:
    """The first line is tagged, or half of them are and no header stands above."""
    lines = [line for line in head.split("\n", 50)[:50] if line.strip()]
    if not (tagged := [at for at, line in enumerate(lines) if _TAG.search(line)]):
        return False
    above = ([line.split(each) for line in lines[: tagged[0]]] for each in _DELIMITERS)
    headless = all(named_header(rows) is None for rows in above)
    return headless and (tagged[0] == 0 or 2 * len(tagged) >= len(lines))


def _fasttext(record: RawRow) -> RawRow:
    line = "".join(record.cells)
    label = " ".join(tag.rstrip(",") for tag in _FASTTEXT.findall(line))
    return RawRow(record.place, [_FASTTEXT.sub("", line).strip(), label] if line else [])


def _delimiter(head: str, plain_text: bool) -> str:
    """The one that gives a header we know, or else the most rows of one width."""
    samples, evenness = {}, {}
    for each in _DELIMITERS:
        rows = csv.reader(io.StringIO(head, newline=""), delimiter=each, skipinitialspace=True)
        samples[each] = list(islice((row for row in rows if "".join(row).strip()), 300))
        widths = Counter(len(row) for row in samples[each] if len(row) > 1)
        evenness[each] = max(widths.values(), default=0) / max(len(samples[each]), 1)
    headers = {each: at for each, rows in samples.items() if (at := named_header(rows)) is not None}
    if plain_text:  # its commas are prose, unless a header says otherwise
        tables = [each for each, at in headers.items() if at == 0 and evenness[each] > 0.9]
        return tables[0] if tables else "\t" if evenness["\t"] == 1 else _ONE_COLUMN
    if headers:
        return min(headers, key=lambda each: (-evenness[each], headers[each]))
    best = max(_DELIMITERS, key=lambda each: (evenness[each], -_followed_by_space(head, each)))
    first = samples[best][0] if samples[best] else [""]
    titled = len(first) == 1 and is_text_name(first[0]) and _followed_by_space(head, best) > 0.5
    return best if evenness[best] > 0.6 and not titled else _ONE_COLUMN


def _followed_by_space(head: str, delimiter: str) -> float:
    """The share of these marks that a space follows, as it does in a sentence."""
    return head.count(delimiter + " ") / max(head.count(delimiter), 1)


def _records(source: Source, delimiter: str, spaced: bool) -> Iterator[RawRow]:
    """Where standard quoting fails on a row, its quotes are the review's own: `"Fresh" fish`."""
    lines, number = source.lines(), 1
    while True:
        lines, ahead = tee(lines)  # so that a row can be read again
        reader = csv.reader(ahead, delimiter=delimiter, strict=True, skipinitialspace=spaced)
        try:
            cells, taken = next(reader, None), list(islice(lines, reader.line_num))
        except csv.Error as error:
            if "field limit" in str(error):
                raise source.too_long(number) from error
            taken = [next(lines)]
            cells = _misquoted(taken[0], delimiter, source.name, number)
        if cells is None:
            return
        if len(cells) > MOST_COLUMNS:
            raise HanError(f"{source.name} has over {MOST_COLUMNS:,} columns, which is too many.")
        if len(taken) == 1 or not _are_rows(taken, delimiter, len(cells)):
            yield RawRow(f"line {number}", cells)
        elif delimiter == "\t":
            for at, line in enumerate(taken, start=number):
                yield RawRow(f"line {at}", _misquoted(line, delimiter, source.name, at))
        else:
            problem = Problem(Reason.STRAY_QUOTE, (number + len(taken) - 1,))
            yield RawRow(f"line {number}", cells, problem)
        number += len(taken)


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines of one quoted row could each be a row. Prose has commas, but no tabs."""
    between = "\t" if delimiter == "\t" else re.escape(delimiter) + "(?! )"
    rows = [re.split(between, line.rstrip("\r\n")) for line in lines if line.strip()]
    numbers = {tuple(bool(NUMBER.fullmatch(cell)) for cell in row) for row in rows}
    return {len(row) for row in rows} == {width} != {1} and (delimiter == "\t" or len(numbers) == 1)


def _misquoted(line: str, delimiter: str, file: str, number: int) -> list[str]:
    bare = next(csv.reader([line], delimiter=delimiter, quoting=csv.QUOTE_NONE))
    if delimiter in ("\t", _ONE_COLUMN):  # such files often have no quoting at all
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
