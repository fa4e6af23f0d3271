"""Where two models part on a file: the rows, and the words and phrases that recur in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from han import labels
from han.evaluation.predictions import Predictions
from han.progress import Progress

_MOST_ROWS = 10_000  # phrases are sought in an even sample of a longer file
_FEWEST_ROWS = 3
_MOST_PHRASES = 12
_WORD = r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+(?:['’]\w+)?"  # Chinese by the character
_CHANCE = 0.05  # that a file whose gaps owe nothing to its words lists any phrase


@dataclass(frozen=True)
class GapPhrase:
    text: str
    rows: tuple[int, ...]  # those that hold it, the widest gap first
    gap: float  # their mean gap, less that of the other rows


def gaps(
    first: Predictions, second: Predictions, worths: tuple[ArrayLike, ArrayLike] | None
) -> NDArray[np.float64] | None:
    """For each row, the second model's rating less the first's; NaN where either has no verdict.

    `worths` puts each model's labels between 0, the worst, and 1. Without them a gap has no sign:
    it is the probability that lies on different labels, and models with other labels have none.
    """
    ours, theirs = ([labels.key(label) for label in each.labels] for each in (first, second))
    if worths is not None:
        before, after = worths
        found = second.probabilities @ np.array(after) - first.probabilities @ np.array(before)
    elif sorted(ours) == sorted(theirs):
        alike = second.probabilities[:, [*map(theirs.index, ours)]]
        found = np.abs(alike - first.probabilities).sum(axis=1) / 2
    else:
        return None
    return np.where(first.has_verdict & second.has_verdict, found.astype(float), np.nan)


def widest(gap: NDArray[np.float64]) -> NDArray[np.intp]:
    """The rows that have a gap, the widest first."""
    return np.argsort(-np.abs(gap), kind="stable")[: np.isfinite(gap).sum()]


def recurring(
    texts: Sequence[str], gap: NDArray[np.float64], progress: Progress = lambda share: None
) -> list[GapPhrase]:
    """Runs of one to three words whose rows have other gaps than the rest, by more than chance.

    Each is the one that best accounts for what the earlier ones leave, so none repeats another.
    Gaps are tested by rank, because a few wide ones would lift every word in their rows.
    """
    from scipy import stats
    from sklearn.feature_extraction.text import CountVectorizer

    def sample() -> Iterator[str]:
        for done, row in enumerate(rows.tolist()):
            progress(done / len(rows))
            yield texts[row]

    rows = np.flatnonzero(np.isfinite(gap))
    rows = rows[:: len(rows) // _MOST_ROWS + 1]
    counter = CountVectorizer(
        token_pattern=_WORD, ngram_range=(1, 3), min_df=_FEWEST_ROWS, binary=True, dtype=np.float32
    )
    try:
        holds = counter.fit_transform(sample()).tocsc()  # (rows, phrases)
    except ValueError:  # no phrase recurs
        return []
    names, counts = counter.get_feature_names_out(), np.diff(holds.indptr)
    spread = np.sqrt((counts * (1 - counts / len(rows))).clip(1e-6))
    left = stats.norm.ppf(stats.rankdata(gap[rows]) / (len(rows) + 1))  # normal scores
    found = list[GapPhrase]()
    while len(found) < _MOST_PHRASES and left.std() > 1e-9:
        z = np.abs(holds.T @ (left - left.mean())) / spread / left.std()
        best = int((z + 1e-6 * np.array([*map(len, names)])).argmax())  # of equals, the longest
        if z[best] < stats.norm.isf(_CHANCE / 2 / len(names)):
            break
        inside = holds[:, best].toarray().ravel() > 0
        left[inside] -= left[inside].mean() - left[~inside].mean()
        own = rows[inside]
        difference = float(gap[own].mean() - gap[rows[~inside]].mean())
        name = names[best].replace(" ", "") if names[best][0] >= "\u3400" else names[best]
        found.append(GapPhrase(name, tuple(own[widest(gap[own])].tolist()), difference))
    return found
