"""Asking one model about one passage: the limits, the score of each variant, and progress."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import cast

import numpy as np

from han.errors import HanError, TooMuchWorkError
from han.explain import breakdown
from han.explain.methods import METHODS
from han.explain.methods.method import Question, Values
from han.explain.phrases import phrase_starts
from han.explain.predictor import Predictor
from han.explain.records import BREAKDOWN, LEAVE_ONE_OUT, Target
from han.models.arrays import Floats, Integers, Mask
from han.models.passage import Passage
from han.models.protocol import Differentiable, ReadVariants
from han.progress import Progress

MAX_WORDS = 5_000


@dataclass
class Inquiry:
    model: Predictor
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
        if method == BREAKDOWN:
            self.expected = samples = breakdown.variant_count(
                len(self.phrase_starts), samples, budget
            )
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

    def read(self, kept: Mask) -> Floats:
        """Which words stay (variants, words) -> probabilities (variants, labels)."""
        if not kept.size:
            return np.full((len(kept), len(self.model.labels)), 1 / len(self.model.labels))
        tables = []
        for table in self._variants(kept):
            tables.append(table)
            self.done += len(table)
            self._report(self.done / max(self.done, self.expected))
        return np.concatenate(tables)

    def read_all(self, kept: Mask) -> Floats:
        """`read`, where these variants are all the work."""
        self.expected = len(kept)
        return self.read(kept)

    def attribute(self, method: str, weights: Floats, samples: int | None, seed: int) -> Values:
        attribute, lengths = METHODS[method].attribute, self.passage.lengths
        if not (attribute and len(lengths)):
            return Values(np.zeros(0), np.zeros(0), float(weights.mean()))
        model = cast(Differentiable, self.model.model)  # only a method that needs it will embed
        question = Question(
            lambda kept: self.read(kept) @ weights,
            lengths,
            samples,
            seed,
            lambda: model.embed(self.passage),
            weights,
            self._report,
        )
        return attribute(question)

    def target(self, label: str | None, target: Target) -> tuple[str, Floats]:
        """The label that names a score, and the score's weight for each label's probability."""
        labels = self.model.labels
        if checked_target(target) and label is not None:
            raise HanError('Give either a label or target="rating", not both.')
        if target and (rating := self.model.rating):
            return labels[rating.values.argmax()], rating.values
        label = labels[self.verdict.argmax()] if label is None else self.model.label(label)
        return label, np.eye(len(labels))[labels.index(label)]

    def _report(self, share: float) -> None:
        if self.progress:
            self.progress(share)

    @cached_property
    def verdict(self) -> Floats:
        """The probabilities with every word in place."""
        kept = np.ones((1, len(self.passage.spans)), dtype=bool)
        return np.asarray((next(self._variants(kept)) if kept.size else self.read(kept))[0])

    @cached_property
    def pulls(self) -> Floats | None:
        """(labels,) above 0 on the rating's side that the text is on, and below 0 on the other."""
        if not (rating := self.model.rating):
            return None
        return rating.pulls if self.verdict @ rating.pulls >= 0 else -rating.pulls

    @cached_property
    def _variants(self) -> ReadVariants:
        return self.model.varies.variants(self.passage)

    @cached_property
    def phrase_starts(self) -> Integers:
        """Each one's first word, among those that are read. A strike moves no other cut."""
        words = np.flatnonzero(self.passage.kept)
        owners = np.searchsorted(phrase_starts(self.passage.split), words, "right")
        return np.flatnonzero(np.diff(owners, prepend=0))


def checked_target(target: Target) -> Target:
    if target not in (None, "rating"):
        raise HanError(
            f'`target` is "rating" or None, not {target!r:.40}. For a label, use `label`.'
        )
    return target
