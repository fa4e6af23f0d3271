"""The public routes, which docs/serving.md describes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct
from starlette.responses import Response

import han
from han import labels
from han.app import cards, models
from han.app.routing import Context, Cost, RequestError, as_json, endpoint
from han.app.view import Method
from han.errors import ModelError
from han.explain.records import ATTENTION
from han.text import MAX_CHARACTERS, check_text

MAX_BYTES = 12 * MAX_CHARACTERS + 100_000  # JSON may spend 12 bytes on a character
MOST_TEXTS = 1_000


class Explain(Struct, forbid_unknown_fields=True):
    text: str
    checkpoint: str | None = None
    verbatim: bool = False
    breakdown: bool = False
    method: Method = ATTENTION
    label: str | None = None
    target: Literal["rating"] | None = None


class Predict(Struct, forbid_unknown_fields=True):
    texts: list[str]
    checkpoint: str | None = None
    verbatim: bool = False


def _model(asked: str | None, listed: cards.Listed) -> "han.Classifier":
    """By its listed name, or its hash."""
    name = cards.opening(listed) if asked is None else asked
    if name is not None and name in listed:
        return models.load(name, listed)
    for each in listed if len(name or "") == 64 else ():
        with suppress(ModelError):
            if (model := models.load(each, listed)).hash == name:
                return model
    known = labels.listing(list(listed)) or "none"
    raise RequestError(
        404, f"There is no checkpoint {labels.listing([name or ''])}. Listed are: {known}."
    )


def _explain(asked: Explain, context: Context) -> dict[str, Any]:
    check_text(asked.text)
    model = _model(asked.checkpoint, context.listed)
    how: dict[str, Any] = {"verbatim": asked.verbatim, "progress": context.progress}
    with models.watched(model.name):
        result = model.explain(asked.text, verbatim=asked.verbatim)
        if asked.method != ATTENTION:
            effects = model.effects(
                asked.text, asked.label, method=asked.method, target=asked.target, **how
            )
            result = result.with_effects(effects)
        if asked.breakdown:
            result = result.with_breakdown(model.breakdown(asked.text, **how))
    return result.to_dict()


def _predict(asked: Predict, context: Context) -> dict[str, Any]:
    if (count := len(asked.texts)) > MOST_TEXTS:
        raise RequestError(413, f"Send up to {MOST_TEXTS:,} texts at once, not {count:,}.")
    if count:
        check_text(max(asked.texts, key=len))
    model = _model(asked.checkpoint, context.listed)
    results: list[dict[str, Any]] = []
    with models.watched(model.name):
        for chunk in model.chunks(asked.texts, verbatim=asked.verbatim):
            context.progress(len(results) / count)
            results += map(_prediction, model.explain_splits(*chunk))
    return {"results": results}


def _prediction(result: han.Explanation) -> dict[str, Any]:
    found = {name: getattr(result, name) for name in ("label", "probabilities", "readable")}
    return found if result.cut_at is None else found | {"cut_at": result.cut_at}


def _each(listed: cards.Listed, ask: Callable[["han.Classifier"], Any]) -> list[dict[str, Any]]:
    """What each model says, or why it cannot."""
    found = []
    for name in listed:
        try:
            found.append({"name": name} | ask(models.load(name, listed)))
        except ModelError as error:
            found.append({"name": name, "error": str(error)})
    return found


def _checkpoints(_: None, context: Context) -> dict[str, Any]:
    found = _each(context.listed, lambda model: {"labels": model.labels, "hash": model.hash})
    return {"checkpoints": found}


def _health(_: None, context: Context) -> Response:
    def answers(model: "han.Classifier") -> dict[str, Any]:
        with models.watched(model.name):
            model.predict(["Is this working?"])
        return {}

    found = _each(cards.listed_for(None), answers)
    is_well = bool(found) and not any("error" in each for each in found)
    status = {"status": "ok" if is_well else "failing", "checkpoints": found}
    return as_json(status, 200 if is_well else 503)


def _explain_cost(asked: Explain) -> Cost:
    return Cost(len(asked.text), (asked.checkpoint, asked.method, asked.breakdown))


def _predict_cost(asked: Predict) -> Cost:
    return Cost(sum(map(len, asked.texts)), (asked.checkpoint, "predict"))


ROUTES = {
    "explain": endpoint(Explain, _explain, _explain_cost, MAX_BYTES),
    "predict": endpoint(Predict, _predict, _predict_cost, MAX_BYTES),
    "checkpoints": endpoint(type(None), _checkpoints, lambda _: Cost(0, "checkpoints"), 0),
    "health": endpoint(type(None), _health, lambda _: Cost(0, "health"), 0),
}
