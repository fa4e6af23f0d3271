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
from han.errors import EmptyTextError, HanError, TooMuchWorkError
from han.explain import Explanation
from han.explain.columns import difference_refusal
from han.explain.options import Options
from han.explain.records import ATTENTION
from han.progress import Progress
from han.text import check_text

T = TypeVar("T")
_INSTEAD = " Attention is shown instead."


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
    offer: str | None = None  # a checkpoint that can read a text that these cannot
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    dropped: dict[str, str] = field(default_factory=dict)  # a field that can't be used -> why

    @property
    def unread(self) -> bool:
        return bool(self.wholes) and not any(whole.readable for whole in self.wholes)


def compose(view: View, context: Context, slow: SlowWork) -> Picture:
    picture = Picture(Options(scale=view.scale, true_label=None, sentences=None))
    methods: list[str]
    if view.saved:
        figure = saved.opened(*view.saved)
        methods = [each for each in view.methods if each in saved.methods_in(figure)] or [ATTENTION]
        picture.readings = picture.wholes = saved.readings(figure)
        picture.columns = saved.columns(figure, methods)
    else:
        methods = _from_checkpoints(view, context, slow, picture)
    if picture.columns:
        _choose_shading(view, methods, picture)
        _choose_labels(view, picture)
        _choose_excerpt(view, picture)
    return picture


def _from_checkpoints(view: View, context: Context, slow: SlowWork, picture: Picture) -> list[str]:
    """Each checkpoint answers, or says why not. Gives the methods that are drawn."""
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
    if picture.unread:
        search = partial(cards.first_to_read, view.text, context.listed)
        picture.offer = slow.get(("reader", view.text, context.listed), search)
    methods = _within_limits(view, loaded, picture)
    for model, result in zip(loaded, picture.readings, strict=True):
        picture.columns += _columns(view, model, result, methods, slow, curves=len(loaded) == 1)
    return methods


def _within_limits(view: View, loaded: list["han.Classifier"], picture: Picture) -> list[str]:
    methods: list[str] = []
    for method in view.methods:
        try:
            for model in loaded:
                model.check_limit(view.text, method, without=view.struck)
            methods.append(method)
        except TooMuchWorkError as error:
            picture.warnings.append(str(error))
    if not methods:
        picture.warnings[-1] += _INSTEAD
    return methods or [ATTENTION]


def _columns(
    view: View,
    model: "han.Classifier",
    result: Explanation,
    methods: list[str],
    slow: SlowWork,
    curves: bool,
) -> list[Explanation]:
    """One for each method. Effects that are still to come leave theirs unshaded."""
    label = label_for_effects(view, result)
    key = model.hash, view.text, view.struck, label
    effects = {
        method: slow.get(
            (*key, method),
            partial(model.effects, view.text, label, method=method, without=view.struck),
        )
        for method in methods
        if method != ATTENTION
    }
    if curves and effects and all(effects.values()) and result.has_verdict:
        rankings = [effects.get(method) or ATTENTION for method in methods]
        measure = partial(model.deletion_curves, view.text, rankings, label, without=view.struck)
        if found := slow.get((*key, methods), measure):
            result = result.with_curves(found)

    def column(method: str) -> Explanation:
        if method == ATTENTION:
            return result
        found = effects[method]
        return result.with_effects(found) if found else result.with_pending(method)

    return list(map(column, methods))


def label_for_effects(view: View, result: Explanation) -> str:
    return view.label if view.label and view.label in result.probabilities else result.label


def _choose_shading(view: View, methods: list[str], picture: Picture) -> None:
    shading: str = view.shading if ATTENTION in methods else "effect"
    if shading == "difference" and (refusal := difference_refusal(picture.columns)):
        picture.warnings.append(refusal + _INSTEAD)
        shading = "paper"
    picture.options["shading"] = shading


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
