"""The first rows of a long list, as a table for a terminal."""

from han.display import aligned, one_line


def shortened(text: str, most: int = 70) -> str:
    line = one_line(text)
    return line if len(line) <= most else line[: most - 1] + "…"


def first_rows(header: list[str], rows: list[list[str]], total: int) -> list[str]:
    table = aligned([list(map(shortened, row)) for row in [header, *rows]])
    more = [f"and {total - len(rows):,} more: see --top and --json"] * (total > len(rows))
    return ["", *(f"  {line}" for line in table + more)] if rows else []
