"""A training run's snapshots, and how each of them reads one review."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from han import checkpoint, locations
from han.analysis import card
from han.analysis.faithfulness import TOP_SHARE
from han.classifier import Classifier
from han.classifier.edits import Spans
from han.explanation import Explanation

BUNDLED = locations.CHECKPOINTS / "learning" / f"clothing{checkpoint.SUFFIX}"
MOST_SNAPSHOTS = 12
_NUMBERED = re.compile(r"(.+)-(\d+)")


class Run(NamedTuple):
    name: str
    snapshots: dict[int, Path]  # by the number of reviews seen, in order


class Moment(NamedTuple):
    reviews_seen: int
    accuracy: float | None  # on the run's validation set
    focus: float  # the share of the attention that the top tenth of words hold
    result: Explanation


def run_of(path: Path) -> Run | None:
    """The files OUT-REVIEWS that `han train --snapshots` left, given OUT or one of them."""
    names = [path.stem, *([own[1]] if (own := _NUMBERED.fullmatch(path.stem)) else [])]
    for name in names:
        snapshots = sorted(
            (int(match[2]), file)
            for file in path.parent.glob(f"*{checkpoint.SUFFIX}")
            if (match := _NUMBERED.fullmatch(file.stem)) and match[1] == name
            if checkpoint.read(file).card.get("reviews_seen") == int(match[2])
        )
        if len(snapshots) > 1:
            return Run(name, dict(snapshots))
    return None


def moments(run: Run, text: str, without: Spans) -> Iterator[Moment]:
    """One snapshot is in memory at a time. A long run is thinned, keeping both of its ends."""
    seen = list(run.snapshots)
    places = np.geomspace(1, len(seen), MOST_SNAPSHOTS).round().astype(int) - 1
    for at in np.unique(places) if len(seen) > MOST_SNAPSHOTS else range(len(seen)):
        path = run.snapshots[seen[at]]
        yield _moment(seen[at], Classifier(path.stem, path), text, without)


def _moment(seen: int, model: Classifier, text: str, without: Spans) -> Moment:
    result = model.explain(text, without=without)
    accuracy = card.optional(lambda: float(model.card["validation"]["accuracy"]))
    shares = np.sort((result.sentence_weights[result.owners] * result.word_weights)[result.kept])
    return Moment(
        seen, accuracy, float(shares[-math.ceil(TOP_SHARE * len(shares)) :].sum()), result
    )
