"""A view, answered: the explanations and options that the screen and every download share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

import han
from han.app.view.fields import View
from han.app.view.strikes import Spans
from han.errors import HanError
from han.explanation import Explanation, compare
from han.explanation.drawing import Options
from han.explanation.exports import FORMATS, export, png_refusal
from han.text import check_text

PAGE_WORDS = 1500


class Models(Protocol):
    """Where the answers come from. The page remembers them, and shows their progress."""

    def load(self, name: str) -> "han.Classifier": ...

    def explain(self, model: "han.Classifier", text: str, struck: Spans = ()) -> Explanation: ...

    def effects(
        self, model: "han.Classifier", text: str, struck: Spans, label: str
    ) -> han.Effects: ...


@dataclass
class Picture:
    results: list[Explanation] = field(default_factory=list)
    wholes: list[Explanation] = field(default_factory=list)  # the same, before any strike
    options: Options = field(default_factory=Options)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def unread(self) -> bool:
        return bool(self.wholes) and not any(whole.readable for whole in self.wholes)

    def file(self, kind: str, width: int | None) -> tuple[str, bytes]:
        """The name and the content of a download."""
        if not self.results:
            raise HanError("There is no figure to download.")
        options = self.options | Options(width=width)
        if kind == "png" and (refusal := png_refusal(self.results, options)):
            raise HanError(refusal)
        several = len(self.results) > 1
        figure = compare(self.results) if several else self.results[0]
        name = f"han-{'comparison' if several else 'heatmap'}{FORMATS[kind].suffix}"
        return name, export(figure, kind, options)


def compose(view: View, models: Models) -> Picture:
    picture = Picture(options=Options(shading=view.shown_shading, scale=view.scale))
    if view.saved:
        picture.results = picture.wholes = list(view.saved.results)
    else:
        _answer(view, models, picture)
    if not picture.results:
        return picture
    if view.shown_shading == "difference" and sum(r.has_attention for r in picture.results) != 2:
        _attention_instead(picture, "A difference needs two checkpoints that have attention.")
    if any(view.true_label in result.label_names for result in picture.results):
        picture.options["true_label"] = view.true_label
    count = len(picture.results[0].sentence_ends)
    first = 1 if view.first is None else view.first
    last = count if view.last is None else view.last
    if not 1 <= first <= min(last, count):
        picture.warnings.append(
            f"Sentences {first} to {last} are no part of this text, which has {count}. "
            "All of it is shown."
        )
    elif first > 1 or last < count:
        picture.options["sentences"] = range(first - 1, min(last, count))
    return picture


def _answer(view: View, models: Models, picture: Picture) -> None:
    """Each checkpoint answers, or says why not."""
    loaded = []
    with _noting(picture.errors):
        check_text(view.text)
        for name in view.checkpoints:
            with _noting(picture.errors):
                model = models.load(name)
                whole = models.explain(model, view.text)
                picture.results.append(models.explain(model, view.text, view.struck))
                picture.wholes.append(whole)
                loaded.append(model)
    if view.shown_shading != "effect":
        return
    try:
        picture.results = [
            result.with_effects(
                models.effects(model, view.text, view.struck, _target(view, result))
            )
            for model, result in zip(loaded, picture.results, strict=True)
        ]
    except HanError as error:
        _attention_instead(picture, str(error))


def _target(view: View, result: Explanation) -> str:
    return view.label if view.label and view.label in result.probabilities else result.label


def _attention_instead(picture: Picture, reason: str) -> None:
    picture.warnings.append(f"{reason} Attention is shown instead.")
    picture.options["shading"] = "paper"


@contextmanager
def _noting(errors: list[str]) -> Iterator[None]:
    try:
        yield
    except HanError as error:
        if str(error) not in errors:
            errors.append(str(error))


def pages(result: Explanation, options: Options) -> list[range]:
    """The excerpt's words, in runs that a browser draws at once."""
    chosen, firsts = options.get("sentences"), result.firsts
    words = range(len(result.ids))
    if isinstance(chosen, range):
        words = words[firsts[chosen.start] : firsts[chosen.stop]]
    return [words[at : at + PAGE_WORDS] for at in range(0, len(words), PAGE_WORDS)]
