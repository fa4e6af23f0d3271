"""JSON Lines, which stream, and JSON documents, which load whole."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from han.data.notes import Note, SavedThemesError
from han.data.rows import Problem, Reason
from han.data.source import WHOLE_FILE_LIMIT, Source
from han.data.table import MOST_COLUMNS, RawRow, Table, cell, unique_names
from han.display import valid
from han.errors import HanError

Item = tuple[str, dict[str, Any], Problem | None]  # with its place and its fields
_OTHER_FIELDS = "other fields"
_ALWAYS_KEPT = 100  # fields
_parse = json.JSONDecoder(strict=False).decode  # let a raw tab stand inside a string


def read_json(source: Source) -> Table:
    first = list(filter(str.strip, re.split(r"[\r\n]", source.read(10**7), maxsplit=1000)))[:3]
    whole = [not next(_line("", each))[2] for each in first if each.lstrip()[0] in '{"']
    items: Callable[[], Iterator[Item]] = partial(_lines, source)
    if len(first) < 2 or not any(whole) or first[0].lstrip()[0] == "[" or first[0].strip() == "{":
        items = _document(source).__iter__
    counts = Counter(key for _, fields, _ in items() for key in fields) or Counter(["text"])
    # A column for every rare field would make the table grow with the square of its rows.
    ranked = counts.most_common()
    rare = {key for key, count in ranked[_ALWAYS_KEPT:] if count < ranked[0][1] / 100}
    keys = [key for key in counts if key not in rare]
    if len(keys) > MOST_COLUMNS:
        raise HanError(f"{source.name} has over {MOST_COLUMNS:,} fields, too many.")

    def raw_rows() -> Iterator[RawRow]:
        for place, fields, problem in items():
            cells = [cell(fields[key]) if key in fields else "" for key in keys]
            if rare:
                cells.append(cell({key: fields[key] for key in fields if key in rare} or None))
            yield RawRow(place, cells if fields else [], problem)

    notes = [Note(f'{len(rare):,} rare fields share the column "{_OTHER_FIELDS}".')] if rare else []
    return Table(unique_names([*map(valid, keys), *[_OTHER_FIELDS] * bool(rare)]), raw_rows, notes)


def _lines(source: Source) -> Iterator[Item]:
    for number, line in enumerate(source.lines(), start=1):
        yield from _line(f"line {number}", line if line.strip() else "{}")


def _line(place: str, line: str) -> Iterator[Item]:
    try:
        yield from _items(place, _parse(line.lstrip("\ufeff")))
    except (ValueError, RecursionError) as error:
        yield place, {}, Problem(Reason.NOT_JSON, (getattr(error, "msg", "too deep or too long"),))


def _items(place: str, value: Any) -> list[Item]:
    """A value's row, or one for each review where it is a product with a list of them."""
    if isinstance(value, str) or value is None:
        return [(place, {"text": value}, None)]
    if not isinstance(value, dict):
        return [(place, {}, Problem(Reason.NOT_AN_OBJECT))]
    fields = _flat(value)
    for key in _tables(fields):
        if key.lower().endswith("reviews"):
            return [(place, fields | _flat({key: each}), None) for each in fields.pop(key)]
    return [(place, fields, None)]


def _flat(value: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """A field inside an object is named with dots."""
    fields: dict[str, Any] = {}
    for key, each in value.items():
        fields |= _flat(each, f"{prefix}{key}.") if type(each) is dict else {prefix + key: each}
    return fields


def _tables(fields: dict[str, Any]) -> list[str]:
    return [
        key for key, each in fields.items() if type(each) is list and dict in map(type, each[:1])
    ]


def _has_words(items: list[Any]) -> bool:
    values = (x for item in items[:20] if type(item) is dict for x in _flat(item).values())
    return any(type(each) is str and (" " in each or not each.isascii()) for each in values)


def _document(source: Source) -> list[Item]:
    text = source.read(WHOLE_FILE_LIMIT + 1)
    if len(text) > WHOLE_FILE_LIMIT or text.count("{") + text.count("[") > WHOLE_FILE_LIMIT / 100:
        raise HanError(
            f"{source.name} is one JSON document, too large at over 200 MB or 2 million objects. "
            "Save it as JSON Lines."
        )
    try:
        rows = _rows(_parse(text) if text.strip() else [], source.name)
        return [item for at, row in enumerate(rows, start=1) for item in _items(f"item {at}", row)]
    except json.JSONDecodeError as error:
        raise HanError(f"{source.name} is broken at line {error.lineno}: {error.msg}.") from error
    except (ValueError, RecursionError) as error:
        raise HanError(f"{source.name} is JSON that is nested too deeply to read.") from error


def _rows(value: Any, file: str) -> list[Any]:
    """A list of rows, also from {"reviews": [...]} and from the layouts that pandas writes."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        raise HanError(f"{file} holds no list of reviews. Save it as a JSON array of objects.")
    if value.keys() == {"version", "themes"}:
        raise SavedThemesError(
            f"{file} holds saved themes, not reviews. Open it with a file of reviews: "
            f"han report FILE --saved-themes {file}"
        )
    names, rows, parts = value.get("columns"), value.get("data"), list(value.values())
    if type(names) is list and type(rows) is list and all(type(row) is list for row in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    if tables := _tables(value) or _tables(value | _flat(value)):
        fields = value | _flat(value)
        tables = [key for key in tables if key.lower().endswith("reviews")] or tables
        tables = [key for key in tables if _has_words(fields[key])] or tables  # not a feed's links
        if len(tables) > 1:
            raise HanError(f"{file} holds several lists. Save the reviews' as its own file.")
        return list(fields[tables[0]])
    if all(type(part) is list for part in parts) and len(set(map(len, parts))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if parts and all(type(part) is dict for part in parts):
        if not all(key.isdigit() for key in parts[0]):
            return parts
        return [{name: column.get(key) for name, column in value.items()} for key in parts[0]]
    return [value]
