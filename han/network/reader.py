"""Running a finished network over any amount of text, in batches bounded by words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from han.network.documents import Documents, Integers, bounded_runs
from han.network.network import UNEDITED, Edits, Network
from han.network.sizes import Sizes
from han.network.workers import run_in_parallel

BATCH_WORDS = 16_000  # larger batches overflow the cache; smaller ones pay more overhead
CHUNK_WORDS = 150_000  # how much text callers should gather for one `read`


class Verdicts(NamedTuple):
    logits: Tensor  # (documents, classes)
    sentence_weights: Tensor  # (sentences,) p_s
    word_weights: Tensor  # (words,) p_w


class Reader:
    """Holds no state between calls, so threads can share one."""

    def __init__(self, sizes: Sizes, pooling: str, tensors: Mapping[str, NDArray[Any]]) -> None:
        with torch.random.fork_rng(devices=[]):  # loading must not move the caller's seed
            network = Network(sizes, pooling).float()
        network.load_state_dict({name: torch.tensor(value) for name, value in tensors.items()})
        self.network = network.eval().requires_grad_(False)
        network.word.gru.freeze()
        network.sentence.gru.freeze()

    def read(self, documents: Documents, edits: Edits = UNEDITED) -> Verdicts:
        if len(documents.ids) <= BATCH_WORDS or len(documents) == 1:
            return self._batch(documents, edits)
        empty = self.network.output.bias.new_empty  # of the network's type, not torch's default
        logits = empty(len(documents), self.network.sizes.classes)
        p_s, p_w = empty(len(documents.sentence_lengths)), empty(len(documents.ids))

        @torch.inference_mode()
        def fill(rows: Integers) -> None:
            sentences, words = documents.places(rows)
            batch = documents.take(rows), _part(edits, words, sentences)
            logits[rows], p_s[sentences], p_w[words] = self._batch(*batch)

        # The GRU takes as many steps as a batch's longest sentence, so sort by that.
        longest = np.maximum.reduceat(documents.sentence_lengths, documents.first_sentences[:-1])
        order = np.argsort(-longest.astype(np.int64), kind="stable")
        runs = bounded_runs(documents.word_counts[order], BATCH_WORDS)
        run_in_parallel(fill, (order[run] for run in runs))
        return Verdicts(logits, p_s, p_w)

    @torch.inference_mode()
    def _batch(self, documents: Documents, edits: Edits) -> Verdicts:
        reading = self.network(documents, edits)
        return Verdicts(reading.logits, reading.sentence_weights, reading.word_weights)


def _part(edits: Edits, words: Integers, sentences: Integers) -> Edits:
    p_w, p_s = edits.word_weights, edits.sentence_weights
    return Edits(None if p_w is None else p_w[words], None if p_s is None else p_s[sentences])
