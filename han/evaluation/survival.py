"""How often the verdict survives when the attention is replaced, at both levels at once.

Uniform attention is Wiegreffe and Pinter's (2019) baseline, here without retraining. Shuffled
attention is Jain and Wallace's (2019) test: the same weights, moved within their own sequence.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from torch import Tensor

from han.errors import HanError
from han.explain.classifier import Classifier
from han.models.arrays import Floats
from han.network.documents import Integers
from han.network.network import Edits

SHUFFLES = 5  # for each review


def survival(model: Classifier, texts: Iterable[str]) -> dict[str, Any]:
    """{"count": reviews, "uniform": the share that keep their label, "shuffled": likewise}."""
    model.han.require_attention()
    random, count, uniform, shuffled = np.random.default_rng(0), 0, 0, 0
    for _, splits in model.chunks(texts):
        documents = model.han.encode(splits)
        words, sentences = documents.sentence_lengths, documents.document_lengths
        probabilities, p_s, p_w = model.han.read(documents)
        trials = [Edits(_uniform(words), _uniform(sentences))] + [
            Edits(_shuffled(p_w, words, random), _shuffled(p_s, sentences, random))
            for _ in range(SHUFFLES)
        ]
        labels = np.array([model.han.read(documents, edits)[0].argmax(axis=1) for edits in trials])
        held = (labels == probabilities.argmax(axis=1)).sum(axis=1).tolist()
        count, uniform, shuffled = count + len(splits), uniform + held[0], shuffled + sum(held[1:])
    if not count:
        raise HanError("There are no reviews to change the attention of.")
    return {"count": count, "uniform": uniform / count, "shuffled": shuffled / (SHUFFLES * count)}


def _uniform(lengths: Integers) -> Tensor:
    return torch.from_numpy(np.repeat(1 / lengths, lengths)).float()


def _shuffled(weights: Floats, lengths: Integers, random: np.random.Generator) -> Tensor:
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return torch.from_numpy(weights[np.lexsort((random.random(len(owners)), owners))]).float()
