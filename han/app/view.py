"""What a visitor is looking at. Their browser owns it (scripts/view.js), and sends it whole."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from han.explain import MOST_CHECKPOINTS
from han.explain.methods import METHODS

Spans = tuple[tuple[int, int], ...]
if TYPE_CHECKING:
    Method = str
else:
    Method = Literal[tuple(METHODS)]


class View(Struct, frozen=True):
    text: str
    checkpoints: Annotated[tuple[str, ...], Meta(max_length=MOST_CHECKPOINTS)] = ()
    saved: tuple[str, str] | None = None  # a file's name and base64, drawn in place of an answer
    struck: Spans = ()
    verbatim: bool = False

    methods: Annotated[tuple[Method, ...], Meta(min_length=1)] = ("attention",)
    shading: Literal["paper", "word", "difference"] = "paper"  # of attention
    scale: Literal["document", "absolute"] = "document"
    label: str | None = None  # whose effects are shown; with none, they are on the rating

    true_label: str | None = None
    first: int | None = None  # the excerpt's sentences, counted from 1
    last: int | None = None
    width: int | None = None  # of a download
    title: str | None = None  # of a download
    omit: tuple[Literal["breakdown", "notes"], ...] = ()  # from a download
    page: int = 0  # of a long text

    def __post_init__(self) -> None:
        for kind, names in (("checkpoint", self.checkpoints), ("method", self.methods)):
            if len(set(names)) < len(names):
                raise ValueError(f"A {kind} is named twice")
        if len(self.checkpoints) > 1 and len(self.methods) > 1 and not self.saved:
            raise ValueError("Several checkpoints are compared by one method")
