"""Asking a model that takes only texts: in batches, never twice, and with its answers checked."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import islice
from threading import Lock

import numpy as np
from cachetools import LRUCache

from han.errors import ModelError
from han.models.arrays import Floats
from han.models.passage import Passage
from han.models.protocol import Model, Reading, ReadVariants

_REMEMBERED = 50_000  # answers, each under its text's hash
_ROUNDING = 0.02


class Asker:
    def __init__(self, model: Model, batch_size: int) -> None:
        self.model, self.batch_size = model, batch_size
        self._answers: LRUCache[bytes, Floats] = LRUCache(_REMEMBERED)
        self._turn = Lock()  # a function need not be safe for threads

    def readings(self, passages: Sequence[Passage]) -> list[Reading]:
        return [Reading(p) for table in self._tables(map(Passage.wording, passages)) for p in table]

    def variants(self, passage: Passage) -> ReadVariants:
        return lambda kept: self._tables(map(passage.wording, kept))

    def _tables(self, texts: Iterator[str]) -> Iterator[Floats]:
        while batch := list(islice(texts, self.batch_size)):
            yield self._answer(batch)

    def _answer(self, texts: list[str]) -> Floats:
        """No model is shown an empty text. Its labels are all equally likely."""
        keys, count = list(map(_key, texts)), len(self.model.labels)
        with self._turn:
            known = {key: self._answers[key] for key in keys if key in self._answers}
            known[_key("")] = np.full(count, 1 / count)
            new = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
            if new:
                table = checked(self.model, self.model.predict_proba([*new.values()]), len(new))
                known.update(zip(new, table, strict=True))
                self._answers.update(known)
        return np.array([known[key] for key in keys])


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def checked(model: Model, answer: object, texts: int) -> Floats:
    """The answer as probabilities (texts, labels), or an error that says what it is instead."""
    try:
        table = np.array(answer.tolist() if hasattr(answer, "tolist") else answer, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise ModelError(
            f"{model.name} returned {answer!r:.60}, which is no table of numbers. "
            "It must return a row of probabilities for each text."
        ) from error
    if table.shape != (shape := (texts, len(model.labels))):
        raise ModelError(
            f"{model.name} returned the shape {table.shape}, not {shape}: "
            "a row for each text, with a probability for each label."
        )
    if not np.isfinite(table).all():
        raise ModelError(f"{model.name} returned NaN or infinity, where probabilities belong.")
    sums = table.sum(axis=1, keepdims=True)
    if (wrong := (table < -1e-6) | (table > 1 + 1e-6) | (np.abs(sums - 1) > _ROUNDING)).any():
        raise ModelError(
            f"{model.name} returned {table[wrong.any(axis=1)][0, :10].round(2).tolist()}, but "
            "probabilities lie from 0 to 1 and sum to 1. If these are logits, apply a softmax."
        )
    return np.asarray((table / sums).clip(0, 1))
