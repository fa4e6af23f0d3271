"""Shapley values over sentences and their words (the Owen value), estimated from random orders.

An order takes the sentences at random, and each one's words at random. The text is built up in
that order, and each word is credited with the gain in P(label) when it arrives. At any moment only
one sentence is incomplete, so only that one has to be read again.

Shapes: N orders, S sentences, T words.
"""

import numpy as np

from han.errors import TooMuchWorkError
from han.explain.classifier.attribution.values import Question, Values
from han.explain.classifier.variants import Mask, Variants, softmax
from han.explain.records import Floats
from han.network.documents import Documents, Integers
from han.network.network import Network

MAX_STEPS = 10_000_000
_LEAST_STEPS = 20  # counted for each word of each order, so that the limit bounds memory too


def check(lengths: Integers, samples: int) -> None:
    words = int(lengths.sum())
    steps = max((words * len(lengths) + int((lengths**2).sum())) // 2, _LEAST_STEPS * words)
    if samples * steps > MAX_STEPS:
        fewer = f", or ask for {MAX_STEPS // steps:,} orders or fewer" * (steps <= MAX_STEPS)
        raise TooMuchWorkError(
            f"Shapley values over {samples:,} orders are too much work for this text of "
            f"{words:,} words. Try a part of it{fewer}."
        )


def attribute(network: Network, document: Documents, question: Question) -> Values:
    variants, random = Variants(network, document), np.random.default_rng(question.seed)
    lengths, owners, count = variants.lengths, variants.owners, question.samples
    sentence_turns = random.random((count, len(lengths))).argsort(axis=1)[:, owners]  # (N, T)
    orders = (sentence_turns + random.random(sentence_turns.shape)).argsort(axis=1)  # (N, T)
    turns = orders.argsort(axis=1).astype(np.int16)  # (N, T), when each word arrives

    def kept(piece: slice) -> Mask:
        order, turn = np.divmod(np.arange(piece.start, piece.stop), len(owners))
        return turns[order] <= turn[:, None].astype(np.int16)

    steps = np.take_along_axis(sentence_turns + 1 + lengths[owners] // 2, orders, axis=1)
    pieces = variants.read(kept, steps.ravel(), question.progress)
    p = np.concatenate([softmax(logits)[:, question.target] for logits in pieces])
    gains = np.diff(p.reshape(turns.shape), axis=1, prepend=1 / network.sizes.classes)
    words = np.take_along_axis(gains, turns, axis=1)  # (N, T)
    sentences = np.add.reduceat(words, variants.starts, axis=1)  # (N, S)
    errors = (_error(sentences), _error(words)) if count > 1 else None
    return Values(sentences.mean(axis=0), words.mean(axis=0), errors)


def _error(gains: Floats) -> Floats:
    """The standard error of the mean."""
    return np.asarray(gains.std(axis=0, ddof=1) / len(gains) ** 0.5)
