"""Shapley values over sentences and their words (the Owen value), estimated from random orders.

An order takes the sentences at random, and each one's words at random. The text is built up in
that order, and each word is credited with the gain in the score when it arrives. At any moment only
one sentence is incomplete, so only that one has to be read again.

Shapes: N orders, S sentences, T words.
"""

import numpy as np

from han.errors import TooMuchWorkError
from han.explain.methods.method import Method, Question, Values
from han.models.arrays import Floats, Integers

ORDERS = 32
MAX_STEPS = 10_000_000
_LEAST_STEPS = 20  # counted for each word of each order, so that the limit bounds memory too
_MASKS_AT_ONCE = 2_000_000  # variants times words


def attribute(question: Question) -> Values:
    lengths, count = question.lengths, question.samples or ORDERS
    owners = np.repeat(np.arange(len(lengths)), lengths)  # each word's sentence
    random = np.random.default_rng(question.seed)
    sentence_turns = random.random((count, len(lengths))).argsort(axis=1)[:, owners]  # (N, T)
    orders = (sentence_turns + random.random(sentence_turns.shape)).argsort(axis=1)  # (N, T)
    turns = orders.argsort(axis=1).astype(np.int16)  # (N, T), when each word arrives
    moments = np.arange(len(owners), dtype=np.int16)[:, None]
    parts = np.array_split(turns, min(count, 1 + turns.size * len(owners) // _MASKS_AT_ONCE))
    (baseline,) = question.score(np.zeros((1, len(owners)), dtype=bool))
    scores = [question.score(np.vstack(part[:, None] <= moments)) for part in parts]
    gains = np.diff(np.concatenate(scores).reshape(turns.shape), axis=1, prepend=baseline)
    words = np.take_along_axis(gains, turns, axis=1)  # (N, T)
    sentences = np.add.reduceat(words, np.cumsum(lengths) - lengths, axis=1)  # (N, S)
    errors = (_error(sentences), _error(words)) if count > 1 else None
    means = sentences.mean(axis=0), words.mean(axis=0)
    return Values(*means, float(baseline), errors, count, question.seed)


def _error(gains: Floats) -> Floats:
    """The standard error of the mean."""
    return np.asarray(gains.std(axis=0, ddof=1) / len(gains) ** 0.5)


def variants(lengths: Integers, samples: int) -> int:
    words = int(lengths.sum())
    steps = max((words * len(lengths) + int((lengths**2).sum())) // 2, _LEAST_STEPS * words)
    if samples * steps > MAX_STEPS:
        fewer = f", or ask for {MAX_STEPS // steps:,} orders or fewer" * (steps <= MAX_STEPS)
        raise TooMuchWorkError(
            f"Shapley values over {samples:,} orders are too much work for this text of "
            f"{words:,} words. Try a part of it{fewer}."
        )
    return 1 + samples * words


METHOD = Method(
    "Shapley",
    "What a word adds, averaged over random orders.",
    "It is an estimate, from broken sentences.",
    attribute,
    variants,
    ORDERS,
    "order",
)
