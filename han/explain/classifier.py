"""What a model can be asked about one text, beyond its verdict."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
from torch import Tensor

from han.errors import HanError
from han.explain import breakdown, deletion, flip
from han.explain.inquiry import Inquiry
from han.explain.methods import METHODS
from han.explain.predictor import Predictor
from han.explain.records import (
    ATTENTION,
    BREAKDOWN,
    LEAVE_ONE_OUT,
    Breakdown,
    DeletionCurves,
    Effects,
    Flip,
    Phrase,
    Target,
)
from han.models.arrays import Attribution, Floats, Mask
from han.models.hierarchical.edits import Weights
from han.models.hierarchical.module import TorchModule, padded
from han.models.hierarchical.trace import Trace
from han.models.passage import Passage, Spans, checked_spans
from han.progress import Progress

Row = tuple[float, ...]


class Classifier(Predictor):
    """Get one from `han.load` or `han.wrap`. Threads may share it.

    `without` strikes out the words inside some spans, and `verbatim` reads a pasted page's own
    text too. `progress` is given the share that is done, between small pieces of work.
    """

    def breakdown(
        self,
        text: str,
        *,
        seed: int = 0,
        samples: int | None = None,
        without: Spans = (),
        verbatim: bool = False,
        progress: Progress | None = None,
    ) -> Breakdown:
        """What each phrase adds to the rating. `samples` counts the variants that are read."""
        inquiry = self._inquiry(text, without, verbatim, progress)
        count = inquiry.plan(BREAKDOWN, samples, seed) or 1
        label, weights = inquiry.target(None, "rating")
        spans, firsts = inquiry.passage.spans, inquiry.phrase_starts
        sizes = np.diff(firsts, append=len(spans))

        def score(subsets: Mask) -> Floats:
            return inquiry.read(subsets.repeat(sizes, axis=1)) @ weights

        baseline, total, values = breakdown.shapley_values(score, len(firsts), count, seed)
        starts, ends = spans[firsts, 0].tolist(), spans[firsts + sizes - 1, 1].tolist()
        phrases = tuple(
            Phrase(start, end, text[start:end], value)
            for start, end, value in zip(starts, ends, values.tolist(), strict=True)
        )
        settings = (None, None) if count == 2 ** len(firsts) else (count, int(seed))
        return Breakdown(baseline, total, phrases, None if self.rating else label, *settings)

    def effects(
        self,
        text: str,
        label: str | None = None,
        *,
        target: Target = None,
        method: str = LEAVE_ONE_OUT,
        samples: int | None = None,
        seed: int = 0,
        without: Spans = (),
        verbatim: bool = False,
        progress: Progress | None = None,
    ) -> Effects:
        """What each word adds to the rating, or to P(label), by default the verdict's."""
        inquiry = self._inquiry(text, without, verbatim, progress)
        self._require(method)
        samples = inquiry.plan(method, samples, seed)
        label, weights = inquiry.target(label, target)
        found = inquiry.attribute(method, weights, samples, int(seed))
        sentences, words = _nested(inquiry.passage, Attribution(found.sentences, found.words))
        errors = _nested(inquiry.passage, found.errors) if found.errors else (None, None)
        return Effects(
            label,
            sentences,
            words,
            method,
            found.samples,
            found.seed,
            sentence_errors=errors[0],
            word_errors=errors[1],
            target=target,
            baseline=found.baseline,
        )

    def check_limit(
        self,
        text: str,
        method: str,
        *,
        samples: int | None = None,
        without: Spans = (),
        verbatim: bool = False,
    ) -> None:
        """Raise the `TooMuchWorkError` that a method, "flip" or "breakdown" would, with no work."""
        if method != ATTENTION:
            inquiry = self._inquiry(text, without, verbatim)
            if method not in ("flip", BREAKDOWN):
                self._require(method)
            inquiry.plan(method, samples)

    def flip(
        self,
        text: str,
        *,
        target: Target = None,
        without: Spans = (),
        verbatim: bool = False,
        progress: Progress | None = None,
    ) -> Flip | None:
        """A few words whose removal changes the verdict, or takes the rating to its other side."""
        without = checked_spans(without)
        inquiry = self._inquiry(text, without, verbatim, progress)
        if (words := flip.flipping_words(inquiry, target)) is None:
            return None
        spans = tuple(map(tuple, inquiry.passage.spans[words].tolist()))
        after = self.explain(text, without=(*without, *spans), verbatim=verbatim)
        return Flip((*without, *spans), after.label, after.probabilities[after.label], spans)

    def deletion_curves(
        self,
        text: str,
        rankings: Iterable[str | Effects],
        label: str | None = None,
        *,
        target: Target = None,
        without: Spans = (),
        verbatim: bool = False,
        progress: Progress | None = None,
    ) -> DeletionCurves:
        """P(label) as the top words of each ranking, "attention" or some `Effects`, are removed.

        The label or target is by default that of the effects, or else the predicted label.
        """
        without = checked_spans(without)
        inquiry = self._inquiry(text, without, verbatim, progress)
        listed = [rankings] if isinstance(rankings, str | Effects) else list(rankings)
        result = self.explain(text, without=without, verbatim=verbatim)
        return deletion.curves_of(inquiry, result, listed, label, target)

    def read_variants(
        self,
        text: str,
        kept: Mask,
        *,
        without: Spans = (),
        verbatim: bool = False,
        progress: Progress | None = None,
    ) -> Floats:
        """Probabilities (variants, labels). `kept` (variants, words) says which words stay."""
        inquiry, kept = self._inquiry(text, without, verbatim, progress), np.asarray(kept, bool)
        words = len(replace(inquiry.passage, cut_at=None).spans)
        if kept.shape[1:] != (words,):
            raise HanError(f"`kept` has the shape {kept.shape}, not (variants, {words}).")
        return inquiry.read_all(kept[:, : len(inquiry.passage.spans)])

    # Inside a HAN

    def trace(
        self,
        text: str,
        *,
        without: Spans = (),
        verbatim: bool = False,
        sentence_weights: Weights | None = None,
        word_weights: Mapping[int, Weights] | None = None,
    ) -> Trace:
        """Every value behind `explain` with the same arguments."""
        passage = self._passage(text, without, verbatim)
        return self.han.trace(passage, self._edits(passage, sentence_weights, word_weights))

    def torch_module(self) -> TorchModule:
        """A differentiable copy of the network, which takes `token_ids` and gives probabilities."""
        return TorchModule(self.han.network)

    def token_ids(self, *texts: str, verbatim: bool = False) -> tuple[Tensor, Tensor]:
        """Each word's id and its sentence's number, both (texts, tokens). -1 numbers padding."""
        if not texts:
            raise HanError("Give token_ids one text or more.")
        return padded(self.han.encode([self.tokenizer.split(text, verbatim) for text in texts]))

    def _require(self, method: str) -> None:
        names = [name for name in self.methods if name != ATTENTION]
        if method not in names:
            exists = method in METHODS and method != ATTENTION
            lacks = f"{self.name} has no" if exists else "Effects have no"
            raise HanError(f'{lacks} method "{method}". Choose from {", ".join(names)}.')

    def _inquiry(
        self, text: str, without: Spans, verbatim: bool, progress: Progress | None = None
    ) -> Inquiry:
        return Inquiry(self, self._passage(text, without, verbatim), progress)


def _nested(passage: Passage, values: Attribution) -> tuple[Row, tuple[Row, ...]]:
    """As `Effects` holds them, for all that is not struck out. What lies past a window gets 0."""
    sentences, words = passage.spread(values)
    unstruck = replace(passage, cut_at=None)
    rows = np.split(words[unstruck.kept], unstruck.lengths.cumsum())[:-1]
    by_word = tuple(tuple(row.tolist()) for row in rows)
    return tuple(sentences[unstruck.counts > 0].tolist()), by_word
