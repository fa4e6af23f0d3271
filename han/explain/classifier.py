"""Any model, and what it can be asked about a text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor

from han import labels
from han.errors import HanError
from han.explain import Explanation
from han.explain.deletion import deletion_curves, rankings_of
from han.explain.effects import as_effects, check_settings, check_words, planned
from han.explain.flip import flipping_words
from han.explain.methods import METHODS
from han.explain.methods.method import Question, Values
from han.explain.records import ATTENTION, LEAVE_ONE_OUT, Attribution, DeletionCurves, Effects, Flip
from han.models.arrays import Floats, Mask
from han.models.hierarchical.edits import Weights, attention_edits
from han.models.hierarchical.model import HAN
from han.models.hierarchical.module import TorchModule, padded
from han.models.hierarchical.trace import Trace
from han.models.passage import Passage, Spans, checked_spans, kept_words
from han.models.protocol import Reading
from han.models.rating import Rating, find_rating
from han.network.network import UNEDITED, Edits
from han.network.reader import CHUNK_WORDS
from han.progress import Progress
from han.text import Split


def _unheard(_share: float) -> None:
    """Progress that no one asked for."""


class Classifier:
    """Get one from `han.load`. Threads may share it."""

    def __init__(self, model: HAN) -> None:
        self.model, self.name, self.labels = model, model.name, model.labels
        self.hash = self.fingerprint = model.fingerprint
        self.label_names, self.tokenizer = model.label_names, model.tokenizer
        self.card: dict[str, Any] = model.card
        self.is_han, self.has_attention = isinstance(model, HAN), model.has_attention
        self.methods = tuple(
            name
            for name, method in METHODS.items()
            if isinstance(model, method.needs) and (name != ATTENTION or self.has_attention)
        )

    def __repr__(self) -> str:
        return f"<han model {self.name!r}, labels {self.labels}>"

    def label(self, spelling: object) -> str:
        """This model's label for 4, "4.0" or "4 stars"."""
        for label in self.labels:
            if labels.key(label) == labels.key(str(spelling)):
                return label
        raise HanError(
            f'{self.name} has no label "{spelling}". It knows {labels.listing(self.labels)}.'
        )

    @cached_property
    def rating(self) -> Rating | None:
        """What each label counts for, or None where the labels have no order."""
        return find_rating(self.label_names, self.readable_verdicts)

    # Verdicts

    def explain(
        self,
        text: str,
        *,
        without: Spans = (),
        sentence_weights: Weights | None = None,
        word_weights: Mapping[int, Weights] | None = None,
    ) -> Explanation:
        """The verdict and any attention, with the words inside `without` struck out.

        Given weights replace a HAN's own, for the sentences and words that it reads.
        """
        passage = self._passage(text, without)
        edits = self._edits(passage, sentence_weights, word_weights)
        (whole,) = self.model.readings([Passage(text, passage.split)])
        if passage.struck is None and edits is UNEDITED:
            return self._explanation(passage, whole)
        if not passage.kept.any():
            reading = whole._replace(probabilities=self._uniform, attention=(np.zeros(0),) * 2)
        else:
            (reading,) = self.model.readings([passage], edits)
        return self._explanation(passage, reading).replace(
            struck=frozenset(np.flatnonzero(~passage.kept).tolist()),
            edited=edits is not UNEDITED,
            before=self._by_label(whole.probabilities),
        )

    def explain_many(self, texts: Iterable[str]) -> list[Explanation]:
        return [result for chunk in self.chunks(texts) for result in self.explain_splits(*chunk)]

    def explain_splits(self, texts: Sequence[str], splits: Sequence[Split]) -> list[Explanation]:
        """`explain_many` for texts that this model's tokenizer has split already."""
        passages = list(map(Passage, texts, splits))
        readings = self.model.readings(passages) if passages else []
        return list(map(self._explanation, passages, readings))

    def predict(self, texts: Iterable[str]) -> list[str]:
        return [self.labels[best] for best in self.predict_proba(texts).argmax(axis=1)]

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """(texts, labels)"""
        tables = (self.han.read(self.han.encode(splits))[0] for _, splits in self.chunks(texts))
        return np.concatenate([np.empty((0, len(self.labels))), *tables])

    def readable_verdicts(self, texts: Sequence[str]) -> Floats:
        """The probabilities of those texts that are in the model's language."""
        readings = self.model.readings([self._passage(text, ()) for text in texts])
        return np.array([each.probabilities for each in readings if each.readable])

    def chunks(self, texts: Iterable[str]) -> Iterator[tuple[list[str], list[Split]]]:
        """The texts and their splits, as many at a time as are worth reading at once."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise HanError("Give a list of texts. For one text, use explain(text).")
        chunk, splits, words = list[str](), list[Split](), 0
        for number, text in enumerate(texts):
            try:
                split = self.tokenizer.split(text)
            except HanError as error:
                raise HanError(f"Text {number} (counting from 0): {error}") from error
            if chunk and words + len(split.words) > CHUNK_WORDS:
                yield chunk, splits
                chunk, splits, words = [], [], 0
            chunk.append(text)
            splits.append(split)
            words += len(split.words)
        if chunk:
            yield chunk, splits

    # Reasons. `progress` is given the share that is done, between small pieces of work.

    def effects(
        self,
        text: str,
        label: str | None = None,
        *,
        method: str = LEAVE_ONE_OUT,
        samples: int | None = None,
        seed: int = 0,
        without: Spans = (),
        progress: Progress | None = None,
    ) -> Effects:
        """How much each sentence and word adds to P(label), by default of the predicted label."""
        passage = self._passage(text, without)
        check_settings(samples, seed)
        samples, variants = planned(passage, method, samples)
        label = self._verdict(passage) if label is None else self.label(label)
        found, attribute = Values(np.zeros(0), np.zeros(0)), METHODS[method].attribute
        if attribute and passage.kept.any():
            weights, progress = self._only(label), progress or _unheard
            read = self._reader(passage, variants, progress)
            embed = partial(self.model.embed, passage)
            settings = passage.lengths, samples, int(seed), embed, weights, progress
            found = attribute(Question(lambda kept: read(kept) @ weights, *settings))
        return as_effects(found, passage, method, label)

    def check_limit(
        self, text: str, method: str, *, samples: int | None = None, without: Spans = ()
    ) -> None:
        """Raise the `TooMuchWorkError` that a method, or "flip", would. It only splits the text."""
        check_settings(samples, 0)
        if method != ATTENTION:
            method = LEAVE_ONE_OUT if method == "flip" else method
            planned(self._passage(text, without), method, samples)

    def flip(
        self, text: str, *, without: Spans = (), progress: Progress | None = None
    ) -> Flip | None:
        """A few words whose removal changes the verdict, or None if the search finds none."""
        passage = self._passage(text, without := checked_spans(without))
        planned(passage, LEAVE_ONE_OUT, None)
        if not passage.kept.any():
            return None
        words = flipping_words(self.model, passage, progress or _unheard)
        if words is None:
            return None
        spans = tuple(map(tuple, passage.spans[words].tolist()))
        after = self.explain(text, without=(*without, *spans))
        return Flip((*without, *spans), after.label, after.probabilities[after.label], spans)

    def deletion_curves(
        self,
        text: str,
        rankings: Iterable[str | Effects],
        label: str | None = None,
        *,
        without: Spans = (),
        progress: Progress | None = None,
    ) -> DeletionCurves:
        """P(label) as the top words of each ranking, "attention" or some `Effects`, are removed.

        The label is by default that of the effects, or else the predicted one.
        """
        result = self.explain(text, without=(without := checked_spans(without)))
        scores, label = rankings_of(result, rankings, None if label is None else self.label(label))
        read = partial(self.read_variants, text, without=without, progress=progress)
        weights = self._only(label)
        return deletion_curves(label, int(result.kept.sum()), scores, lambda m: read(m) @ weights)

    def read_variants(
        self, text: str, kept: Mask, *, without: Spans = (), progress: Progress | None = None
    ) -> Floats:
        """Probabilities (variants, labels). `kept` (variants, words) says which words stay."""
        passage, kept = self._passage(text, without), np.asarray(kept, dtype=bool)
        check_words(passage)
        if kept.shape[1:] != (words := len(passage.spans),):
            raise HanError(f"`kept` has the shape {kept.shape}, not (variants, {words}).")
        if not kept.size:
            return np.tile(self._uniform, (len(kept), 1))
        return self._reader(passage, len(kept), progress or _unheard)(kept)

    # Inside a HAN

    @property
    def han(self) -> HAN:
        return self.model

    @property
    def path(self) -> Path:
        return self.han.path

    def trace(
        self,
        text: str,
        *,
        without: Spans = (),
        sentence_weights: Weights | None = None,
        word_weights: Mapping[int, Weights] | None = None,
    ) -> Trace:
        """Every value behind `explain` with the same arguments."""
        passage = self._passage(text, without)
        return self.han.trace(passage, self._edits(passage, sentence_weights, word_weights))

    def torch_module(self) -> TorchModule:
        """A differentiable copy of the network, which takes `token_ids` and gives probabilities."""
        return TorchModule(self.han.network)

    def token_ids(self, *texts: str) -> tuple[Tensor, Tensor]:
        """Each word's id and its sentence's number, both (texts, tokens). -1 numbers padding."""
        if not texts:
            raise HanError("Give token_ids one text or more.")
        return padded(self.han.encode([self.tokenizer.split(text) for text in texts]))

    def _edits(
        self, passage: Passage, p_s: Weights | None, p_w: Mapping[int, Weights] | None
    ) -> Edits:
        edits = attention_edits(passage.lengths, p_s, p_w)
        if edits is not UNEDITED:
            self.han.require_attention()
        return edits

    def _passage(self, text: str, without: Spans) -> Passage:
        split = self.tokenizer.split(text)
        kept = kept_words(split, without, len(text))
        return Passage(text, split, None if kept.all() else ~kept)

    def _reader(self, passage: Passage, total: int, progress: Progress) -> Callable[[Mask], Floats]:
        """Reads variants, and reports them as a share of the `total` that are to come."""
        variants, done = self.model.variants(passage), 0

        def read(kept: Mask) -> Floats:
            nonlocal done
            tables = []
            for table in variants(kept):
                tables.append(table)
                progress((done := done + len(table)) / total)
            return np.concatenate(tables)

        return read

    def _verdict(self, passage: Passage) -> str:
        p = self.model.readings([passage])[0].probabilities if passage.kept.any() else self._uniform
        return self.labels[p.argmax()]

    def _only(self, label: str) -> Floats:
        return np.array([each == label for each in self.labels], dtype=float)

    @property
    def _uniform(self) -> Floats:
        return np.full(len(self.labels), 1 / len(self.labels))

    def _by_label(self, probabilities: Floats) -> dict[str, float]:
        return dict(zip(self.labels, probabilities.tolist(), strict=True))

    def _explanation(self, passage: Passage, reading: Reading) -> Explanation:
        attention = reading.attention if self.has_attention else None
        return Explanation(
            text=passage.text,
            probabilities=self._by_label(reading.probabilities),
            label_names=self.label_names,
            checkpoint=self.name,
            checkpoint_hash=self.hash,
            edges=passage.split.edges,
            sentence_ends=passage.split.ends,
            ids=reading.ids,
            attention=attention and Attribution(*passage.spread(*attention)),
            readable=reading.readable,
            read_as=reading.read_as,
        )
