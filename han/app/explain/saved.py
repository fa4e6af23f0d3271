"""A stored explanation or comparison that a visitor has opened."""

from base64 import b64decode
from typing import Any

from han.app import cache
from han.errors import HanError
from han.explanation import Comparison, Explanation, from_json

MAX_BYTES = 50_000_000


def opened(name: str, content: str) -> Explanation | Comparison:
    """`content` is the file in base64, as the browser's tab keeps it."""
    try:
        return cache.remembered(content, lambda: from_json(b64decode(content)))
    except (HanError, ValueError) as error:
        raise HanError(f"{name} can't be opened. {error}") from error


def method_of(column: Explanation) -> str:
    return "leave-one-out" if column.effects else "attention"


def readings(figure: Explanation | Comparison) -> list[Explanation]:
    """One column for each checkpoint."""
    return list(figure.columns)


def methods_in(figure: Explanation | Comparison) -> list[str]:
    """Those that can be drawn with no model."""
    held = {method_of(column) for column in figure.columns}
    return ["attention", *(held - {"attention"} if len(held) == 1 else ())]


def as_view(figure: Explanation | Comparison) -> dict[str, Any]:
    """The fields of the browser's view that show the figure as it was saved."""
    first = figure.columns[0]
    return {"text": first.text, "struck": first.spans[~first.kept].tolist()}
