"""Shapley values over sentences and their words (the Owen value), estimated from random orders.

An order takes the sentences at random, and each one's words at random. The text is built up in
that order, and each word is credited with the gain in the score when it arrives. At any moment only
one sentence is incomplete, so only that one has to be read again.

All its sentences must still pass through the upper GRU for every word, which is where a long text's
time goes. But a sentence that joins a crowd gains little. So in a text of many sentences, the late
ones arrive word by word in only a few orders. In the rest they arrive whole, and their gain is
shared out among their words as it was in those few.

Shapes: N orders, S sentences, T words.
"""

import numpy as np

from han.errors import TooMuchWorkError
from han.explain.methods.method import Method, Question, Score, Values
from han.models.arrays import Attribution, Floats, Integers

ORDERS = 32
MAX_STEPS = 10_000_000
_LEAST_STEPS = 20  # counted for each word of each order, so that the limit bounds memory too
_MANY, _EARLY, _FULL = 48, 24, 4  # sentences; sentences; orders
_MASKS_AT_ONCE = 2_000_000  # variants times words


def attribute(question: Question) -> Values:
    lengths, owners, count = question.lengths, question.owners, question.samples or ORDERS
    random = np.random.default_rng(question.seed)
    sentence_turns = random.random((count, len(lengths))).argsort(axis=1)  # (N, S)
    whole = np.zeros((count, len(owners)), dtype=bool)  # whether a word comes with its sentence
    if len(lengths) > _MANY and count > _FULL:
        sentence_turns[1] = len(lengths) - 1 - sentence_turns[0]  # so each is late in a full order
        whole[_FULL:] = sentence_turns[_FULL:, owners] >= _EARLY
    arrivals = sentence_turns[:, owners] + random.random(whole.shape) * ~whole  # (N, T)

    (baseline,) = question.score(np.zeros((1, len(owners)), dtype=bool))
    parts = np.array_split(arrivals, min(count, 1 + whole.size * len(owners) // _MASKS_AT_ONCE))
    words = np.vstack([_gains(question.score, part, baseline) for part in parts])  # (N, T)
    sentences = question.by_sentence(words)  # (N, S)
    if whole.any():
        even, late = (sentences / lengths)[:, owners], sentence_turns[:, owners] >= _EARLY
        words = np.where(whole, even + (words - even).mean(axis=0, where=late & ~whole), words)
    question.progress(1.0)
    errors = Attribution(_error(sentences), _error(words)) if count > 1 else None
    means = sentences.mean(axis=0), words.mean(axis=0)
    return Values(*means, float(baseline), errors, count, question.seed)


def _gains(score: Score, arrivals: Floats, baseline: float) -> Floats:
    """(N, T) -> (N, T). Words that arrive together share their gain."""
    orders = [np.unique(row, return_inverse=True, return_counts=True) for row in arrivals]
    kept = [row <= moments[:, None] for row, (moments, _, _) in zip(arrivals, orders, strict=True)]
    scores = np.split(score(np.vstack(kept)), np.cumsum([*map(len, kept)])[:-1])
    return np.array(
        [
            (np.diff(each, prepend=baseline) / together)[turns]
            for each, (_, turns, together) in zip(scores, orders, strict=True)
        ]
    )


def _error(gains: Floats) -> Floats:
    """The standard error of the mean."""
    return np.asarray(gains.std(axis=0, ddof=1) / len(gains) ** 0.5)


def variants(lengths: Integers, samples: int) -> int:
    words = int(lengths.sum())
    upper = words if len(lengths) <= _MANY else (words + 3 * len(lengths)) // 4  # about, an order
    steps = max((upper * len(lengths) + int((lengths**2).sum())) // 2, _LEAST_STEPS * words)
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
