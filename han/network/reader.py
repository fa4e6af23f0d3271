"""Running a finished network over any amount of text, in batches bounded by words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from han.network.documents import Documents, Integers, bounded_runs, distinct_ids, offsets, ranges
from han.network.network import UNEDITED, Edits, Network
from han.network.sizes import Sizes
from han.network.workers import run_in_parallel

BATCH_WORDS = 10_000  # larger batches overflow the cache; smaller ones pay more overhead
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

    @torch.inference_mode()
    def read(self, documents: Documents, edits: Edits = UNEDITED) -> Verdicts:
        network = self.network
        if len(documents.ids) <= BATCH_WORDS:
            reading = network(documents, edits)
            return Verdicts(reading.logits, reading.sentence_weights, reading.word_weights)
        words, sentences = documents.sentence_lengths, documents.document_lengths
        empty = network.output.bias.new_empty  # of the network's type, not torch's default
        s, p_w = empty(len(words), 2 * network.sizes.word_hidden), empty(len(documents.ids))
        logits, p_s = empty(len(documents), network.sizes.classes), empty(len(words))

        @torch.inference_mode()
        def read_words(batch: tuple[Integers, Integers]) -> None:
            chosen, items = batch
            distinct, rows = map(torch.from_numpy, distinct_ids(documents.ids[items]))
            x, given = network.embedding(distinct), _part(edits.word_weights, items)
            found = network.read_words(x, rows, words[chosen], given)
            s[chosen], p_w[items] = found.vectors, found.weights

        @torch.inference_mode()
        def read_sentences(batch: tuple[Integers, Integers]) -> None:
            chosen, items = batch
            rows, given = torch.arange(len(items)), _part(edits.sentence_weights, items)
            found, logits[chosen] = network.read_sentences(s[items], rows, sentences[chosen], given)
            p_s[items] = found.weights

        run_in_parallel(read_words, _by_length(words, BATCH_WORDS))
        run_in_parallel(read_sentences, _by_length(sentences, BATCH_WORDS // 3))
        return Verdicts(logits, p_s, p_w)


def _part(weights: Tensor | None, items: Integers) -> Tensor | None:
    return None if weights is None else weights[items]


def _by_length(lengths: Integers, limit: int) -> Iterator[tuple[Integers, Integers]]:
    """Batches of sequences, with their items. The GRU takes as many steps as the longest has."""
    order, starts = np.argsort(-lengths.astype(np.int64), kind="stable"), offsets(lengths)
    for run in bounded_runs(lengths[order], limit):
        yield order[run], ranges(starts[order[run]], lengths[order[run]])
