"""Clauses as vectors with no encoder: for other languages, and for a machine with no network."""

import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from han.explain.classifier import Classifier
from han.models.rating import PROBES
from han.report.themes import grammar
from han.text.unspaced import is_unspaced

_SPELLING_DIMENSIONS = 256
_STEM = 5  # letters
_MEANING = 1.0  # the weight of a word's embedding, beside 1 for its spelling
_OPINION = 0.4  # the weight of a word such as "awful"
_COMMON = 15_000  # the words whose embeddings give the mean
_USUAL = 0.01  # a word that is in this share of the clauses has half the weight of a rare one


class WordVectors:
    """A clause is the sum of its words, the rarer the weightier.

    A word is its embedding in the checkpoint, beside a random vector that its stem decides. So
    two clauses are alike if they share words, even unknown ones, or have words of like meaning.
    """

    def __init__(self, model: Classifier, uses: Counter[str], clauses: int) -> None:
        self._opinions = set(grammar.terms(" ".join(PROBES["bare_opinions"])))
        self._known = model.han.vocabulary.rows if model.is_han else {}
        self._embedding = model.han.embedding if model.is_han else np.zeros((1, 0), np.float32)
        self._mean = self._embedding[:_COMMON].mean(axis=0)
        self._uses, self._usual = uses, max(_USUAL * clauses, 20)
        self._vector = lru_cache(maxsize=50_000)(self._weighted)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.zeros((len(texts), _SPELLING_DIMENSIONS + len(self._mean)), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for term in grammar.terms(text):
                vector += self._vector(term)
        return unit(vectors)

    def _weighted(self, term: str) -> NDArray[np.float32]:
        dice = np.random.default_rng(zlib.crc32(term[:_STEM].encode(errors="replace")))
        spelling = unit(dice.standard_normal(_SPELLING_DIMENSIONS, np.float32))
        parts = term if is_unspaced(term) and term not in self._known else [term]
        rows = [self._known[part] for part in parts if part in self._known]
        meaning = unit((self._embedding[rows] - self._mean).sum(axis=0))
        weight = self._usual / (self._usual + self._uses[term])
        weight *= _OPINION if term in self._opinions else 1
        return np.concatenate([spelling, _MEANING * meaning]) * np.float32(weight)


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Of length 1 along the last axis. Zeros stay zeros."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)
