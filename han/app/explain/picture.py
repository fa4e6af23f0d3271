"""A view, answered: the explanations and options that the screen and every download share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import han
from han import labels
from han.app import cache, cards, models
from han.app.explain import saved
from han.app.routing import Context
from han.app.view import View
from han.errors import EmptyTextError, HanError
from han.explanation import Explanation
from han.explanation.drawing import Options
from han.progress import Progress
from han.text import check_text

T = TypeVar("T")


@dataclass
class SlowWork:
    """A picture's slow pieces, in order. A request at stage n computes the first n of them, and has
    the later ones only if they are in the cache. So attention comes at once, and the rest fills in.
    """

    stage: float
    progress: Progress
    count: int = 0
    next_stage: int | None = None  # the one that gives the first missing piece

    def get(self, key: object, compute: Callable[..., T]) -> T | None:
        self.count += 1
        if self.count <= self.stage:
            return cache.remembered(key, lambda: compute(progress=self.progress))
        with suppress(KeyError):
            found: T = cache.get(key)
            return found
        self.next_stage = self.next_stage or self.count
        return None


@dataclass
class Picture:
    options: Options
    readings: list[Explanation] = field(default_factory=list)  # one for each checkpoint
    wholes: list[Explanation] = field(default_factory=list)  # the same, before any strike
    columns: list[Explanation] = field(default_factory=list)  # with the chosen methods' effects
    waiting: list[int] = field(default_factory=list)  # the columns whose effects are still to come
    offer: str | None = None  # a checkpoint that can read a text that these cannot
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    dropped: dict[str, str] = field(default_factory=dict)  # a field that can't be used -> why

    @property
    def unread(self) -> bool:
        return bool(self.wholes) and not any(whole.readable for whole in self.wholes)


def compose(view: View, context: Context, slow: SlowWork) -> Picture:
    picture = Picture(Options(shading=view.shading, scale=view.scale))
    if view.saved:
        _from_file(view, view.saved, picture)
    else:
        _from_checkpoints(view, context, slow, picture)
    if not picture.columns:
        return picture
    if view.shading == "difference" and picture.options["shading"] == "difference":
        _check_difference(picture)
    _choose_labels(view, picture)
    _choose_excerpt(view, picture)
    return picture


def _from_file(view: View, file: tuple[str, str], picture: Picture) -> None:
    figure = saved.opened(*file)
    picture.readings = picture.wholes = picture.columns = saved.readings(figure)
    if view.methods[0] != "attention" and view.methods[0] in saved.methods_in(figure):
        picture.options["shading"] = "effect"


def _from_checkpoints(view: View, context: Context, slow: SlowWork, picture: Picture) -> None:
    """Each checkpoint answers, or says why not."""
    loaded = []
    with _noting(picture.errors):
        check_text(view.text)
        for name in view.checkpoints:
            with _noting(picture.errors):
                model = models.load(name, context.listed)
                whole = models.explain(model, view.text)
                result = models.explain(model, view.text, view.struck) if view.struck else whole
                picture.readings.append(result)
                picture.wholes.append(whole)
                loaded.append(model)
    picture.columns = picture.readings
    if picture.unread:
        search = partial(cards.first_to_read, view.text, context.listed)
        picture.offer = slow.get(("reader", view.text, context.listed), search)
    if view.methods == ("attention",):
        return
    try:
        _add_effects(view, loaded, slow, picture)
    except HanError as error:
        _attention_instead(picture, str(error))


def _add_effects(
    view: View, loaded: list["han.Classifier"], slow: SlowWork, picture: Picture
) -> None:
    columns, waiting = [], []
    for at, (model, result) in enumerate(zip(loaded, picture.readings, strict=True)):
        label = view.label if view.label and view.label in result.probabilities else result.label
        compute = partial(model.effects, view.text, label, without=view.struck)
        effects = slow.get((model.hash, view.text, view.struck, label), compute)
        if not effects:
            waiting.append(at)
            zeros = tuple((0.0,) * len(each.words) for each in result.sentences)
            effects = han.Effects(label, (0.0,) * len(zeros), zeros)
        columns.append(result.with_effects(effects))
    picture.columns, picture.waiting = columns, waiting
    picture.options["shading"] = "effect"


def _check_difference(picture: Picture) -> None:
    if sum(each.has_attention and each.readable for each in picture.readings) != 2:
        _attention_instead(picture, "A difference needs two checkpoints that have attention.")


def _attention_instead(picture: Picture, reason: str) -> None:
    picture.warnings.append(f"{reason} Attention is shown instead.")
    picture.options["shading"] = "paper"


def _choose_labels(view: View, picture: Picture) -> None:
    known = list(dict.fromkeys(label for each in picture.readings for label in each.label_names))
    for name, title, label in (
        ("label", "label for effects", view.label),
        ("true_label", "true label", view.true_label),
    ):
        if label is not None and label not in known and not (view.saved or picture.errors):
            picture.dropped[name] = (
                f"The {title}, {labels.listing([label])}, can't be used here. "
                f"The labels are {labels.listing(known)}."
            )
    if view.true_label is not None and "true_label" not in picture.dropped:
        picture.options["true_label"] = view.true_label


def _choose_excerpt(view: View, picture: Picture) -> None:
    count = len(picture.columns[0].sentence_ends)
    first = 1 if view.first is None else view.first
    last = count if view.last is None else view.last
    if not 1 <= first <= min(last, count):
        picture.warnings.append(
            f"Sentences {first} to {last} are no part of this text, which has {count}. "
            "All of it is shown."
        )
    elif first > 1 or last < count:
        picture.options["sentences"] = range(first - 1, min(last, count))


@contextmanager
def _noting(errors: list[str]) -> Iterator[None]:
    try:
        yield
    except EmptyTextError:
        pass  # the box itself asks for a text
    except HanError as error:
        if str(error) not in errors:
            errors.append(str(error))
