"""Clauses as vectors whose dot product says whether two of them make the same point."""

import enum
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from han import encoder
from han.models.arrays import Integers
from han.models.rating import PROBES
from han.progress import Progress
from han.report.themes.clauses import Clauses
from han.report.themes.grammar import SCALES, SMALL, gist, terms, words
from han.report.themes.opposites import scale_ends
from han.report.themes.word_vectors import WordVectors, unit

Vectors = NDArray[np.float32]
Bytes = NDArray[np.int8]

SAMPLE = 24_000  # clauses, in which a large file's themes are sought
_WHITENING = 0.3  # 0.5 would make the strongest half of the directions equal
_FEW = 1000  # clauses; fewer tell little of which directions are common
_END = 0.7  # the weight of the end of a scale, beside 1 for the rest of a clause's meaning
_STEPS = np.float32(300)  # of a stored byte, to a coordinate of 1; hardly any is over 0.4
_EMBEDDED_AT_ONCE, _COMPARED_AT_ONCE = 250, 10_000


class Method(enum.Enum):
    ENCODER = enum.auto()
    NOT_ENGLISH = enum.auto()
    NO_ENCODER = enum.auto()


class Space:
    """`space[clauses]` gives their unit vectors, and `space.place(texts)` those of any texts.

    The directions in which the whole file varies most, such as which product is meant, are
    shrunk. A coordinate for each scale then pushes "too long" and "too short" apart.
    """

    def __init__(
        self, clauses: Clauses, folder: str | Path | None, workers: int, progress: Progress
    ) -> None:
        """`folder` is as for `encoder.load`."""
        self.sample = sample(np.flatnonzero(clauses.original), SAMPLE)
        texts = [clauses.texts[at] for at in self.sample]
        self.uses = Counter(term for text in texts for term in set(terms(text)))
        self.method, self._source = self._choose(clauses, texts, folder, progress)
        self._workers, self._width = workers, self._source.embed(["a"]).shape[1]
        self._stored = self._embed(clauses.texts, progress)
        self._ends = scale_ends(clauses.texts)

        # The probes, and a limit on copies, keep the mean from being one common clause.
        general = self._embed(PROBES["plain"] + PROBES["bare_opinions"])
        copies, most = defaultdict[str, Iterator[int]](count), max(10, len(texts) // 200)
        varied = [at for at in self.sample if next(copies[clauses.texts[at]]) < most]
        seen = np.concatenate([self._stored[varied], general]) / _STEPS
        self._mean = seen.mean(axis=0)
        variances, axes = np.linalg.eigh(np.cov(seen, rowvar=False, dtype=np.float32))
        power = _WHITENING * min(1, len(varied) / _FEW)
        self._whitening = axes / np.maximum(variances, np.median(variances) + 1e-4) ** power
        for part in _parts(np.arange(len(clauses.texts))):
            self._stored[part] = self._whitened(self._stored[part])

        self.products = _products(texts)
        named = [each.format(it) for it in self.products for each in PROBES["of_the_product"]]
        self._empty = self.place(PROBES["bare_opinions"] + PROBES["own_stories"] + named)
        probes = np.concatenate([self._empty, self.place(PROBES["asides"])])
        parts = self.in_parts(np.arange(len(clauses.texts)))
        self.emptiness = np.concatenate([(vectors @ probes.T).max(axis=1) for _, vectors in parts])

    def __getitem__(self, clauses: Integers) -> Vectors:
        return _placed(self._stored[clauses], self._ends[clauses])

    def in_parts(self, clauses: Integers) -> Iterator[tuple[Integers, Vectors]]:
        return ((part, self[part]) for part in _parts(clauses))

    def place(self, texts: Sequence[str]) -> Vectors:
        return _placed(self._whitened(self._embed(texts)), scale_ends(texts))

    def emptiness_of(self, centre: Vectors) -> float:
        """A group's likeness to bare opinion, or to the writer's own story."""
        return float((self._empty @ centre).max())

    def _choose(
        self, clauses: Clauses, texts: list[str], folder: str | Path | None, progress: Progress
    ) -> tuple[Method, encoder.Encoder | WordVectors]:
        method = Method.NOT_ENGLISH
        if encoder.could_be_english(texts):
            try:
                if (general := encoder.load(folder, lambda _: progress(0))).reads(texts):
                    return Method.ENCODER, general
            except encoder.EncoderUnavailableError:
                method = Method.NO_ENCODER
        return method, WordVectors(clauses.model, self.uses, len(texts))

    def _whitened(self, embedded: Bytes) -> Bytes:
        return _as_bytes(unit((embedded / _STEPS - self._mean) @ self._whitening))

    def _embed(self, texts: Sequence[str], progress: Progress = lambda _: None) -> Bytes:
        if self.method is Method.ENCODER:
            texts = list(map(gist, texts))
        stored, lengths = np.zeros((len(texts), self._width), np.int8), list(map(len, texts))
        order = np.argsort(lengths, kind="stable")  # like lengths fill a batch

        def embed(start: int) -> None:
            chosen = order[start : start + _EMBEDDED_AT_ONCE]
            stored[chosen] = _as_bytes(self._source.embed([texts[at] for at in chosen]))

        starts, characters = range(0, len(texts), _EMBEDDED_AT_ONCE), np.cumsum(np.sort(lengths))
        with ThreadPoolExecutor(self._workers) as pool:
            for first in range(0, len(starts), self._workers):  # `progress` may pause the work
                progress(float(characters[starts[first]] / characters[-1]))
                list(pool.map(embed, starts[first : first + self._workers]))
        return stored


def _as_bytes(vectors: Vectors) -> Bytes:
    """A byte for each coordinate, so that a million clauses fit in memory."""
    return (vectors * _STEPS).round().clip(-127, 127).astype(np.int8)


def _placed(meanings: Bytes, ends: Bytes) -> Vectors:
    return unit(np.concatenate([meanings / _STEPS, np.float32(_END) * ends], axis=1))


def _parts(clauses: Integers) -> list[Integers]:
    """A bounded number in each, and at least one part."""
    return np.array_split(clauses, 1 + len(clauses) // _COMPARED_AT_ONCE)


def at_an_end(centres: Vectors) -> NDArray[np.bool_]:
    """Which of these are mostly about one end of a scale."""
    return np.asarray(np.abs(centres[:, -len(SCALES) :]).max(axis=1) > 0.4)


def sample(clauses: Integers, most: int) -> Integers:
    """At random but always the same, in order."""
    return np.sort(np.random.default_rng(0).permutation(clauses)[:most])


def _products(texts: list[str]) -> list[str]:
    """The words that most often follow "this" or "these"."""
    pairs = (pair for text in texts for pair in pairwise(words(text)))
    counts = Counter(b for a, b in pairs if a in ("this", "these") and b not in SMALL)
    return [word for word, uses in counts.most_common(12) if uses >= max(5, len(texts) / 600)]
