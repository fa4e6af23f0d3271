"""Joins a checkpoint's tokenizer, vocabulary and network."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, pairwise, starmap
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from han.errors import HanError, ModelError
from han.models import autograd, checkpoint
from han.models.arrays import Attribution, Floats
from han.models.hierarchical.trace import Trace, traced
from han.models.hierarchical.variants import Variants
from han.models.passage import Passage
from han.models.protocol import Embedded, Reading, ReadVariants
from han.network.documents import Documents
from han.network.network import UNEDITED, Edits
from han.network.reader import Reader
from han.text import Split
from han.text.vocabulary import Lookup

_WORDS_AT_ONCE = 5_000  # about 30 ms of gradients, each way


class HAN:
    def __init__(self, name: str, path: Path) -> None:
        stored = checkpoint.read(path)
        self.name, self.path, self.fingerprint = name, path, checkpoint.content_hash(path)
        self.labels, self.label_names, self.card = tuple(stored.labels), stored.labels, stored.card
        self.has_attention = stored.pooling == "attention"
        self.tokenizer, self.vocabulary = stored.make_tokenizer(), stored.make_vocabulary()
        self._reader = Reader(stored.sizes, stored.pooling, stored.tensors)
        self.network = self._reader.network

    @property
    def embedding(self) -> Floats:
        """W_e (vocabulary, embedding), read-only."""
        rows: Floats = self.network.embedding.weight.numpy()
        rows.flags.writeable = False
        return rows

    def predict_proba(self, texts: Sequence[str]) -> Floats:
        return self.read(self.encode([self.tokenizer.split(text) for text in texts]))[0]

    def readings(self, passages: Sequence[Passage], edits: Edits = UNEDITED) -> list[Reading]:
        splits = [passage.split for passage in passages]
        lookups = list(map(self.vocabulary.read, splits))
        read = whole = _documents(splits, lookups)
        if any(passage.struck is not None for passage in passages):
            read, _ = whole.keep(np.concatenate([passage.kept for passage in passages]))
        probabilities, p_s, p_w = self.read(read, edits)
        places = (
            starmap(slice, pairwise(firsts.tolist()))
            for firsts in (read.first_words, read.first_sentences, whole.first_words)
        )
        return [
            Reading(p, Attribution(p_s[s], p_w[w]), whole.ids[every], found.readable, found.read_as)
            for p, found, w, s, every in zip(probabilities, lookups, *places, strict=True)
        ]

    def variants(self, passage: Passage) -> ReadVariants:
        variants = Variants(self.network, self.document(passage))
        return lambda kept: map(self._probabilities, variants.logits(kept))

    def embed(self, passage: Passage) -> Embedded:
        document = self.document(passage)

        def logits(vectors: Tensor) -> Tensor:
            copies = document.take(np.zeros(len(vectors), dtype=np.int64))
            rows = torch.arange(len(copies.ids))
            return self.network.read(vectors.flatten(0, 1), rows, copies).logits

        x = self.network.embedding(torch.from_numpy(document.ids)).numpy()
        at_once = max(1, _WORDS_AT_ONCE // len(x))
        return Embedded(x, np.arange(len(x)), partial(autograd.forward, logits), at_once)

    def trace(self, passage: Passage, edits: Edits) -> Trace:
        if self.network.pooling == "max":
            raise HanError(f"{self.name} pools by max, so it has no weighted sums to trace.")
        if not passage.kept.any():
            raise HanError("Every word is struck out, so there is nothing to trace.")
        found = traced(self.network, self.document(passage), edits)
        self._probabilities(torch.from_numpy(found.logits))
        return found

    def require_attention(self) -> None:
        if not self.has_attention:
            raise HanError(f"{self.name} pools by mean or max, so it has no attention to change.")

    def encode(self, splits: Sequence[Split]) -> Documents:
        return _documents(splits, map(self.vocabulary.read, splits))

    def document(self, passage: Passage) -> Documents:
        return self.encode([passage.split]).keep(passage.kept)[0]

    def read(self, documents: Documents, edits: Edits = UNEDITED) -> tuple[Floats, Floats, Floats]:
        """Probabilities (documents, labels), then every sentence's and every word's weight."""
        logits, p_s, p_w = self._reader.read(documents, edits)
        return self._probabilities(logits), p_s.double().numpy(), p_w.double().numpy()

    def _probabilities(self, logits: Tensor) -> Floats:
        probabilities: Floats = logits.double().softmax(dim=-1).numpy()
        if not np.isfinite(probabilities).all():
            raise ModelError(f"{self.name} has weights so large that they overflow. Retrain it.")
        return probabilities


def _documents(splits: Sequence[Split], lookups: Iterable[Lookup]) -> Documents:
    ids = chain.from_iterable(lookup.ids for lookup in lookups)
    lengths = [b - a for split in splits for a, b in pairwise([0, *split.ends])]
    return Documents(
        np.fromiter(ids, np.int32, sum(lengths)),
        np.array(lengths, dtype=np.int64),
        np.array([len(split.ends) for split in splits], dtype=np.int64),
    )
