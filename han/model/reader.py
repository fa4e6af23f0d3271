"""Running a finished network over any amount of text, in batches bounded by words."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from han.model.documents import Documents, Integers, bounded_runs
from han.model.network import UNEDITED, Edits, Network
from han.model.sizes import Sizes

BATCH_WORDS = 16_000  # more would leave the processor's cache, and fewer repeat the loop's costs
CHUNK_WORDS = 150_000  # how much text callers should gather for one `read`
_WORKERS = 4  # batches read at once; more would mostly wait for the interpreter's lock


class Verdicts(NamedTuple):
    logits: Tensor  # (documents, classes)
    sentence_weights: Tensor  # (sentences,) p_s
    word_weights: Tensor  # (words,) p_w


class Reader:
    """Holds no state between calls, so threads can share one."""

    def __init__(self, sizes: Sizes, pooling: str, tensors: Mapping[str, NDArray[Any]]) -> None:
        with torch.random.fork_rng(devices=[]):  # loading must not move the caller's seed
            network = Network(sizes, pooling)
        network.load_state_dict({name: torch.tensor(value) for name, value in tensors.items()})
        self.network = network.eval().requires_grad_(False)
        network.word.gru.freeze()
        network.sentence.gru.freeze()

    def read(self, documents: Documents, edits: Edits = UNEDITED) -> Verdicts:
        if len(documents.ids) <= BATCH_WORDS or len(documents) == 1:
            return self._batch(documents, edits)
        logits = torch.empty(len(documents), self.network.sizes.classes)
        p_s, p_w = torch.empty(len(documents.sentence_lengths)), torch.empty(len(documents.ids))

        @torch.inference_mode()
        def fill(rows: Integers) -> None:
            sentences, words = documents.places(rows)
            batch = documents.take(rows), _part(edits, words, sentences)
            logits[rows], p_s[sentences], p_w[words] = self._batch(*batch)

        # The GRU takes as many steps as a batch's longest sentence, so like goes with like.
        longest = np.maximum.reduceat(documents.sentence_lengths, documents.first_sentences[:-1])
        order = np.argsort(-longest.astype(np.int64), kind="stable")
        runs = bounded_runs(documents.word_counts[order], BATCH_WORDS)
        _side_by_side(fill, (order[run] for run in runs))
        return Verdicts(logits, p_s, p_w)

    @torch.inference_mode()
    def _batch(self, documents: Documents, edits: Edits) -> Verdicts:
        reading = self.network(documents, edits)
        return Verdicts(reading.logits, reading.sentence_weights, reading.word_weights)


def _part(edits: Edits, words: Integers, sentences: Integers) -> Edits:
    p_w, p_s = edits.word_weights, edits.sentence_weights
    return Edits(None if p_w is None else p_w[words], None if p_s is None else p_s[sentences])


def _side_by_side(work: Callable[[Integers], None], batches: Iterable[Integers]) -> None:
    """Share torch's threads out among batches, for a GRU's steps are too small to share."""
    threads = torch.get_num_threads()
    if (workers := min(threads, _WORKERS)) == 1:
        for rows in batches:
            work(rows)
        return

    def take_a_share() -> None:
        torch.get_num_threads()  # a thread's first call resets its count
        torch.set_num_threads(threads // workers)

    try:
        with ThreadPoolExecutor(workers, initializer=take_a_share) as pool:
            list(pool.map(work, batches))
    finally:
        torch.set_num_threads(threads)  # new threads start with the count that was set last
