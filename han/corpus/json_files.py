"""JSON Lines, which stream, and JSON documents, which load whole."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from han.corpus.decoding import open_text
from han.corpus.table import WHOLE_FILE_LIMIT, Record, Table, unique_names
from han.display import valid
from han.errors import HanError

Item = tuple[str, dict[str, Any], str]  # place, fields, problem
_parse = json.JSONDecoder(strict=False).decode  # let a raw tab stand inside a string


def cell(value: Any) -> str:
    """Any value as the text of a cell."""
    if value is None or value != value:  # NaN is how pandas writes "missing"
        return ""
    if isinstance(value, bool | list | dict):
        return valid(json.dumps(value, ensure_ascii=False, default=str))
    return value.decode(errors="han-windows") if isinstance(value, bytes) else valid(str(value))


def read_json(path: Path) -> Table:
    items: Callable[[], Iterator[Item]] = partial(_lines, path)
    if not _is_lines(path):
        items = _document(path).__iter__
    keys = list({key: None for _, fields, _ in items() for key in fields}) or ["text"]

    def records() -> Iterator[Record]:
        for place, fields, problem in items():
            if fields or problem:
                yield Record(place, [cell(fields.get(key)) for key in keys], problem)

    return Table(path, unique_names([valid(key) for key in keys]), records)


def _is_lines(path: Path) -> bool:
    with open_text(path) as file:
        pieces = iter(partial(file.readline, 5_000_000), "")
        first = list(islice(filter(str.strip, pieces), 3))
    if not first or first[0].lstrip().startswith("[") or first[0].strip() == "{":
        return False
    whole = [not _item("", line)[2] for line in first if line.lstrip()[0] in '{"']
    return len(first) > 1 and any(whole)


def _item(place: str, line: str) -> Item:
    try:
        return _fields(place, _parse(line.lstrip("\ufeff")))
    except (ValueError, RecursionError) as error:
        return place, {}, f"it is not JSON ({getattr(error, 'msg', 'too deep or too long')})"


def _fields(place: str, value: Any) -> Item:
    if isinstance(value, dict):
        return place, value, ""
    if isinstance(value, str) or value is None:
        return place, {"text": value}, ""
    return place, {}, "it is neither an object nor a text"


def _lines(path: Path) -> Iterator[Item]:
    with open_text(path) as file:
        for number, line in enumerate(file, start=1):
            if line.strip():
                yield _item(f"line {number}", line)


def _document(path: Path) -> list[Item]:
    with open_text(path) as file:
        text = file.read(WHOLE_FILE_LIMIT + 1)
    if len(text) > WHOLE_FILE_LIMIT:
        raise HanError(
            f"{path.name} is one JSON document of over {WHOLE_FILE_LIMIT // 10**6} MB, too large "
            "to load whole. Save it as JSON Lines, CSV or Parquet."
        )
    try:
        value = _parse(text) if text.strip() else []
    except json.JSONDecodeError as error:
        raise HanError(f"{path.name} is broken at line {error.lineno}: {error.msg}.") from error
    except (ValueError, RecursionError) as error:
        raise HanError(f"{path.name} is JSON that is nested too deeply to read.") from error
    return [_fields(f"item {at}", each) for at, each in enumerate(_rows(value, path), start=1)]


def _rows(value: Any, path: Path) -> list[Any]:
    """A list of rows, also from {"reviews": [...]} and from the layouts that pandas writes."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        raise HanError(f"{path.name} holds no list of reviews. Save it as a JSON array of objects.")
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = value["data"]
        if all(isinstance(row, list) for row in rows):
            return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in rows]
    parts = list(value.values())
    lists = [part for part in parts if isinstance(part, list) and part]
    if tables := [part for part in lists if isinstance(part[0], dict)]:
        if len(tables) > 1:
            raise HanError(f"{path.name} holds several lists. Save the reviews' as its own file.")
        return tables[0]
    if len(lists) == len(parts) and len(set(map(len, lists))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]
    if parts and all(isinstance(part, dict) for part in parts):
        if not all(key.isdigit() for key in parts[0]):
            return parts
        return [{name: column.get(key) for name, column in value.items()} for key in parts[0]]
    return [value]
