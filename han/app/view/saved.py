"""A stored explanation or comparison that a visitor has opened."""

from base64 import b64decode
from dataclasses import dataclass, field
from typing import Self

from han.errors import HanError
from han.explanation import Explanation, from_json

MAX_BYTES = 50_000_000


@dataclass(frozen=True)
class Saved:
    name: str
    content: str = field(repr=False)  # the file in base64, as the browser's tab keeps it
    results: tuple[Explanation, ...] = field(compare=False, repr=False)

    @classmethod
    def opened(cls, name: str, content: str) -> Self:
        try:
            figure = from_json(b64decode(content))
        except HanError as error:
            raise HanError(f"{name} can't be opened. {error}") from error
        return cls(name, content, tuple(figure.columns))
