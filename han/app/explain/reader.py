"""One model's part of a picture, as far as its stages have come."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import han
from han.app import models
from han.app.explain.stages import OWN, Stages
from han.app.view import View
from han.errors import TooMuchWorkError
from han.explain import Explanation
from han.explain.methods import METHODS
from han.explain.records import ATTENTION, BREAKDOWN, Breakdown
from han.progress import Progress

T = TypeVar("T")
_WORDS = "text", "edges", "sentence_ends", "struck", "skipped"


class Reader:
    def __init__(self, model: "han.Classifier", view: View, stages: Stages) -> None:
        self.model, self.view, self.stages = model, view, stages
        self.how: dict[str, Any] = {"without": view.struck, "verbatim": view.verbatim}
        self.remark = model.order_advice  # by the breakdown, or in its place
        # Before the strikes, and after. None until a slow model has been heard.
        self.readings = self._read() if model.is_han else self._get("reading", self._read)

    def placeholder(self, other: Explanation) -> Explanation:
        """Another model's words with none of its findings, to hold this one's column."""
        model = self.model
        return Explanation(
            **{name: getattr(other, name) for name in _WORDS},
            probabilities=dict.fromkeys(model.labels, 1 / len(model.labels)),
            label_names=model.label_names,
            checkpoint=model.name,
            pending=ATTENTION,
        )

    def refusal(self, method: str) -> str:
        """Why this model can't answer by that method, or ""."""
        if method not in (ATTENTION, *self.model.methods):
            title = METHODS[method].title
            return f"{title} must look inside a model, and {self.model.name} only gives answers."
        try:
            self.model.check_limit(self.view.text, method, **self.how)
        except TooMuchWorkError as error:
            return str(error)
        return ""

    def columns(self, result: Explanation, methods: list[str], curves: bool) -> list[Explanation]:
        """One for each method. Effects that are still to come leave theirs unshaded."""
        model, text = self.model, self.view.text
        if result.pending:
            return [result]
        breakdown = self._get(BREAKDOWN, self._break_down) if result.has_verdict else None
        if isinstance(breakdown, str):
            self.remark = breakdown
        elif breakdown:
            result = result.with_breakdown(breakdown)

        label = self.view.label if self.view.label in model.labels else None
        on: dict[str, Any] = self.how | ({"label": label} if label else {"target": "rating"})
        effects = {
            method: self._get(method, partial(model.effects, text, method=method, **on), label)
            for method in methods
            if method != ATTENTION
        }
        if curves and effects and all(effects.values()) and result.has_verdict:
            rankings = [effects.get(method) or method for method in methods]
            measure = partial(model.deletion_curves, text, rankings, **on)
            if found := self._get("curves", measure, label, methods):
                result = result.with_curves(found)

        def column(method: str) -> Explanation:
            if method == ATTENTION:
                return result
            found = effects[method]
            return result.with_effects(found) if found else result.with_pending(method)

        return list(map(column, methods))

    def _read(self, progress: object = None) -> tuple[Explanation, Explanation]:
        explain = partial(models.explain, self.model, self.view.text, verbatim=self.view.verbatim)
        whole = explain()
        return whole, explain(self.view.struck) if self.view.struck else whole

    def _break_down(self, progress: Progress) -> Breakdown | str:
        """Or why not. Even the limit takes too long to check while a key is being answered."""
        try:
            return self.model.breakdown(self.view.text, progress=progress, **self.how)
        except TooMuchWorkError as error:
            return str(error)

    def _get(self, stage: str, compute: Callable[..., T], *settings: object) -> T | None:
        model = self.model
        key = model.name, model.hash, self.view.text, self.how, settings
        with models.watched(model.name):
            return self.stages.get(OWN if model.is_han else model.name, stage, key, compute)
