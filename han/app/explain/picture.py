"""A view, answered: the explanations and options that the screen and every download share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from han import labels
from han.app import cards, models
from han.app.explain import saved
from han.app.explain.reader import Reader
from han.app.explain.stages import OWN, Stages
from han.app.view import View
from han.display import one_line
from han.errors import EmptyTextError, HanError, ModelError
from han.explain import Explanation
from han.explain.columns import difference_refusal
from han.explain.methods import METHODS
from han.explain.options import Options
from han.explain.records import ATTENTION
from han.text import check_text

_INSTEAD = " Attention is shown instead."


@dataclass
class Picture:
    options: Options
    readings: list[Explanation] = field(default_factory=list)  # one for each model
    wholes: list[Explanation] = field(default_factory=list)  # the same, before any strike
    columns: list[Explanation] = field(default_factory=list)  # with the chosen methods' effects
    methods: list[str] = field(default_factory=lambda: list(METHODS))  # that could be chosen
    offer: str | None = None  # a checkpoint that can read a text that these cannot
    remarks: list[str] = field(default_factory=list)  # by the breakdown, or in its place
    failed: dict[str, str] = field(default_factory=dict)  # a model -> why it cannot answer
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    dropped: dict[str, str] = field(default_factory=dict)  # a field that can't be used -> why

    @property
    def unread(self) -> bool:
        return bool(self.wholes) and not any(each.readable or each.pending for each in self.wholes)


def compose(view: View, listed: cards.Listed, stages: Stages, failed: Mapping[str, str]) -> Picture:
    """The models in `failed` are not asked again."""
    options = Options(scale=view.scale, true_label=None, sentences=None)
    options |= Options(title=view.title) if view.title else {}
    picture = Picture(options, failed=dict(failed))
    methods: list[str] = []
    if view.saved:
        figure = saved.opened(*view.saved)
        picture.methods = saved.methods_in(figure)
        methods = [each for each in view.methods if each in picture.methods] or [ATTENTION]
        picture.readings = picture.wholes = saved.readings(figure)
        picture.columns = saved.columns(figure, methods)
    else:
        with _noting(picture):
            check_text(view.text)
            methods = _from_models(view, listed, stages, picture)
    if picture.columns:
        _choose_shading(view, methods, picture)
        _choose_labels(view, picture)
        _choose_excerpt(view, picture)
    return picture


def _from_models(view: View, listed: cards.Listed, stages: Stages, picture: Picture) -> list[str]:
    """Each model answers, or says why not. Gives the methods that are drawn."""
    readers = []
    for name in (name for name in view.checkpoints if name not in picture.failed):
        with _noting(picture, name):
            readers.append(Reader(models.load(name, listed), view, stages))
    picture.methods = [
        method
        for method in METHODS
        if method == ATTENTION or all(method in each.model.methods for each in readers)
    ]
    refusals = {
        method: next(filter(None, (each.refusal(method) for each in readers)), "")
        for method in view.methods
    }
    methods = [method for method, refusal in refusals.items() if not refusal]
    picture.warnings += filter(None, refusals.values())
    if len(methods) > 1 and not all(each.model.has_attention for each in readers):
        methods = [method for method in methods if method != ATTENTION]  # it would be blank
    if not methods:
        methods, picture.warnings[-1] = [ATTENTION], picture.warnings[-1] + _INSTEAD

    heard = [each.readings for each in readers if each.readings]
    for reader in readers if heard else ():
        with _noting(picture, reader.model.name):
            whole, result = reader.readings or map(reader.placeholder, heard[0])
            picture.columns += reader.columns(result, methods, curves=len(readers) == 1)
            picture.readings.append(result)
            picture.wholes.append(whole)
            picture.remarks += filter(None, [reader.remark])
    if picture.unread:
        search = partial(models.first_to_read, view.text, listed)
        picture.offer = stages.get(OWN, "reading", (view.text, listed), search)
    return methods


def _choose_shading(view: View, methods: list[str], picture: Picture) -> None:
    shading: str = view.shading if ATTENTION in methods else "effect"
    if shading == "difference" and any(each.pending for each in picture.columns):
        shading = "paper"
    if shading == "difference" and (refusal := difference_refusal(picture.columns)):
        picture.warnings.append(refusal + _INSTEAD)
        shading = "paper"
    picture.options["shading"] = shading


def _choose_labels(view: View, picture: Picture) -> None:
    known = list(dict.fromkeys(label for each in picture.readings for label in each.label_names))
    is_short = len(picture.readings) < len(view.checkpoints)  # the missing one may have the label
    for name, title, label in (
        ("label", "label for effects", view.label),
        ("true_label", "true label", view.true_label),
    ):
        if label is not None and label not in known and not (view.saved or is_short):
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
def _noting(picture: Picture, model: str = "") -> Iterator[None]:
    try:
        yield
    except EmptyTextError:
        pass  # the box itself asks for a text
    except ModelError as error:
        picture.failed[model] = one_line(str(error))
    except HanError as error:
        picture.errors.append(str(error))
