"""The first rows of a long list, as a table for a terminal."""

import shutil
import textwrap

from han.display import aligned, one_line

_MOST_SHOWN = 1000  # characters of a text


def shortened(text: str, most: int) -> str:
    line = one_line(text)
    return line if len(line) <= most else line[: most - 1] + "…"


def first_rows(header: list[str], rows: list[list[str]], total: int) -> list[str]:
    """The last column, which may be a whole review, wraps under itself."""
    table = [header, *rows]
    starts = aligned([[*(shortened(cell, 70) for cell in row[:-1]), "|"] for row in table])
    indent = len(starts[0]) - 1
    width, found = max(shutil.get_terminal_size((120, 24)).columns - indent - 3, 40), []
    for start, row in zip(starts, table, strict=True):
        first, *rest = textwrap.wrap(shortened(row[-1], _MOST_SHOWN), width) or [""]
        found += [start[:-1] + first, *(" " * indent + line for line in rest)]
    more = [f"and {total - len(rows):,} more: see --top and --json"] * (total > len(rows))
    return ["", *(f"  {line}" for line in found + more)] if rows else []
