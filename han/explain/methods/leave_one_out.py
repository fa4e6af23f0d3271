"""Leave-one-out: the exact change in the score without each sentence or word."""

import numpy as np

from han.errors import TooMuchWorkError
from han.explain.methods.method import Method, Question, Values
from han.models.arrays import Integers

MAX_WORD_STEPS = 2_000_000  # the sum of squared sentence lengths
MAX_SENTENCE_STEPS = 10_000_000  # variants times sentences


def attribute(question: Question) -> Values:
    lengths, owners = question.lengths, question.owners
    # A sentence's only word has the sentence's own effect, so it needs no variant.
    words = np.flatnonzero(lengths[owners] > 1)
    without_sentences = owners != np.arange(-1, len(lengths))[:, None]  # the first lacks none
    without_words = np.arange(len(owners)) != words[:, None]
    scores = question.score(np.vstack([without_sentences, without_words]))
    of_sentences, of_words = np.split(scores[0] - scores[1:], [len(lengths)])
    of_all_words = of_sentences[owners]
    of_all_words[words] = of_words
    return Values(of_sentences, of_all_words)


def variants(lengths: Integers, _samples: int) -> int:
    count = len(lengths) + int(lengths[lengths > 1].sum())
    if (lengths**2).sum() > MAX_WORD_STEPS:
        raise TooMuchWorkError(
            f"This text's sentences are too long for effects (the longest has {lengths.max():,} "
            "words), because the work grows with the square of the length. Break them up."
        )
    if count * len(lengths) > MAX_SENTENCE_STEPS:
        raise TooMuchWorkError(
            f"This text has too many sentences for effects ({len(lengths):,}). Try a part of it."
        )
    return 1 + count


METHOD = Method(
    "Leave-one-out",
    "What is lost without this one word.",
    "It misses evidence that other words repeat.",
    attribute,
    variants,
)
