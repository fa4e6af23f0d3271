"""One record of what a visitor is looking at. The picture, the downloads and the link follow."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from han.app.view import strikes
from han.app.view.saved import Saved
from han.app.view.strikes import Spans
from han.errors import HanError
from han.explanation import MOST_CHECKPOINTS
from han.explanation.drawing import SCALES, SHADINGS


@dataclass(frozen=True)
class View:
    checkpoints: tuple[str, ...] = ()
    shading: str = SHADINGS[0]
    scale: str = SCALES[0]
    label: str | None = None  # whose effects are shown; None follows the verdict
    width: int | None = None  # of a download

    text: str = ""
    example: bool = False  # the text is ours, so nothing is lost with it
    saved: Saved | None = None  # drawn in place of the checkpoints' answers
    struck: Spans = ()
    true_label: str | None = None
    first: int | None = None  # the excerpt's sentences, counted from 1
    last: int | None = None
    page: int = 0  # of a long text

    previous: "View | None" = None  # what `undone` brings back

    def changed(self, **changes: Any) -> Self:
        """A new text starts with no strikes, excerpt or true label."""
        if changes.get("text", self.text) != self.text:
            changes = View().of_the_text | changes
        return replace(self, **changes)

    def replaced(self, **changes: Any) -> Self:
        """Like `changed`, for a text that the visitor did not type: theirs is set aside."""
        new = self.changed(**View().of_the_text | changes)
        if new.of_the_text == self.of_the_text or not self.text.strip():
            return new
        if self.previous and self.previous.is_own and not self.is_own:
            return new
        return replace(new, previous=View(**self.of_the_text))

    def undone(self) -> Self:
        if not self.previous:
            return self
        aside = View(**self.of_the_text) if self.is_own else None
        return replace(self, **self.previous.of_the_text, previous=aside)

    def toggled(self, span: tuple[int, int]) -> Self:
        return replace(self, struck=strikes.toggled(self.text, self.struck, span))

    def led_by(self, name: str) -> Self:
        """With `name` as the first checkpoint, and the others still beside it."""
        others = (other for other in self.checkpoints[1:] if other != name)
        return replace(self, checkpoints=(name, *others))

    @property
    def is_own(self) -> bool:
        return bool(self.text.strip()) and not (self.example or self.saved)

    @property
    def of_the_text(self) -> dict[str, Any]:
        names = "text", "example", "saved", "struck", "true_label", "first", "last", "page"
        return {name: getattr(self, name) for name in names}

    @property
    def shadings(self) -> list[str]:
        """Those that can be drawn."""
        saved = self.saved.results if self.saved else ()
        possible = {
            "difference": len(saved or self.checkpoints) == 2,
            "effect": all(result.effects for result in saved),
        }
        return [name for name in SHADINGS if possible.get(name, True)]

    @property
    def shown_shading(self) -> str:
        return self.shading if self.shading in self.shadings else SHADINGS[0]

    def to_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)} | {
            "saved": self.saved and [self.saved.name, self.saved.content],
            "previous": self.previous and self.previous.to_dict(),
        }


def checked(values: Mapping[str, Any]) -> dict[str, Any]:
    """Fields of a `View`, from JSON that a browser sent."""
    found = {}
    for name, value in values.items():
        try:
            found[name] = _READERS[name](value)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise HanError(f"The page can't use {value!r:.60} as its {name!s:.20}.") from error
    return found


def _exactly(*kinds: type) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if type(value) not in kinds:
            raise TypeError(value)
        return value

    return read


def _names(value: Any) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(map(_TEXT, _exactly(list, tuple)(value))))
    if len(names) > MOST_CHECKPOINTS:
        raise ValueError(names)
    return names


_TEXT, _WHOLE = _exactly(str), _exactly(int)
_READERS: dict[str, Callable[[Any], Any]] = {
    "checkpoints": _names,
    "shading": lambda value: SHADINGS[SHADINGS.index(value)],
    "scale": lambda value: SCALES[SCALES.index(value)],
    "text": _TEXT,
    "example": _exactly(bool),
    "saved": lambda value: Saved.opened(*map(_TEXT, value)) if value else None,
    "struck": lambda value: tuple((_WHOLE(start), _WHOLE(end)) for start, end in value),
    "page": _WHOLE,
    "previous": lambda value: View(**checked(value | {"previous": None})) if value else None,
    **dict.fromkeys(("label", "true_label"), _exactly(str, type(None))),
    **dict.fromkeys(("width", "first", "last"), _exactly(int, type(None))),
}
