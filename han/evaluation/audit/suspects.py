"""Rows whose label is probably wrong: those that models of the other rows disagree with.

Two judges predict each row from the others. Ridge regressions learn what each label usually looks
like. A vote of the most similar rows protects a label that is odd but habitual, such as one
source's sports news filed under World.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from han.encoder import Encoder
from han.network.documents import Integers
from han.progress import Progress

Matrix = NDArray[np.floating[Any]]

BLOCK_ROWS = 3000  # the work is cubic, so a larger file is judged in random blocks of this size
_RIDGE = 0.5
_NEIGHBOURS = 40
_ASSUMED_NOISE = 0.05
_LEAD = 1.5  # a row is a suspect if another label is this many times as likely as its own
_SHAPES = (r"\p{Lu}{2,}", "AA"), (r"\p{Lu}\p{Ll}+", "Aa"), (r"(?<!A)[\p{Ll}\p{Lo}]+", "a")


@dataclass(frozen=True)
class Suspect:
    row: int
    label: str
    suggested: str
    probability: float  # of its own label, judged from the other rows
    suggested_probability: float


def label_probabilities(
    texts: Sequence[str],
    words: Sequence[list[str]],
    classes: Integers,
    encoder: Encoder | None,
    progress: Progress,
) -> Matrix:
    """(rows, classes). A row's own label reaches it only through weights that all rows share."""
    targets = np.eye(classes.max() + 1, dtype=np.float32)[classes]
    order = np.random.default_rng(0).permutation(len(texts))
    blocks, found = np.array_split(order, -(-len(texts) // BLOCK_ROWS)), np.empty_like(targets)
    for done, rows in enumerate(blocks):

        def report(share: float, done: int = done) -> None:
            progress((done + share) / len(blocks))

        block = [texts[row] for row in rows]
        meaning = [encoder.embed(block, lambda share: report(0.7 * share))] if encoder else []
        found[rows] = _judge(block, [words[row] for row in rows], meaning, targets[rows], report)
    return found


def suspects(probabilities: Matrix, classes: Integers, names: Sequence[str]) -> list[Suspect]:
    """The likeliest first."""
    own, best = probabilities[np.arange(len(classes)), classes], probabilities.max(axis=1)
    others = probabilities.argmax(axis=1)
    return [
        Suspect(row, names[classes[row]], names[others[row]], float(own[row]), float(best[row]))
        for row in np.argsort(own, kind="stable").tolist()
        if best[row] > _LEAD * own[row]
    ]


def _judge(
    texts: list[str],
    words: list[list[str]],
    vectors: list[Matrix],
    targets: Matrix,
    progress: Progress,
) -> Matrix:
    terms = _term_similarity(words, analyzer=_words_and_pairs)
    terms += _term_similarity(texts, analyzer="char_wb", ngram_range=(3, 5))
    progress(0.8)
    form = _term_similarity(texts, analyzer=_form)
    meaning = [_centred(each @ each.T) for each in vectors]
    everything = sum(meaning, terms + form)
    progress(0.9)
    views = [terms / 2, *meaning, everything / (3 + len(meaning))]
    scores = np.stack([leave_one_out(view, targets) for view in views], axis=-1)
    progress(1.0)
    votes = _vote(sum(meaning, everything), targets)  # meaning counts twice, as the terms do
    return _combined(_calibrated(scores, targets), votes, targets)


def _combined(learned: Matrix, votes: Matrix, targets: Matrix) -> Matrix:
    """Labels that are often confused excuse each other. The vote counts only where it is good."""
    confused = learned.T @ targets  # (predicted, given)
    confused /= confused.sum(axis=1, keepdims=True) + 1e-9
    given, majority = targets.argmax(axis=1), targets.mean(axis=0).max()
    of_votes, of_learned = ((p.argmax(axis=1) == given).mean() - majority for p in (votes, learned))
    say = np.clip(of_votes / max(of_learned, 1e-9), 0, 1) ** 4  # half as skilled: almost none
    return np.asarray(((learned + learned @ confused) / 2 + say * votes) / (1 + say))


def _words_and_pairs(words: list[str]) -> list[str]:
    return [*words, *map(" ".join, pairwise(["", *words]))]


def _form(text: str) -> list[str]:
    """How a text is written, whatever it says: how it opens and ends, its capitals, its length."""
    shape = regex.sub(r"\d+", "0", text)
    for letters, stand_in in _SHAPES:
        shape = regex.sub(letters, stand_in, shape)
    words, shapes = text.split(), shape.split()
    ends = (("opens", words), ("first", shapes), ("last", shapes[::-1]))
    edges = [f"{name} {parts[:size]}" for name, parts in ends for size in range(1, 5)]
    return [*edges, *set(_words_and_pairs(shapes)), f"length {4 * np.log2(len(text)):.0f}"]


def _term_similarity(rows: Sequence[Any], **terms: Any) -> Matrix:
    """(rows, rows) cosines of TF-IDF vectors, over the terms that two or more rows have."""
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
    from sklearn.utils.extmath import safe_sparse_dot

    counts = CountVectorizer(dtype=np.float32, **terms).fit_transform(rows)
    counts = counts[:, counts.getnnz(axis=0) > 1]
    if not counts.nnz:
        return np.zeros((len(rows), len(rows)), np.float32)
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    return _centred(safe_sparse_dot(vectors, vectors.T, dense_output=True))


def _centred(similarity: Matrix) -> Matrix:
    """As if the vectors had a mean of 0 and a mean length of 1, so that kinds can be added."""
    from sklearn.preprocessing import KernelCenterer

    centred: Matrix = KernelCenterer().fit_transform(similarity)
    return centred / max(centred.diagonal().mean(), 1e-3)


def leave_one_out(similarity: Matrix, targets: Matrix) -> Matrix:
    """What kernel ridge regression on all other rows predicts for each row, from one inverse."""
    from scipy.linalg import inv

    kernel = similarity + 1 + _RIDGE * np.eye(len(targets), dtype=np.float32)  # 1: the intercept
    inverse: Matrix = inv(kernel, overwrite_a=True)
    return targets - inverse @ targets / inverse.diagonal()[:, None]


def _calibrated(scores: Matrix, targets: Matrix) -> Matrix:
    """(rows, classes, views) -> probabilities, with the weight of each view that fits best."""
    from scipy.optimize import minimize
    from scipy.special import softmax

    def probabilities(weights: Matrix) -> Matrix:
        return np.asarray(softmax(scores @ weights, axis=1))

    def loss(weights: Matrix) -> float:
        own = (probabilities(weights) * targets).sum(axis=1)
        noisy = (1 - _ASSUMED_NOISE) * own + _ASSUMED_NOISE / targets.shape[1]
        return float(-np.log(noisy).mean())

    views = scores.shape[-1]
    return probabilities(minimize(loss, np.ones(views), bounds=[(0, 20)] * views).x)


def _vote(similarity: Matrix, targets: Matrix) -> Matrix:
    """The labels of each row's nearest other rows, the nearer counting for more."""
    np.fill_diagonal(similarity, -np.inf)
    nearest = np.argsort(-similarity, axis=1)[:, : min(_NEIGHBOURS, len(targets) - 1)]
    weights = 1 / (5 + np.arange(nearest.shape[1]))
    return np.asarray(np.average(targets[nearest], axis=1, weights=weights))
