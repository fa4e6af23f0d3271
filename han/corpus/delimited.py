"""CSV, TSV, and plain text with one review a line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from han.corpus.columns import is_text_name
from han.corpus.decoding import open_text
from han.corpus.grid import named_header, table_of
from han.corpus.table import SAMPLE_ROWS, Record, Table
from han.errors import HanError

_DELIMITERS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)  # Excel's first line
_ONE_COLUMN = "\x1f"  # a delimiter that never occurs
_LONGEST_CELL = 50_000_000


def read_delimited(path: Path, plain_text: bool) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    with open_text(path) as file:
        head = file.read(1_000_000)
    declared = _DECLARED.match(head)
    delimiter = declared[1] if declared else _delimiter(head, plain_text)
    if plain_text and delimiter == _ONE_COLUMN:
        return Table(path, ["text"], partial(_lines, path))
    # In `id, "text", label` the spaces are the file's; elsewhere they are the cell's own.
    spaced = _followed_by_space(head.lstrip().partition("\n")[0], delimiter) == 1
    return table_of(path, partial(_records, path, delimiter, spaced), [], delimiter)


def _delimiter(head: str, plain_text: bool) -> str:
    """The one that gives a header we know, or else the most rows of one width."""
    samples = {}
    for delimiter in _DELIMITERS:
        rows = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
        samples[delimiter] = list(
            islice((row for row in rows if "".join(row).strip()), SAMPLE_ROWS)
        )
    headers = {each: at for each, rows in samples.items() if (at := named_header(rows)) is not None}
    evenness = {delimiter: _evenness(rows) for delimiter, rows in samples.items()}
    if plain_text:  # its commas are prose, unless a header says otherwise
        tables = [each for each, at in headers.items() if at == 0 and evenness[each] > 0.9]
        return tables[0] if tables else "\t" if evenness["\t"] == 1 else _ONE_COLUMN
    if headers:
        return min(headers, key=lambda each: (-evenness[each], headers[each]))
    best = max(_DELIMITERS, key=lambda each: (evenness[each], -_followed_by_space(head, each)))
    first = samples[best][0] if samples[best] else [""]
    titled = len(first) == 1 and is_text_name(first[0]) and _followed_by_space(head, best) > 0.5
    return best if evenness[best] > 0.6 and not titled else _ONE_COLUMN


def _evenness(rows: list[list[str]]) -> float:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0) / max(len(rows), 1)


def _followed_by_space(head: str, delimiter: str) -> float:
    """The share of these marks that a space follows, as it does in a sentence."""
    return head.count(delimiter + " ") / max(head.count(delimiter), 1)


def _records(path: Path, delimiter: str, spaced: bool) -> Iterator[Record]:
    with open_text(path) as file:
        lines = _Lines(file)
        while True:
            start = lines.start()
            try:
                cells = _parse(lines, delimiter, spaced)
            except csv.Error as error:
                raise HanError(
                    f"{path.name} is broken at line {start}: a quote opens there and does not "
                    'close properly. Write a quote inside a cell as "", or save the file again.'
                ) from error
            if cells is None:
                return
            if not (start == 1 and _DECLARED.fullmatch("".join(lines.taken))):
                yield Record(f"line {start}", cells)


class _Lines:
    """Lines for csv.reader, remembering those of the current row so that it can be read again."""

    def __init__(self, file: Iterable[str]) -> None:
        self._file, self._again = iter(file), list[str]()
        self.taken: list[str] = []
        self._done = 0

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        self.taken.append(self._again.pop() if self._again else next(self._file))
        return self.taken[-1]

    def start(self) -> int:
        """Begin a row, and give its line number."""
        self._done += len(self.taken)
        self.taken = []
        return self._done + 1

    def keep_first(self) -> str:
        self._again += reversed(self.taken[1:])
        del self.taken[1:]
        return self.taken[0]


def _parse(lines: _Lines, delimiter: str, spaced: bool) -> list[str] | None:
    """The next row. Where quoting fails, a quote may be the review's own: `"Fresh" fish`."""
    try:
        return next(
            csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced), None
        )
    except csv.Error:
        line = lines.keep_first().rstrip("\r\n")
        if delimiter in ("\t", _ONE_COLUMN):  # such files often have no quoting at all
            return line.split(delimiter)
        if line.count('"') % 2:
            raise
        cells = line.split(delimiter)
        if all(cell.count('"') % 2 == 0 for cell in cells):
            return [_unquoted(cell) for cell in cells]
        return next(csv.reader([line], delimiter=delimiter, escapechar="\\"))


def _unquoted(cell: str) -> str:
    bare = cell.strip()
    return bare[1:-1].replace('\\"', '"') if len(bare) > 1 and bare[0] == bare[-1] == '"' else cell


def _lines(path: Path) -> Iterator[Record]:
    with open_text(path) as file:
        for number, line in enumerate(file, start=1):
            if line.strip():
                yield Record(f"line {number}", [line.rstrip("\r\n")])
