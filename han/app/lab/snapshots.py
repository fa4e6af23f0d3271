"""A training run's snapshots, and how each of them reads one review."""

import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from han import locations
from han.explain import Explanation
from han.explain.classifier import Classifier
from han.explain.loading import load
from han.models import checkpoint
from han.models.checkpoint import card
from han.progress import Progress

BUNDLED = locations.CHECKPOINTS / "learning" / f"clothing{checkpoint.SUFFIX}"
MOST_SNAPSHOTS = 12
TOP_SHARE = 0.1  # of the words


class TrainingRun(NamedTuple):
    name: str
    snapshots: dict[int, Path]  # by the number of reviews seen, in order


class Snapshot(NamedTuple):
    reviews_seen: int
    accuracy: float | None  # on the run's validation set
    top_share: float  # the share of the attention that the top tenth of words hold
    result: Explanation


def run_of(path: Path) -> TrainingRun | None:
    """The files OUT-REVIEWS that `han train --snapshots` left, given OUT or one of them."""
    for name in dict.fromkeys([path.stem, re.sub(r"-\d+$", "", path.stem)]):
        if len(snapshots := _files(path.parent, name)) > 1:
            return TrainingRun(
                name, {seen: snapshots[seen] for seen in _thinned(sorted(snapshots))}
            )
    return None


def _files(folder: Path, name: str) -> dict[int, Path]:
    """Where several runs have used one name, those of the latest."""
    files = (file for file in folder.glob(f"*{checkpoint.SUFFIX}") if file.is_file())
    found, latest = {}, None
    for file in sorted(files, key=lambda file: -file.stat().st_mtime_ns):
        if match := re.fullmatch(rf"{re.escape(name)}-(\d+)", file.stem):
            facts = checkpoint.read_metadata(file).card
            if facts.get("reviews_seen") == int(match[1]):  # or "reviews-2015" would be a snapshot
                origin = [facts.get(key) for key in ("recipe", "rows", "source")]
                if origin == (latest := latest or origin):
                    found[int(match[1])] = file
    return found


def _thinned(seen: list[int]) -> list[int]:
    """A long run loses the snapshots whose neighbours are closest in ratio, never its ends."""
    while len(seen) > MOST_SNAPSHOTS:
        del seen[min(range(1, len(seen) - 1), key=lambda at: seen[at + 1] / (seen[at - 1] or 1))]
    return seen


def read_with_each(
    run: TrainingRun, explain: Callable[[Classifier], Explanation], progress: Progress
) -> Iterator[Snapshot]:
    for done, (seen, path) in enumerate(run.snapshots.items()):
        progress(done / len(run.snapshots))
        yield _snapshot(seen, model := load(path), explain(model))


def _snapshot(seen: int, model: Classifier, result: Explanation) -> Snapshot:
    accuracy = card.optional(lambda: float(model.card["validation"]["accuracy"]))
    shares = np.sort((result.sentence_weights[result.owners] * result.word_weights)[result.kept])
    return Snapshot(
        seen, accuracy, float(shares[-math.ceil(TOP_SHARE * len(shares)) :].sum()), result
    )
