"""A view as a link: /?text=…&checkpoint=yelp&checkpoint=imdb&shading=…&struck=5-10,24-30"""

import re
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from han import labels
from han.app.view import strikes
from han.app.view.fields import View, checked
from han.display import valid
from han.errors import HanError
from han.explanation import MOST_CHECKPOINTS

LONGEST = 8000  # characters; common proxies refuse longer addresses


def address(view: View, page: str) -> str:
    if view.saved:
        raise HanError(
            "A link is answered by a checkpoint, so it can't hold a file. Send the file."
        )
    excerpt = ["" if end is None else end for end in (view.first, view.last)]
    query = {
        "text": valid(view.text),
        "checkpoint": view.checkpoints,
        "shading": view.shown_shading,
        "scale": view.scale,
        "struck": ",".join(f"{start}-{end}" for start, end in view.struck),
        "label": view.label,
        "true_label": view.true_label,
        "sentences": any(excerpt) and "{}-{}".format(*excerpt),
        "width": view.width,
    }
    given = {name: value for name, value in query.items() if value}
    root = "" if urlsplit(page).path else "/"
    link = f"{page}{root}?{urlencode(given, doseq=True, safe=',')}"
    if len(link) > LONGEST:
        raise HanError(
            f"This text is too long for a link: the address would have {len(link):,} "
            f"characters, and the limit is {LONGEST:,}. Send the JSON or the HTML instead."
        )
    return link


def followed(view: View, query: str, listed: Sequence[str]) -> tuple[View, list[str]]:
    """The view that a link gives, and what in it could not be used."""
    asked = parse_qs(query.removeprefix("?"), keep_blank_values=True)
    names, problems = _checkpoints(asked.get("checkpoint", []), listed)
    text = asked.get("text", [view.text])[-1]
    changes: dict[str, Any] = {"checkpoints": names or view.checkpoints}
    readers: dict[str, Callable[[str], dict[str, Any]]] = {
        "shading": lambda value: {"shading": value},
        "scale": lambda value: {"scale": value},
        "struck": lambda value: {"struck": _struck(value, text)},
        "label": lambda value: {"label": value},
        "true_label": lambda value: {"true_label": value},
        "sentences": lambda value: dict(zip(("first", "last"), _range(value), strict=True)),
        "width": lambda value: {"width": int(value)},
    }

    def refuse(name: str) -> None:
        problems.append(f"This link's {name}, {labels.listing(asked[name])}, can't be used here.")

    for name in filter(asked.__contains__, readers):
        try:
            changes |= checked(readers[name](asked[name][-1]))
        except (HanError, TypeError, ValueError):
            refuse(name)
    if "text" in asked:  # the whole view, so that every tab shows the same picture
        plain = {name: getattr(View, name) for name in ("shading", "scale", "label", "width")}
        view = view.replaced(**plain | changes, text=text)
    else:
        view = view.changed(**changes)
    if changes.get("shading", view.shown_shading) != view.shown_shading:
        refuse("shading")
    return view, problems


def _checkpoints(asked: Sequence[str], listed: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    problems, names = [], tuple(name for name in dict.fromkeys(asked) if name in listed)
    if unknown := [name for name in dict.fromkeys(asked) if name not in listed]:
        problems.append(
            f"This link names an unknown checkpoint: {labels.listing(unknown)}. "
            f"The ones here are {labels.listing(listed)}."
        )
    if len(names) > MOST_CHECKPOINTS:
        problems.append("This link names more than four checkpoints. The first four are shown.")
    return names[:MOST_CHECKPOINTS], problems


def _struck(value: str, text: str) -> strikes.Spans:
    pairs = (part.split("-") for part in value.split(","))
    return strikes.joined(text, [(int(start), int(end)) for start, end in pairs])


def _range(value: str) -> list[int | None]:
    """The ends of "2-4", "2-" or "-4"."""
    if not re.fullmatch(r"\d*-\d*", value):
        raise ValueError(value)
    return [int(end) if end else None for end in value.split("-")]
