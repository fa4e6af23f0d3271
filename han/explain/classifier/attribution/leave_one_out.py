"""Leave-one-out: the exact change in a label's probability without each sentence or word."""

import numpy as np

from han.errors import TooMuchWorkError
from han.explain.classifier.attribution.values import Question, Values
from han.explain.classifier.variants import Mask, Variants, softmax
from han.network.documents import Documents, Integers
from han.network.network import Network

MAX_WORD_STEPS = 2_000_000  # the sum of squared sentence lengths
MAX_SENTENCE_STEPS = 10_000_000  # variants times sentences


def check(lengths: Integers, _samples: int = 0) -> None:
    if (lengths**2).sum() > MAX_WORD_STEPS:
        raise TooMuchWorkError(
            f"This text's sentences are too long for effects (the longest has {lengths.max():,} "
            "words), because the work grows with the square of the length. Break them up."
        )
    if (len(lengths) + lengths[lengths > 1].sum()) * len(lengths) > MAX_SENTENCE_STEPS:
        raise TooMuchWorkError(
            f"This text has too many sentences for effects ({len(lengths):,}). Try a part of it."
        )


def attribute(network: Network, document: Documents, question: Question) -> Values:
    variants = Variants(network, document)
    lengths, owners, every = variants.lengths, variants.owners, np.arange(len(variants.ids))

    # Each variant lacks one range of words: none, then each sentence, then each word.
    # A sentence's only word has the sentence's own effect, so it needs no variant.
    words = np.flatnonzero(lengths[owners] > 1)
    starts = np.concatenate([[0], variants.starts, words])
    ends = np.concatenate([[0], variants.starts + lengths, words + 1])
    steps = len(lengths) + np.concatenate([[0], 0 * lengths, lengths[owners[words]]])

    def kept(piece: slice) -> Mask:
        return (every < starts[piece, None]) | (every >= ends[piece, None])

    pieces = variants.read(kept, steps, question.progress)
    p = np.concatenate([softmax(logits)[:, question.target] for logits in pieces])
    of_sentences, of_words = np.split(p[0] - p[1:], [len(lengths)])
    of_all_words = of_sentences[owners]
    of_all_words[words] = of_words
    return Values(of_sentences, of_all_words)
