"""What every format is read into: named columns, and rows of text that can be read again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

SAMPLE_ROWS = 300
WHOLE_FILE_LIMIT = 200_000_000  # bytes, unpacked, of a format that can't be streamed


class Record(NamedTuple):
    place: str
    cells: list[str]
    problem: str = ""


@dataclass(frozen=True)
class Table:
    path: Path
    columns: list[str]
    records: Callable[[], Iterator[Record]]
    notes: list[str] = field(default_factory=list)  # what was assumed or passed over
    delimiter: str = ","
    escaped: bool = False  # as in the Yelp Review Full files, a line break is written \n

    def unescape(self, text: str) -> str:
        return text.replace("\\n", "\n").replace('\\"', '"') if self.escaped else text


def unique_names(header: list[str]) -> list[str]:
    """A name for each column, numbering those that have none or share one."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, start=1):
        name = cell.strip() or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)
