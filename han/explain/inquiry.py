"""Asking one model about one passage: the limits, the score, and each analysis as its record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any, Protocol, cast

import numpy as np

from han.errors import HanError, TooMuchWorkError
from han.explain import Explanation, breakdown, deletion, flip
from han.explain.methods import METHODS
from han.explain.methods.method import Question, Values
from han.explain.phrases import phrase_starts
from han.explain.records import (
    ATTENTION,
    LEAVE_ONE_OUT,
    Breakdown,
    DeletionCurves,
    Effects,
    Phrase,
    Target,
)
from han.models.arrays import Floats, Integers, Mask
from han.models.passage import Passage
from han.models.protocol import Differentiable, Model, ReadVariants, Varies
from han.models.rating import Rating
from han.progress import Progress

MAX_WORDS = 5_000
_FLIP_STEPS = 6  # of gradients, which only rank words there

Rows = tuple[tuple[float, ...], ...]


class Subject(Protocol):
    """What an inquiry needs of a `Classifier`."""

    model: Model
    varies: Varies
    name: str
    labels: tuple[str, ...]
    methods: tuple[str, ...]
    budget: int

    @cached_property
    def rating(self) -> Rating | None: ...

    def label(self, spelling: object) -> str: ...


@dataclass
class Inquiry:
    model: Subject
    passage: Passage
    progress: Progress | None = None
    expected: int = 0  # variants, of which `progress` is told the share that is read
    done: int = 0

    def __post_init__(self) -> None:
        if (words := len(self.passage.spans)) > MAX_WORDS:
            raise TooMuchWorkError(
                f"Effects and breakdowns are computed for up to {MAX_WORDS:,} words, punctuation "
                f"included, and this text has {words:,}. Try a part of it."
            )

    def plan(self, method: str, samples: int | None, seed: int = 0) -> int | None:
        """The samples that a method, "flip" or "breakdown" takes. It refuses too much work."""
        for name, value, least in (("samples", samples, 1), ("seed", seed, 0)):
            if value is not None and not (isinstance(value, Integral) and value >= least):
                raise HanError(f"`{name}` is a whole number, {least} or more, not {value!r}.")
        budget, lengths, asked = self.model.budget, self.passage.lengths, samples
        if method == "breakdown":
            self.expected = samples = breakdown.variant_count(len(self._phrases), samples, budget)
        else:
            chosen = METHODS[LEAVE_ONE_OUT if method == "flip" else method]
            if chosen.samples and not samples:
                samples = min(max((budget - 1) // max(int(lengths.sum()), 1), 1), chosen.samples)
            self.expected = chosen.variants(lengths, int(samples or 1))
        if self.expected > budget and not asked:
            raise TooMuchWorkError(
                f"That would ask {self.model.name} about {self.expected:,} variants of this text, "
                f"and its budget is {budget:,}. Try a part of the text."
            )
        return samples and int(samples)

    def require(self, method: str) -> None:
        if method not in (names := [name for name in self.model.methods if name != ATTENTION]):
            lacks = f"{self.model.name} has no" if method in [*METHODS][1:] else "Effects have no"
            raise HanError(f'{lacks} method "{method}". Choose from {", ".join(names)}.')

    def read(self, kept: Mask) -> Floats:
        """Which words stay (variants, words) -> probabilities (variants, labels)."""
        if not kept.size:
            return np.full((len(kept), len(self.model.labels)), 1 / len(self.model.labels))
        tables = []
        for table in self._variants(kept):
            tables.append(table)
            self.done += len(table)
            self._report(self.done / self.expected)
        return np.concatenate(tables)

    def effects(
        self, method: str, label: str | None, target: Target, samples: int | None, seed: int
    ) -> Effects:
        self.require(method)
        samples = self.plan(method, samples, seed)
        label, weights = self._target(label, target)
        found = self._attribute(method, weights, samples, int(seed))
        unstruck = replace(self.passage, cut_at=None)  # what lies past a window gets 0

        def nested(*values: Floats) -> tuple[tuple[float, ...], Rows]:
            sentences, words = self.passage.spread(*values)
            rows = np.split(words[unstruck.kept], unstruck.lengths.cumsum())[:-1]
            by_sentence = tuple(sentences[unstruck.counts > 0].tolist())
            return by_sentence, tuple(tuple(row.tolist()) for row in rows)

        values, settings = nested(found.sentences, found.words), (found.samples, found.seed)
        errors: tuple[Any, Any] = nested(*found.errors) if found.errors else (None, None)
        return Effects(label, *values, method, *settings, *errors, None, target, found.baseline)

    def breakdown(self, samples: int | None, seed: int) -> Breakdown:
        count, firsts = self.plan("breakdown", samples, seed) or 1, self._phrases
        label, weights = self._target(None, "rating")
        spans, sizes = self.passage.spans, np.diff(firsts, append=len(self.passage.spans))
        baseline, total, values = breakdown.shapley_values(
            lambda subsets: self.read(subsets.repeat(sizes, axis=1)) @ weights,
            len(firsts),
            count,
            seed,
        )
        edges = zip(spans[firsts, 0].tolist(), spans[firsts + sizes - 1, 1].tolist(), strict=True)
        phrases = tuple(
            Phrase(start, end, self.passage.text[start:end], value)
            for (start, end), value in zip(edges, values.tolist(), strict=True)
        )
        settings = (None, None) if count == 2 ** len(firsts) else (count, int(seed))
        return Breakdown(baseline, total, phrases, None if self.model.rating else label, *settings)

    def flipping_words(self, target: Target) -> Integers | None:
        self.plan("flip", None)
        if (words := len(self.passage.spans)) < 2:
            return None
        p, rating = self._whole, self.model.rating if _checked(target) else None
        own = np.eye(len(p))[p.argmax()]
        pulls = rating and rating.pulls * (1 if p @ rating.pulls >= 0 else -1)
        wanted = own == 0 if pulls is None else pulls < 0
        search = flip.Search(
            lambda kept: flip.lead(self.read(kept), wanted, pulls), words, self.model.budget - 1
        )
        progress = self.progress or (lambda _: None)
        self.progress = lambda _: progress(search.done)

        def gradients() -> Floats:
            weights = own if pulls is None else pulls
            return self._attribute("gradients", weights, _FLIP_STEPS, 0).words

        found = search.run(gradients if "gradients" in self.model.methods else None)
        progress(1.0)
        return found

    def curves(
        self,
        result: Explanation,
        rankings: Sequence[str | Effects],
        label: str | None,
        target: Target,
    ) -> DeletionCurves:
        """On the rating, they follow the side that the text is on, as its best words go."""
        given = [each for each in rankings if isinstance(each, Effects)]
        if given and label is None and target is None:
            label, target = (None, "rating") if given[0].target else (given[0].label, None)
        label, weights = self._target(label, target)
        for each in given:
            if (each.label, each.target) != (label, target):
                on = (each.target or each.label, target or label)
                raise HanError('Some effects are on "{}", not on "{}".'.format(*on))
        scores = deletion.rankings_of(result, rankings)
        if target and (rating := self.model.rating):
            side = 1 if self._whole @ rating.pulls >= 0 else -1
            label = self.model.labels[(side * rating.pulls).argmax()]
            weights = np.sign(side * rating.pulls) / 2 + 0.5
            scores = {name: s if name == ATTENTION else side * s for name, s in scores.items()}
        words = len(self.passage.spans)
        scores = {name: each[:words] for name, each in scores.items()}
        return deletion.deletion_curves(
            label, words, scores, lambda kept: self.read_all(kept) @ weights, target
        )

    def read_all(self, kept: Mask) -> Floats:
        """`read`, where these variants are all the work."""
        self.expected = len(kept)
        return self.read(kept)

    def _attribute(self, method: str, weights: Floats, samples: int | None, seed: int) -> Values:
        attribute, lengths = METHODS[method].attribute, self.passage.lengths
        if not (attribute and len(lengths)):
            return Values(np.zeros(0), np.zeros(0), float(weights.mean()))
        model = cast(Differentiable, self.model.model)  # only a method that needs it will embed
        settings = lengths, samples, seed, lambda: model.embed(self.passage), weights, self._report
        return attribute(Question(lambda kept: self.read(kept) @ weights, *settings))

    def _target(self, label: str | None, target: Target) -> tuple[str, Floats]:
        """The label that names a score, and the score's weight for each label's probability."""
        labels = self.model.labels
        if _checked(target) and label is not None:
            raise HanError('Give either a label or target="rating", not both.')
        if target and (rating := self.model.rating):
            return labels[rating.values.argmax()], rating.values
        label = labels[self._whole.argmax()] if label is None else self.model.label(label)
        return label, np.eye(len(labels))[labels.index(label)]

    def _report(self, share: float) -> None:
        if self.progress:
            self.progress(share)

    @cached_property
    def _whole(self) -> Floats:
        kept = np.ones((1, len(self.passage.spans)), dtype=bool)
        return np.asarray((next(self._variants(kept)) if kept.size else self.read(kept))[0])

    @cached_property
    def _variants(self) -> ReadVariants:
        return self.model.varies.variants(self.passage)

    @cached_property
    def _phrases(self) -> Integers:
        """Each one's first word, among those that are read. A strike moves no other cut."""
        words = np.flatnonzero(self.passage.kept)
        owners = np.searchsorted(phrase_starts(self.passage.split), words, "right")
        return np.flatnonzero(np.diff(owners, prepend=0))


def _checked(target: Target) -> Target:
    if target not in (None, "rating"):
        raise HanError(
            f'`target` is "rating" or None, not {target!r:.40}. For a label, use `label`.'
        )
    return target
