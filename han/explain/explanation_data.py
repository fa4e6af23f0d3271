"""An explanation in memory: arrays over its words, and the views that follow from them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
from msgspec import field, structs
from numpy.typing import NDArray

from han.errors import HanError
from han.explain.options import Options
from han.explain.records import (
    ATTENTION,
    Breakdown,
    DeletionCurves,
    Effects,
    Findings,
    Sentence,
    Word,
)
from han.models.arrays import Attribution, Floats, Integers


class ExplanationData(Findings, frozen=True, kw_only=True, dict=True):
    """Words lie end to end, struck ones too. `Word`s would take longer to make than the network
    takes to read them, so they are made when asked for."""

    checkpoint: str
    checkpoint_hash: str | None = None  # None where han did not run the model
    edges: Sequence[int]  # start and end of each word, in turn
    sentence_ends: Sequence[int]  # for each sentence, the index of the word after its last
    ids: Integers | None = None  # (words,), where the model's vocabulary is known
    attention: Attribution | None = None  # p_s and p_w
    struck: frozenset[int] = frozenset()  # indices of words
    read_as: Mapping[int, str] = field(default_factory=dict)  # by index, for misspelt words alone
    pending: str | None = None  # a method whose effects are still being computed
    options: Options = field(default_factory=Options)  # those of the export that this came from

    def __post_init__(self) -> None:
        structs.force_setattr(self, "label_names", dict(self.label_names))  # never another's

    def replace(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    @property
    def label(self) -> str:
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @property
    def rating(self) -> float:
        """The expected value of the label, or the verdict's probability where there is no order."""
        values = self.label_values or {self.label: 1.0}
        return sum(value * self.probabilities[label] for label, value in values.items())

    @property
    def method(self) -> str:
        """That of its effects. With none, it has only attention to show."""
        return self.pending or (self.effects.method if self.effects else ATTENTION)

    @property
    def word_count(self) -> int:
        return len(self.edges) // 2

    @property
    def reach(self) -> int:
        """The character at which the model stopped reading."""
        return len(self.text) if self.cut_at is None else self.cut_at

    @property
    def has_verdict(self) -> bool:
        return self.readable and len(self.struck) < self.word_count and self.pending != ATTENTION

    @property
    def has_attention(self) -> bool:
        return self.attention is not None

    @cached_property
    def spans(self) -> Integers:
        """(words, 2)"""
        return np.reshape(self.edges, (-1, 2))

    @cached_property
    def firsts(self) -> Integers:
        """Each sentence's first word, then the number of words."""
        return np.array([0, *self.sentence_ends])

    @cached_property
    def owners(self) -> Integers:
        """Each word's sentence."""
        return np.repeat(np.arange(len(self.sentence_ends)), np.diff(self.firsts))

    @cached_property
    def kept(self) -> NDArray[np.bool_]:
        """Whether each word is not struck out."""
        return ~np.bincount(list(self.struck), minlength=self.word_count).astype(bool)

    @cached_property
    def lengths(self) -> Integers:
        """How many words of each sentence are kept."""
        return np.bincount(self.owners[self.kept], minlength=len(self.sentence_ends))

    @cached_property
    def even(self) -> Attribution:
        """Attention that favours nothing."""
        read = self.lengths > 0
        return Attribution(read / max(read.sum(), 1), self.kept / self.lengths.clip(1)[self.owners])

    @property
    def sentence_weights(self) -> Floats:
        return (self.attention or self.even).sentences

    @property
    def word_weights(self) -> Floats:
        return (self.attention or self.even).words

    @cached_property
    def shades(self) -> Floats:
        """The paper's shade for a word: the root lets a strong word in a weak sentence show."""
        p_s, p_w = self.sentence_weights[self.owners], self.word_weights
        return (p_s**0.5 if self.has_sentence_weights else p_s) * p_w

    @cached_property
    def flat_effects(self) -> Attribution:
        """All zero where none were computed."""
        found = self.effects
        return self._flat(found.sentences, found.words) if found else self._flat((), ())

    @cached_property
    def flat_errors(self) -> Attribution | None:
        found = self.effects
        if not (found and found.sentence_errors and found.word_errors):
            return None
        return self._flat(found.sentence_errors, found.word_errors)

    def _flat(self, sentences: Sequence[float], words: Sequence[Sequence[float]]) -> Attribution:
        flat = Attribution(np.zeros(len(self.sentence_ends)), np.zeros(self.word_count))
        if sentences:
            flat.sentences[self.lengths > 0] = sentences
            flat.words[self.kept] = [value for row in words for value in row]
        return flat

    @cached_property
    def known(self) -> NDArray[np.bool_]:
        """Whether each word is in the model's vocabulary, where it has one."""
        return np.ones(self.word_count, dtype=bool) if self.ids is None else self.ids != 0

    def word_text(self, word: int) -> str:
        return self.text[self.edges[2 * word] : self.edges[2 * word + 1]]

    @property
    def word_texts(self) -> list[str]:
        return list(map(self.word_text, range(self.word_count)))

    def words_in(self, start: int, end: int) -> range:
        """Those that overlap these characters."""
        return range(bisect_right(self.edges, start) // 2, (bisect_left(self.edges, end) + 1) // 2)

    def sentence_span(self, sentence: int) -> tuple[int, int]:
        return self.edges[2 * self.firsts[sentence]], self.edges[2 * self.firsts[sentence + 1] - 1]

    @cached_property
    def layout(self) -> tuple[Sentence, ...]:
        """Every sentence and word of the text, struck ones too."""
        ids = [None] * self.word_count if self.ids is None else self.ids.tolist()
        columns = zip(self.spans.tolist(), self.word_weights.tolist(), ids, strict=True)
        words = [
            Word(start, end, self.text[start:end], p, row, at in self.struck, self.read_as.get(at))
            for at, ((start, end), p, row) in enumerate(columns)
        ]
        rows = [tuple(words[first:last]) for first, last in pairwise(self.firsts)]
        return tuple(
            Sentence(row[0].start, row[-1].end, self.text[row[0].start : row[-1].end], p_s, row)
            for row, p_s in zip(rows, self.sentence_weights.tolist(), strict=True)
        )

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """The sentences and words that are not struck out."""
        return tuple(
            structs.replace(each, words=tuple(word for word in each.words if not word.struck))
            for each in self.layout
            if not each.struck
        )

    def words(self) -> Iterator[tuple[Word, float]]:
        """Each word that is not struck out, with the paper's shade for it."""
        words = (word for sentence in self.sentences for word in sentence.words)
        return zip(words, self.shades[self.kept].tolist(), strict=True)

    @cached_property
    def unknown_share(self) -> float:
        """The share of words, punctuation aside, that the model doesn't know."""
        words = self.kept & [self.text[start].isalnum() for start in self.edges[::2]]
        known = self.known[words if words.any() else self.kept]
        return float(np.sum(~known) / max(len(known), 1))

    def with_effects(self, effects: Effects) -> Self:
        """A copy that carries `model.effects(text)`, for `shading="effect"`."""
        lengths = self.lengths[self.lengths > 0].tolist()
        levels = [(effects.sentences, effects.words)]
        if effects.word_errors is not None:
            levels.append((effects.sentence_errors or (), effects.word_errors))
        fits = all(len(p_s) == len(lengths) and [*map(len, p_w)] == lengths for p_s, p_w in levels)
        self._require(fits, effects.label, "These effects are")
        return self.replace(effects=effects, pending=None)

    def with_pending(self, method: str) -> Self:
        """A copy that is drawn unshaded, in the place of this method's effects. "attention"
        stands for a model that has not answered at all."""
        return self.replace(effects=None, pending=method)

    def with_curves(self, curves: DeletionCurves) -> Self:
        """A copy that carries `model.deletion_curves(text, …)`, which its figures then draw."""
        lengths = {len(curves.removed), *map(len, curves.probabilities.values())}
        fits = len(lengths) == 1 and curves.removed[-1] <= self.kept.sum()
        fits &= all(a < b for a, b in pairwise(curves.removed))
        self._require(fits, curves.label, "These curves are")
        return self.replace(curves=curves)

    def with_breakdown(self, breakdown: Breakdown) -> Self:
        """A copy that carries `model.breakdown(text)`, which its figures draw as a waterfall."""
        edges = [edge for each in breakdown.phrases for edge in (each.start, each.end)]
        added = breakdown.baseline + sum(each.value for each in breakdown.phrases)
        fits = edges == sorted(edges) and abs(added - breakdown.total) < 0.01
        fits &= all(self.text[each.start : each.end] == each.text for each in breakdown.phrases)
        if self.label_values and not self.edited:  # which the breakdown knows nothing of
            fits &= abs(breakdown.total - self.rating) < 0.01 or not self.has_verdict
        self._require(fits, breakdown.label or self.label, "This breakdown is")
        return self.replace(breakdown=breakdown)

    def _require(self, fits: bool, label: str, what: str) -> None:
        if not (fits and label in self.label_names):
            raise HanError(f"{what} of another text or checkpoint, or of other strikes.")
