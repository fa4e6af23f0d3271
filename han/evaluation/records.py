"""A model's scores as one record, which `han.evaluate` gives and `han evaluate --json` prints."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from han.errors import HanError
from han.evaluation import seen
from han.evaluation.predictions import Scored, predict, rows_of
from han.explain.classifier import Classifier
from han.labels import UnknownLabelsError, classes_of, mapper


@dataclass(frozen=True)
class AgainstFirst:
    gained: int  # rows that only this model gets right
    lost: int  # rows that only the first gets right
    difference: float
    interval: list[float]
    p: float


@dataclass(frozen=True)
class Evaluation:
    """docs/evaluation.md defines the fields. Those that were not measured are None."""

    checkpoint: str
    checkpoint_hash: str
    seen: float | None
    accuracy: float | None = None
    interval: list[float] | None = None
    count: int | None = None
    macro_f1: float | None = None
    calibration_error: float | None = None
    majority_baseline: float | None = None
    labels: list[str] | None = None
    confusion: list[list[int]] | None = None
    per_label: dict[str, dict[str, Any]] | None = None
    skipped: int | None = None
    unreadable: int | None = None
    against_first: AgainstFirst | None = None
    rows_gained: list[int] | None = None
    rows_lost: list[int] | None = None
    explanations: dict[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {key: x for key, x in asdict(self).items() if x is not None or key == "seen"}


def evaluation(
    model: Classifier, share_seen: float | None, scored: Scored | None, first: Scored | None
) -> Evaluation:
    record = Evaluation(model.name, model.hash, share_seen)
    if not scored:
        return record
    if not scored.summary:
        raise HanError("No row has both a text and a label, so there is nothing to score.")
    record = replace(record, **scored.summary)
    if not first:
        return record
    found = scored.against(first)
    gained, lost = list(found.gained), list(found.lost)
    against = AgainstFirst(len(gained), len(lost), found.difference, [*found.interval], found.p)
    return replace(record, against_first=against, rows_gained=gained, rows_lost=lost)


def evaluate(
    models: Classifier | Iterable[Classifier], texts: Iterable[str], labels: Iterable[object]
) -> list[Evaluation]:
    """Each model's scores, and each later one against the first. None or NaN is a missing value."""
    models = list(models) if isinstance(models, Iterable) else [models]
    if not all(isinstance(model, Classifier) for model in models):
        raise HanError("Give models from han.load or han.wrap.")
    if any(isinstance(each, str) or not isinstance(each, Iterable) for each in (texts, labels)):
        raise HanError("Give a list of texts, and a list with the label of each.")
    texts, tidy = ["" if _missing(text) else text for text in texts], mapper(())
    typed = ["" if _missing(label) else tidy(str(label)) for label in labels]
    if len(texts) != len(typed):
        raise HanError(f"There are {len(texts):,} texts and {len(typed):,} labels.")
    for at, text in enumerate(texts):
        if not isinstance(text, str):
            raise HanError(f"Text {at} (counting from 0) is {type(text).__name__}, not a string.")
    for model in models:
        try:
            classes_of([*filter(None, set(typed))], model.labels, model.name)
        except UnknownLabelsError as error:
            raise HanError(f"{error.cause} Give labels that every model has.") from None
    used = [seen.fingerprint(t) for t, y in zip(texts, typed, strict=True) if y and t.strip()]
    scored = [predict(model, rows_of(texts)).scored_by(typed) for model in models]
    return [
        evaluation(model, seen.seen(model.card, used), scored[at], scored[0] if at else None)
        for at, model in enumerate(models)
    ]


def _missing(value: object) -> bool:
    import pandas

    return pandas.isna(value) is True
