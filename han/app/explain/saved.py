"""A stored explanation or comparison that a visitor has opened."""

from base64 import b64decode
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from han.app import cache
from han.errors import HanError
from han.explain import Comparison, Explanation, from_json
from han.explain.columns import by_method
from han.explain.methods import METHODS
from han.explain.options import chosen_sentences
from han.explain.records import ATTENTION
from han.text import find_review

MAX_BYTES = 50_000_000

Saved = Explanation | Comparison


def opened(name: str, content: str) -> Saved:
    """`content` is the file in base64, as the browser's tab keeps it."""
    try:
        return cache.remembered(content, lambda: from_json(b64decode(content)))
    except (HanError, ValueError) as error:
        raise HanError(f"{name} can't be opened. {error}") from error


def readings(figure: Saved) -> list[Explanation]:
    """One column for each checkpoint."""
    return list(figure.columns[:1] if by_method(figure.columns) else figure.columns)


def methods_in(figure: Saved) -> list[str]:
    """Those that can be drawn with no model. Another model's own values count as attention."""
    held = [column.method for column in figure.columns]
    if not by_method(figure.columns):
        held = held[:1] if all(column.effects for column in figure.columns) else []
    return [method for method in METHODS if method == ATTENTION or method in held]


def columns(figure: Saved, methods: Sequence[str]) -> list[Explanation]:
    """For some of `methods_in(figure)`."""
    if len(readings(figure)) > 1 or len(figure.columns) == len(methods) == 1:
        return list(figure.columns)
    held = {ATTENTION: replace(figure.columns[0], effects=None)}
    held |= {column.method: column for column in figure.columns}
    return [held[method] for method in methods]


def as_view(figure: Saved) -> dict[str, Any]:
    """The fields of the browser's view that show the figure as it was saved."""
    first, options = figure.columns[0], figure.options
    shading, held = options.get("shading", "paper"), methods_in(figure)
    if by_method(figure.columns):
        methods = [column.method for column in figure.columns if column.method in held]
    else:
        methods = [held[-1] if shading == "effect" else ATTENTION]
    effects = (each.effects for each in figure.columns if each.effects)
    every = range(len(first.sentence_ends))
    excerpt = chosen_sentences(len(every), options.get("sentences"))
    width, true_label = options.get("width"), options.get("true_label")
    return {
        "text": first.text,
        "struck": first.spans[~first.kept].tolist(),
        "methods": list(dict.fromkeys(methods)) or [ATTENTION],
        "shading": "paper" if shading == "effect" else shading,
        "scale": options.get("scale", "document"),
        "label": next((each.label for each in effects if not each.target), None),
        "true_label": None if true_label is None else str(true_label),
        "first": None if excerpt == every else excerpt.start + 1,
        "last": None if excerpt == every else excerpt.stop,
        "width": width and round(width),
        "title": options.get("title"),
        "omit": ["notes"] * (not options.get("notes", True)),
        "verbatim": bool(find_review(first.text).skipped) and not first.skipped,
    }
