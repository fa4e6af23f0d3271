"""How near in meaning words are, by the checkpoint's embedding and by their spelling."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from han.classifier import Classifier
from han.explanation.records import Floats, Integers
from han.text.unspaced import is_unspaced

_COMMON = 15_000  # the words whose embeddings set the scale
_EVENING = 0.35  # 0.5 would make the strongest half of the directions equal
_NEAR = 0.4  # the cosine from which two words begin to be synonyms
_OF_A_PAIR = 0.3  # its say in its own meaning: 裤子 (trousers) and 孩子 (child) share a character
_ENDINGS = ("e", "y", "ed", "ied", "ing", "er", "ment", "ion", "age")


class Meanings:
    """The embedding, evened out: a few directions, such as good against bad and rare against
    common, would otherwise decide every likeness."""

    def __init__(self, model: Classifier, spellings: list[list[str]]) -> None:
        self._rows, self._table = model.vocabulary.rows, model.embedding
        common = self._table[:_COMMON].astype(np.float64)
        self._mean = common.mean(axis=0)
        variances, axes = np.linalg.eigh((common - self._mean).T @ (common - self._mean))
        evening = axes / np.maximum(variances, np.median(variances) + 1e-9) ** _EVENING
        vectors = np.array(list(map(self._vector, spellings))).reshape(-1, len(evening))
        self.vectors = _unit(vectors @ evening)  # (entries, embedding)
        self._own = np.array([_OF_A_PAIR if self._is_pair(each[0]) else 1 for each in spellings])

    def likeness(
        self, entries: list[int], bags: Sequence[Integers], says: Floats, usual: Floats
    ) -> Floats:
        """Of every pair of entries, in standard deviations: one threshold serves every checkpoint.

        An entry's meaning is the sum of its bag, the words of its clauses, which tell a delivery's
        "driver" from a printer's. Each word has its say, and is taken from the `usual` mean.
        """
        known = self.vectors.any(axis=1, keepdims=True)
        words = _unit(self.vectors - known * np.average(self.vectors, axis=0, weights=usual))
        sums = [
            (says[bag] * np.where(bag == entry, self._own[entry], 1)) @ words[bag]
            for entry, bag in zip(entries, bags, strict=True)
        ]
        vectors = _unit(np.array(sums))
        known = vectors.any(axis=1, keepdims=True)
        vectors = _unit(vectors - known * vectors.sum(axis=0) / (known.sum() + 10))
        cosines = vectors @ vectors.T
        pairs = cosines[np.triu_indices(len(entries), 1)]
        chance = 1.5 / len(self._mean)  # a few words say little about the spread
        alike: Floats = cosines / np.sqrt(((pairs**2).sum() + 200 * chance) / (len(pairs) + 200))
        return alike

    def sameness(self, entries: list[int]) -> Floats:
        """Of every pair, by the words alone: 0 unless they are near synonyms, and at most 1."""
        vectors = self.vectors[entries] * self._own[entries, None]
        return np.asarray((vectors @ vectors.T - _NEAR).clip(0) / (1 - _NEAR), float)

    def _is_pair(self, word: str) -> bool:
        return word not in self._rows and is_unspaced(word)

    def _vector(self, spellings: list[str]) -> Floats:
        rows = [
            row
            for word in (spellings[0] if self._is_pair(spellings[0]) else spellings)
            if (row := self._rows.get(word))
        ]
        vector: Floats = (self._table[rows] - self._mean).sum(axis=0)
        return vector


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return unit


def kinship(words: list[str]) -> NDArray[np.bool_]:
    """Whether two share a stem, as "zip" and "zipper" do, or "shipping" and "shipment"."""
    families: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        stems = {word.removesuffix(ending) for ending in _ENDINGS}
        stems -= {word[:3]} if word[3:] in ("e", "y") else set()  # "care" is no kin of "car"
        stems |= {stem[:-1] for stem in stems - {word} if stem[-1:] == stem[-2:-1]}
        for stem in stems:
            families.setdefault(stem, []).append(at)
    kin = np.zeros((len(words), len(words)), dtype=bool)
    for stem, family in families.items():
        for first, second in combinations(family, 2) if len(stem) > 2 else ():
            kin[first, second] = kin[second, first] = True
    return kin


def groups(alike: Floats, bonus: Floats, weights: Floats, enough: float) -> list[list[int]]:
    """Average linkage: join the two likest groups, until no two are alike `enough`.

    Two groups get the largest `bonus` between their members, not the mean.
    """
    alike, bonus, weights = alike.copy(), bonus.copy(), weights.copy()
    np.fill_diagonal(alike, -np.inf)
    members = [[at] for at in range(len(alike))]
    while (both := alike + bonus).max(initial=-np.inf) > enough:
        a, b = sorted(divmod(int(both.argmax()), len(alike)))
        alike[a] = alike[:, a] = np.average(alike[[a, b]], axis=0, weights=weights[[a, b]])
        bonus[a] = bonus[:, a] = bonus[[a, b]].max(axis=0)
        alike[b] = alike[:, b] = -np.inf
        weights[a] += weights[b]
        members[a], members[b] = members[a] + members[b], []
    return [group for group in members if group]
