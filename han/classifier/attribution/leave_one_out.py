"""Leave-one-out: the exact change in a label's probability without each sentence or word.

Leaving a word out changes one sentence, so the variants of a document share all the others,
and the word level reads those once for many variants.
"""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from han.errors import HanError
from han.model.documents import Documents, Integers, bounded_runs, offsets, ranges
from han.model.network import Edits
from han.model.reader import Reader
from han.progress import Progress

MAX_WORDS = 5_000
MAX_WORD_STEPS = 2_000_000  # the sum of squared sentence lengths
MAX_SENTENCE_STEPS = 10_000_000  # variants times sentences
_STEPS_AT_ONCE = 100_000


def check_affordable(lengths: Integers) -> None:
    """Refuse at once a text, given by its sentence lengths, that would take minutes."""
    words, lengths = int(lengths.sum()), lengths.astype(np.int64)
    if words > MAX_WORDS:
        raise HanError(
            f"Effects are computed for up to {MAX_WORDS:,} words, punctuation included, "
            f"and this text has {words:,}. Try a part of it."
        )
    if (lengths**2).sum() > MAX_WORD_STEPS:
        raise HanError(
            f"This text's sentences are too long for effects (the longest has {lengths.max():,} "
            "words), because the work grows with the square of the length. Break them up."
        )
    if (len(lengths) + lengths[lengths > 1].sum()) * len(lengths) > MAX_SENTENCE_STEPS:
        raise HanError(
            f"This text has too many sentences for effects ({len(lengths):,}). Try a part of it."
        )


@torch.inference_mode()
def leave_one_out(
    reader: Reader, document: Documents, target: int | None, progress: Progress | None = None
) -> tuple[int, NDArray[np.float64], NDArray[np.float64]]:
    """The class (the predicted one for None), then each sentence's and each word's effect on it."""
    ids, lengths = document.ids, document.sentence_lengths.astype(np.int64)
    check_affordable(lengths)
    count, starts = len(lengths), offsets(lengths)
    owners = np.repeat(np.arange(count), lengths)

    def probabilities(variants: Integers, ids: Integers, lengths: Integers) -> NDArray[np.float64]:
        """(variants, their sentences) as rows of these sentences -> (variants, classes)."""
        documents = Documents(ids, lengths, np.full(len(variants), variants.shape[1]))
        logits: Tensor = reader.network(documents, Edits(sentence_rows=variants.ravel())).logits
        return logits.double().softmax(dim=1).numpy()

    whole = probabilities(np.arange(count)[None], ids, lengths)[0]
    target = int(whole.argmax()) if target is None else target

    # A sentence's only word has the sentence's own effect, so it needs no variant.
    movable = np.flatnonzero(lengths[owners] > 1)
    costs = np.concatenate([np.full(count, count), count + lengths[owners[movable]]])

    def in_runs(first: int, last: int) -> Iterator[slice]:
        for run in bounded_runs(costs[first:last], _STEPS_AT_ONCE):
            yield run
            if progress:
                progress(float(costs[: first + run.stop].sum() / costs.sum()))

    no_sentence = np.full(count, 1 / len(whole))  # an empty document is uniform
    for run in in_runs(0, count):
        if count > 1:
            others, left_out = np.arange(count - 1), np.arange(count)[run, None]
            no_sentence[run] = probabilities(others + (others >= left_out), ids, lengths)[:, target]

    no_word = no_sentence[owners]
    for run in in_runs(count, len(costs)):
        words = movable[run]
        changed = owners[words]
        places = ranges(starts[changed], lengths[changed] - 1)
        places += places >= np.repeat(words, lengths[changed] - 1)
        variants = np.tile(np.arange(count), (len(words), 1))
        variants[np.arange(len(words)), changed] = count + np.arange(len(words))
        sentences = np.append(ids, ids[places]), np.append(lengths, lengths[changed] - 1)
        no_word[words] = probabilities(variants, *sentences)[:, target]
    return target, whole[target] - no_sentence, whole[target] - no_word
