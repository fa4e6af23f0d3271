"""Frozen records of what a model read in a text. Offsets count code points."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from han.errors import HanError
from han.explain.methods import ATTENTION, METHODS, DeletionCurves, Effects
from han.explain.options import Options

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Weight = TypeVar("Weight", float, Floats)


def shade(sentence_weight: Weight, word_weight: Weight) -> Weight:
    """The paper's shade for a word: the root lets a strong word in a weak sentence show."""
    shaded: Weight = sentence_weight**0.5 * word_weight
    return shaded


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    end: int
    text: str
    weight: float  # p_w, summing to 1 in its sentence
    id: int  # embedding row
    struck: bool = False
    read_as: str | None = None  # the word that a misspelling was taken for

    @property
    def known(self) -> bool:
        return self.id != 0


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    text: str
    weight: float  # p_s, summing to 1 in the document
    words: tuple[Word, ...]

    @property
    def struck(self) -> bool:
        return all(word.struck for word in self.words)


class LeftOut(NamedTuple):
    """Tokens that stand for no text, such as [CLS]."""

    tokens: tuple[str, ...]
    share: float  # of all the tokens' weight


@dataclass(frozen=True, eq=False, repr=False)
class ExplanationData:
    """The fields of an `Explanation`, and what follows from them.

    Words lie end to end, struck ones too, with weight 0. `Word`s would take longer to make than
    the network takes to read them, so they are a view, made when asked for.
    """

    text: str
    probabilities: dict[str, float]
    checkpoint: str
    checkpoint_hash: str
    label_names: dict[str, str]
    has_attention: bool
    edges: Sequence[int]  # start and end of each word, in turn
    sentence_ends: Sequence[int]  # for each sentence, the index of the word after its last
    ids: Integers  # (words,)
    word_weights: Floats  # (words,)
    sentence_weights: Floats  # (sentences,)
    struck: frozenset[int] = frozenset()  # indices of words
    effects: Effects | None = None
    readable: bool = True  # False for another language, or no words
    read_as: Mapping[int, str] = field(default_factory=dict)  # by index, for misspelt words alone
    edited: bool = False  # whether the caller's weights replaced the network's attention
    before: Mapping[str, float] | None = None  # the probabilities with nothing struck or edited
    curves: DeletionCurves | None = None
    pending: str | None = None  # a method whose effects are still being computed
    options: Options = field(default_factory=Options)  # those of the export that this came from

    # Only another model's explanation, from `from_weights`, departs from these.
    has_sentence_weights: bool = True
    multi_label: bool = False  # each label has a probability of its own
    left_out: LeftOut | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "label_names", dict(self.label_names))  # never another's

    @property
    def label(self) -> str:
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @property
    def method(self) -> str:
        """That of its effects. With none, it has only attention to show."""
        return self.pending or (self.effects.method if self.effects else ATTENTION)

    @property
    def has_verdict(self) -> bool:
        return self.readable and len(self.struck) < len(self.ids)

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
        """Whether the model read each word."""
        return ~np.bincount(list(self.struck), minlength=len(self.ids)).astype(bool)

    @cached_property
    def lengths(self) -> Integers:
        """How many words of each sentence the model read."""
        return np.bincount(self.owners[self.kept], minlength=len(self.sentence_ends))

    @cached_property
    def shades(self) -> Floats:
        p_s, p_w = self.sentence_weights[self.owners], self.word_weights
        return shade(p_s, p_w) if self.has_sentence_weights else p_s * p_w

    def word_text(self, word: int) -> str:
        return self.text[self.edges[2 * word] : self.edges[2 * word + 1]]

    @property
    def word_texts(self) -> list[str]:
        return list(map(self.word_text, range(len(self.ids))))

    def sentence_span(self, sentence: int) -> tuple[int, int]:
        return self.edges[2 * self.firsts[sentence]], self.edges[2 * self.firsts[sentence + 1] - 1]

    @cached_property
    def layout(self) -> tuple[Sentence, ...]:
        """Every sentence and word of the text, struck ones too."""
        columns = zip(
            self.spans.tolist(), self.word_weights.tolist(), self.ids.tolist(), strict=True
        )
        words = [
            Word(
                start,
                end,
                self.text[start:end],
                weight,
                row,
                at in self.struck,
                self.read_as.get(at),
            )
            for at, ((start, end), weight, row) in enumerate(columns)
        ]
        rows = [tuple(words[first:last]) for first, last in pairwise(self.firsts)]
        return tuple(
            Sentence(row[0].start, row[-1].end, self.text[row[0].start : row[-1].end], p_s, row)
            for row, p_s in zip(rows, self.sentence_weights.tolist(), strict=True)
        )

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """The sentences and words that the model read."""
        return tuple(
            replace(sentence, words=tuple(word for word in sentence.words if not word.struck))
            for sentence in self.layout
            if not sentence.struck
        )

    def words(self) -> Iterator[tuple[Word, float]]:
        """Each word that the model read, with the paper's shade for it."""
        words = (word for sentence in self.sentences for word in sentence.words)
        return zip(words, self.shades[self.kept].tolist(), strict=True)

    @cached_property
    def unknown_share(self) -> float:
        """The share of words, punctuation aside, that the model doesn't know."""
        words = self.kept & [self.text[start].isalnum() for start in self.edges[::2]]
        ids = self.ids[words if words.any() else self.kept]
        return float(np.sum(ids == 0) / max(len(ids), 1))

    def with_effects(self, effects: Effects) -> Self:
        """A copy that carries `model.effects(text)`, for `shading="effect"`."""
        lengths = self.lengths[self.lengths > 0].tolist()
        levels = [(effects.sentences, effects.words)]
        if effects.word_errors is not None:
            levels.append((effects.sentence_errors or (), effects.word_errors))
        if effects.label not in self.label_names or any(
            len(sentences) != len(lengths) or [*map(len, words)] != lengths
            for sentences, words in levels
        ):
            raise HanError("These effects are of another text or checkpoint. Compute them again.")
        return replace(self, effects=effects, pending=None)

    def with_pending(self, method: str) -> Self:
        """A copy that is drawn unshaded, in the place of this method's effects."""
        if method not in METHODS.keys() - {ATTENTION}:
            raise HanError(f'Effects have no method "{method}".')
        return replace(self, effects=None, pending=method)

    def with_curves(self, curves: DeletionCurves) -> Self:
        """A copy that carries `model.deletion_curves(text, …)`, which its figures then draw."""
        lengths = {len(curves.removed), *map(len, curves.probabilities.values())}
        fits = len(lengths) == 1 and curves.removed[-1] <= self.kept.sum()
        fits &= all(a < b for a, b in pairwise(curves.removed))
        if not fits or curves.label not in self.label_names:
            raise HanError("These curves are of another text or checkpoint. Compute them again.")
        return replace(self, curves=curves)

    @cached_property
    def flat_effects(self) -> tuple[Floats, Floats]:
        """Of each sentence and each word; zero where struck, or where none were computed."""
        found = self.effects
        return self._flat(found.sentences, found.words) if found else self._flat(None, ())

    @cached_property
    def flat_errors(self) -> tuple[Floats, Floats] | None:
        """The effects' standard errors, likewise, if they have any."""
        found = self.effects
        return (
            self._flat(found.sentence_errors, found.word_errors)
            if found and found.word_errors
            else None
        )

    def _flat(
        self, of_sentences: Sequence[float] | None, of_words: Sequence[Sequence[float]]
    ) -> tuple[Floats, Floats]:
        sentences, words = np.zeros(len(self.sentence_ends)), np.zeros(len(self.ids))
        if of_sentences:
            sentences[self.lengths > 0] = of_sentences
            words[self.kept] = [value for row in of_words for value in row]
        return sentences, words
