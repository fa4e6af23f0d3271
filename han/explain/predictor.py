"""Any model, and its verdicts."""

import hashlib
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import numpy as np

from han import labels
from han.errors import HanError
from han.explain import Explanation
from han.explain.methods import METHODS
from han.explain.records import ATTENTION, Score, Skipped
from han.models.arrays import Attribution, Floats
from han.models.asker import Asker
from han.models.hierarchical.edits import Weights, attention_edits
from han.models.hierarchical.model import HAN
from han.models.passage import Passage, Spans, kept_words
from han.models.protocol import Model, Reading, Reads, Varies, Windowed
from han.models.rating import Rating, find_rating, given_rating, numbers_of
from han.network.network import UNEDITED, Edits
from han.network.reader import CHUNK_WORDS
from han.text import Split, Tokenizer

_WORDS_A_TEXT = 100  # to turn a batch of texts into a chunk of words


class Predictor:
    """The part of a `Classifier` that reads each text once."""

    def __init__(self, model: Model, budget: int = sys.maxsize, batch_size: int = 32) -> None:
        for name, value in (("budget", budget), ("batch_size", batch_size)):
            if not (isinstance(value, Integral) and value > 0):
                raise HanError(f"`{name}` is a whole number, 1 or more, not {value!r}.")
        self.model, self.name, self.labels, self.budget = model, model.name, model.labels, budget
        self.hash = self.fingerprint = model.fingerprint
        own = model if isinstance(model, HAN) else None
        self.is_han, self.tokenizer = bool(own), own.tokenizer if own else Tokenizer()
        self.label_names = own.label_names if own else labels.display_names(model.labels, "")
        self.card: dict[str, Any] = own.card if own else {}
        self.has_attention: bool = getattr(model, "has_attention", False)
        self.methods = tuple(
            name
            for name, method in METHODS.items()
            if isinstance(model, method.needs) and (name != ATTENTION or self.has_attention)
        )
        asker = Asker(model, batch_size)
        self.varies: Varies = model if isinstance(model, Varies) else asker
        self._reads: Reads = model if isinstance(model, Reads) else asker
        self._window = model.window if isinstance(model, Windowed) else None
        self._chunk_words = CHUNK_WORDS if own else _WORDS_A_TEXT * batch_size

    def copy(self, name: str, order: Iterable[object] | None = None) -> Self:
        """The same model under this name, and with its labels in this order, the worst first."""
        other = copy(self)
        other.name = name
        if order is not None:
            other.rating = given_rating(self.label_names, [*map(self.label, order)])
            other._label_values = self._by_label(other.rating.values)
            ordered = f"{self.hash} {other._label_values}".encode()
            other.hash = other.fingerprint = hashlib.sha256(ordered).hexdigest()
        return other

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
        return find_rating(self.label_names, self.readable_verdicts, trust_stars=not self.is_han)

    @property
    def order_advice(self) -> str | None:
        """A request for the order of labels that are mere numbers, where it was not found."""
        if self.is_han or self.rating or numbers_of(self.labels) is None:
            return None
        return (
            f"The labels of {self.name} show no order, so its rating is the verdict's probability. "
            f"If they have one, add #order={','.join(self.labels)} to its -c, the worst first, "
            "or give order= in Python."
        )

    @property
    def han(self) -> HAN:
        if not isinstance(self.model, HAN):
            raise HanError(f"That looks inside a han checkpoint, and {self.name} is not one.")
        return self.model

    @property
    def path(self) -> Path:
        return self.han.path

    def explain(
        self,
        text: str,
        *,
        without: Spans = (),
        verbatim: bool = False,
        sentence_weights: Weights | None = None,
        word_weights: Mapping[int, Weights] | None = None,
    ) -> Explanation:
        """The verdict, and any attention. Given weights replace a HAN's own."""
        passage = self._passage(text, without, verbatim)
        edits = self._edits(passage, sentence_weights, word_weights)
        (whole,) = self._reads.readings([replace(passage, struck=None)])
        if passage.struck is None and edits is UNEDITED:
            return self._explanation(passage, whole)
        if not passage.kept.any():
            even = np.full(len(self.labels), 1 / len(self.labels))
            nothing = Attribution(np.zeros(0), np.zeros(0))
            reading = whole._replace(probabilities=even, attention=nothing)
        elif edits is UNEDITED:
            (reading,) = self._reads.readings([passage])
        else:
            (reading,) = self.han.readings([passage], edits)
        struck = [] if passage.struck is None else np.flatnonzero(passage.struck).tolist()
        return self._explanation(passage, reading).replace(
            struck=frozenset(struck),
            edited=edits is not UNEDITED,
            before=self._by_label(whole.probabilities),
        )

    def explain_many(self, texts: Iterable[str], *, verbatim: bool = False) -> list[Explanation]:
        chunks = self.chunks(texts, verbatim)
        return [result for chunk in chunks for result in self.explain_splits(*chunk)]

    def explain_splits(self, texts: Sequence[str], splits: Sequence[Split]) -> list[Explanation]:
        """`explain_many` for texts that this model's tokenizer has split already."""
        return list(map(self._explanation, *self._read(texts, splits)))

    def predict(self, texts: Iterable[str], *, verbatim: bool = False) -> list[str]:
        table = self.predict_proba(texts, verbatim=verbatim)
        return [self.labels[best] for best in table.argmax(axis=1)]

    def predict_proba(self, texts: Iterable[str], *, verbatim: bool = False) -> Floats:
        """(texts, labels)"""
        chunks = (self._read(*chunk)[1] for chunk in self.chunks(texts, verbatim))
        tables = (np.array([each.probabilities for each in chunk]) for chunk in chunks)
        return np.concatenate([np.empty((0, len(self.labels))), *tables])

    def readable_verdicts(self, texts: Sequence[str]) -> Floats:
        """The probabilities of those texts that are in the model's language."""
        readings = self._reads.readings([self._passage(text) for text in texts])
        return np.array([each.probabilities for each in readings if each.readable])

    def chunks(
        self, texts: Iterable[str], verbatim: bool = False
    ) -> Iterator[tuple[list[str], list[Split]]]:
        """The texts and their splits, as many at a time as are worth reading at once."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise HanError("Give a list of texts. For one text, use explain(text).")
        chunk, splits, words = list[str](), list[Split](), 0
        for number, text in enumerate(texts):
            try:
                split = self.tokenizer.split(text, verbatim)
            except HanError as error:
                raise HanError(f"Text {number} (counting from 0): {error}") from error
            if chunk and words + len(split.words) > self._chunk_words:
                yield chunk, splits
                chunk, splits, words = [], [], 0
            chunk.append(text)
            splits.append(split)
            words += len(split.words)
        if chunk:
            yield chunk, splits

    def _edits(
        self, passage: Passage, p_s: Weights | None, p_w: Mapping[int, Weights] | None
    ) -> Edits:
        edits = attention_edits(passage.lengths, p_s, p_w)
        if edits is not UNEDITED:
            self.han.require_attention()
        return edits

    def _passage(self, text: str, without: Spans = (), verbatim: bool = False) -> Passage:
        split = self.tokenizer.split(text, verbatim)
        kept = kept_words(split, without, len(text))
        return self._windowed(Passage(text, split, None if kept.all() else ~kept))

    def _windowed(self, passage: Passage) -> Passage:
        return passage.within(self._window) if self._window else passage

    def _read(
        self, texts: Sequence[str], splits: Sequence[Split]
    ) -> tuple[list[Passage], list[Reading]]:
        passages = [self._windowed(Passage(*pair)) for pair in zip(texts, splits, strict=True)]
        return passages, self._reads.readings(passages) if passages else []

    @cached_property
    def _label_values(self) -> dict[str, float] | None:
        return self._by_label(self.rating.values) if self.rating else None

    def _by_label(self, probabilities: Floats) -> dict[str, float]:
        return dict(zip(self.labels, probabilities.tolist(), strict=True))

    def _explanation(self, passage: Passage, reading: Reading) -> Explanation:
        attention = reading.attention if self.has_attention else None
        method, review = getattr(self.model, "attention_method", None), passage.split.review
        return Explanation(
            text=passage.text,
            probabilities=self._by_label(reading.probabilities),
            label_names=self.label_names,
            checkpoint=self.name,
            checkpoint_hash=self.hash,
            edges=passage.split.edges,
            sentence_ends=passage.split.ends,
            ids=reading.ids,
            attention=attention and passage.spread(attention),
            readable=reading.readable,
            read_as=reading.read_as,
            label_values=self._label_values and dict(self._label_values),
            has_sentence_weights=method is None,
            attention_method=attention and method,
            skipped=tuple(Skipped(*part) for part in passage.split.skipped),
            printed_score=review.score and Score(*review.score),
            reviews=review.several,
            cut_at=passage.cut_at,
        )
