"""What attention does across many reviews: the paper's Figures 3 and 4, and the top words."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from han.errors import EmptyTextError
from han.explain import Explanation
from han.explain.classifier import Classifier
from han.network.documents import Integers
from han.text.vocabulary import LONGEST_WORD

BINS = 20  # of p_w, from 0 to 1


def histogram(weights: NDArray[Any], classes: Integers, labels: int) -> dict[str, Any]:
    """For one word's occurrences: counts (label, bin), and the mean weight under each label."""
    bins = np.minimum((weights.astype(float) * BINS).astype(int), BINS - 1)
    counts = np.bincount(classes.astype(int) * BINS + bins, minlength=labels * BINS)
    counts = counts.reshape(labels, BINS)
    means = np.bincount(classes, weights, minlength=labels) / np.maximum(counts.sum(axis=1), 1)
    return {"counts": counts.tolist(), "means": means.round(4).tolist()}


def common_histograms(
    vocabulary: Sequence[str],
    ids: Integers,
    weights: NDArray[Any],
    classes: Integers,
    labels: int,
    most: int = 600,
) -> dict[str, dict[str, Any]]:
    """Histograms of the commonest words, and of those that best tell the labels apart.

    `ids`, `weights` and `classes` run over occurrences.
    """
    most = min(most, max(20, 4000 // labels))  # many labels must not swell the file
    pairs = ids.astype(int) * labels + classes
    counts = np.bincount(pairs, minlength=len(vocabulary) * labels).reshape(-1, labels)
    totals = counts.sum(axis=1)
    evidence = _evidence(counts).sum(axis=1)
    rows = [row for row in np.flatnonzero(totals >= 5).tolist() if vocabulary[row][0].isalpha()]
    commonest = sorted(rows, key=lambda row: -totals[row])[: most // 3]
    chosen = dict.fromkeys(commonest + sorted(rows, key=lambda row: -evidence[row]))
    places = ((vocabulary[row], ids == row) for row in list(chosen)[:most])
    return {word: histogram(weights[at], classes[at], labels) for word, at in places}


def most_informative(histograms: Mapping[str, Any], each: int = 3) -> list[str]:
    """For each label, the words that stand out most under it, and draw attention there."""
    counts = np.array([np.sum(found["counts"], axis=1) for found in histograms.values()])
    merit = _evidence(counts) * np.array([found["means"] for found in histograms.values()]) ** 2
    words, best = list(histograms), np.argsort(-merit, axis=0, kind="stable")[:each]
    return list(dict.fromkeys(words[row] for row in best.flat))


def _evidence(counts: Integers) -> NDArray[np.float64]:
    """The G-test's terms, (word, label): above 0 where the word is commoner than by chance."""
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0) / max(counts.sum(), 1))
    return np.asarray(counts * np.log(counts.clip(1) / expected.clip(1e-9)))


def typed_words(model: Classifier, typed: str) -> list[str]:
    """The words that someone means to look up, less the punctuation around them."""
    try:
        words = model.tokenizer.split(typed).words
    except EmptyTextError:
        return []
    lettered = [at for at, word in enumerate(words) if any(map(str.isalnum, word))]
    return words[lettered[0] : lettered[-1] + 1] if lettered else words


def top_words(result: Explanation, count: int = 5) -> str:
    """The darkest words, each once, less punctuation and strings too long to be words."""
    found: dict[str, str] = {}
    for word in np.argsort(-result.shades, kind="stable").tolist():
        if len(found) == count or not result.has_attention:
            break
        text = result.word_text(word)
        if word not in result.struck and text[0].isalnum() and len(text) <= LONGEST_WORD:
            found.setdefault(text.lower(), text)
    return " ".join(found.values())
