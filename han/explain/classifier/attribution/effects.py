"""A method, chosen by name: its settings, its limit, and its values as `Effects`."""

from itertools import pairwise
from numbers import Integral

import numpy as np
from msgspec.structs import replace

from han.errors import HanError
from han.explain.classifier.attribution import gradients, leave_one_out, shapley
from han.explain.classifier.attribution.values import Question
from han.explain.classifier.variants import check_words
from han.explain.methods import METHODS
from han.explain.records import Effects, Floats
from han.network.documents import Documents, offsets
from han.network.network import Network

_MODULES = {"leave-one-out": leave_one_out, "gradients": gradients, "shapley": shapley}


def checked_samples(document: Documents, method: str, samples: int | None, seed: int = 0) -> int:
    """How many samples to take, or a refusal of wrong settings or of too much work."""
    if method not in tuple(_MODULES):
        raise HanError(f'Effects have no method "{method}". Choose from {", ".join(_MODULES)}.')
    if samples is None:
        samples = METHODS[method].samples or 1
    for name, value, least in (("samples", samples, 1), ("seed", seed, 0)):
        if not (isinstance(value, Integral) and value >= least):
            raise HanError(f"`{name}` is a whole number, {least} or more, not {value!r}.")
    if len(document):
        check_words(document.sentence_lengths)
        _MODULES[method].check(document.sentence_lengths.astype(np.int64), int(samples))
    return int(samples)


def effects(
    network: Network, document: Documents, method: str, label: str, question: Question
) -> Effects:
    samples = question.samples if METHODS[method].samples else None
    seed = int(question.seed) if method == "shapley" else None
    if not len(document):
        return Effects(label, (), (), method, samples, seed)
    found = _MODULES[method].attribute(network, document, question)

    def rows(words: Floats) -> tuple[tuple[float, ...], ...]:
        spans = pairwise(offsets(document.sentence_lengths))
        return tuple(tuple(words[first:last].tolist()) for first, last in spans)

    result = Effects(
        label, tuple(found.sentences.tolist()), rows(found.words), method, samples, seed
    )
    if found.errors is None:
        return result
    sentences, words = found.errors
    return replace(result, sentence_errors=tuple(sentences.tolist()), word_errors=rows(words))
