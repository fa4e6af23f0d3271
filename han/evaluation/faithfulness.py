"""Is the heatmap true? Attention, effects and a random ranking, scored side by side.

Faithfulness asks whether the top words move the verdict (DeYoung et al., 2020); plausibility,
whether they are the words that people mark. "Attention" is the paper's shade.
"""

import json
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from han.classifier import Classifier
from han.corpus import open_corpus
from han.errors import EmptyTextError, HanError, TextTooLongError, TooMuchWorkError
from han.explanation import Explanation

TOP_SHARE = 0.1
RANKINGS = ("attention", "effects", "random")
_RANDOM_DRAWS = 5  # a random ranking's fall is small, so one draw would make the ratio noisy


def _rankings(
    model: Classifier, text: str, random: np.random.Generator
) -> tuple[Explanation, dict[str, NDArray[np.float64]]]:
    """For each kind of ranking, (draws, words) scores."""
    result = model.explain(text)
    attention = result.shades[None]
    effects = np.concatenate(model.effects(text).words)[None]
    noise = random.random((_RANDOM_DRAWS, attention.size))
    return result, dict(zip(RANKINGS, (attention, effects, noise), strict=True))


def faithfulness(model: Classifier, texts: Iterable[str]) -> dict[str, Any]:
    """The predicted label's mean fall without the top tenth of words, and what they alone keep."""
    random, rows, skipped = np.random.default_rng(0), [], 0
    for text in texts:
        try:
            result, rankings = _rankings(model, text, random)
        except (EmptyTextError, TextTooLongError, TooMuchWorkError):
            skipped += 1
            continue
        scores = np.concatenate(list(rankings.values()))
        top = np.zeros(scores.shape, dtype=bool)
        count = math.ceil(TOP_SHARE * scores[0].size)
        np.put_along_axis(top, np.argsort(-scores, axis=1, kind="stable")[:, :count], True, axis=1)
        masks = np.concatenate([~top, top])
        copies = model.encode([model.tokenizer.split(text)]).take(np.zeros(len(masks), dtype=int))
        variants, left = copies.keep(masks.ravel())
        after = np.full(len(masks), 1 / len(model.labels))
        after[left] = model.read(variants)[0][:, model.labels.index(result.label)]
        before = result.probabilities[result.label]
        removed, kept = (_by_ranking(half) for half in np.split(after, 2))
        rows.append([before, *(before - removed), *kept])
    if not rows:
        raise HanError("No review in the file is short enough for effects.")
    means = np.mean(rows, axis=0).tolist()
    return {
        "count": len(rows),
        "skipped": skipped,
        "probability": means[0],
        "fall": dict(zip(RANKINGS, means[1:4], strict=True)),
        "kept": dict(zip(RANKINGS, means[4:], strict=True)),
        "times_random": means[1] / means[3] if means[3] > 0 else None,
    }


def _by_ranking(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.array([values[0], values[1], values[2:].mean()])


def plausibility(
    model: Classifier, reviews: Iterable[tuple[str, Sequence[Sequence[int]]]]
) -> dict[str, Any]:
    """Mean ROC AUC against the words that most annotators marked, each over `text.split()`.

    Such a word may be several of ours ("good!"), and takes the highest of their scores.
    """
    from sklearn.metrics import roc_auc_score

    random, rows, skipped = np.random.default_rng(0), [], 0
    for text, marks in reviews:
        starts = [piece.start() for piece in re.finditer(r"\S+", text)]
        if not marks or any(len(one) != len(starts) for one in marks):
            raise HanError('Each list in "marked" needs one 0 or 1 for each word of text.split().')
        marked = np.mean(marks, axis=0) > 0.5
        if marked.all() or not marked.any():
            skipped += 1
            continue
        result, rankings = _rankings(model, text, random)
        pieces = np.searchsorted(starts, result.spans[:, 0], "right") - 1
        areas = []
        for scores in np.concatenate(list(rankings.values())):
            pooled = np.full(len(starts), scores.min() - 1)
            np.maximum.at(pooled, pieces, scores)
            areas.append(roc_auc_score(marked, pooled))
        rows.append(_by_ranking(np.array(areas)))
    if not rows:
        raise HanError("No review in the file has both marked and unmarked words.")
    areas = np.mean(rows, axis=0).tolist()
    return {"count": len(rows), "skipped": skipped, "auc": dict(zip(RANKINGS, areas, strict=True))}


def read_marks(path: Path) -> list[tuple[str, list[list[int]]]]:
    corpus = open_corpus(path)
    try:
        at = corpus.table.columns.index("marked")
        return [
            (row.text, [list(map(int, one)) for one in json.loads(row.cells[at])])
            for row in corpus.rows()
        ]
    except (TypeError, ValueError) as error:
        raise HanError(
            f'{path.name} needs a column "marked": for each annotator, a list of 0s and 1s.'
        ) from error
