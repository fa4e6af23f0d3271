"""Which of a file's reviews the table lists."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from han.app.file.results import CONFIDENT, Results

Mask = NDArray[np.bool_]
Part = tuple[int, int] | Literal["gained", "lost"]  # a pair is a true and a predicted class


class Filter(NamedTuple):
    rows: Mask
    caption: str


def standing(runs: Sequence[Results]) -> dict[str, Filter]:
    """Those that the table always offers, by their titles."""
    nothing = np.zeros(len(runs[0].reviews), dtype=bool)

    def any_of(masks: list[Mask], meaning: str = "", needs: str = "") -> Filter:
        return Filter(np.any([nothing, *masks], axis=0), meaning if masks else needs)

    return {
        "All": any_of([~nothing]),
        "Confident mistakes": any_of(
            [run.confident_mistakes() for run in runs if run.scores],
            f"Wrong, and at least {CONFIDENT:.0%} sure.",
            "This needs labels that a chosen checkpoint knows.",
        ),
        "Disagreements": any_of(
            [a.disagrees_with(b) for a, b in combinations(runs, 2) if a.task == b.task],
            needs="This needs two checkpoints with the same labels. Add one in the sidebar.",
        ),
        "Problems": any_of([np.fromiter(map(bool, run.answers.problems), bool) for run in runs]),
    }


def of_scores(runs: Sequence[Results], run: Results, part: Part) -> Filter | None:
    """The rows behind one number of a checkpoint's scores, unless that number has gone."""
    name = run.model.name
    if not isinstance(part, str):
        if max(part) >= len(run.label_names):
            return None
        rows = (run.scored.true == part[0]) & (run.predicted == part[1])
        true, predicted = (run.label_names[each] for each in part)
        return Filter(rows, f"True {true}, {name} says {predicted}") if run.scores else None
    if not (first := run.baseline(runs)):
        return None
    winner, loser = (run, first) if part == "gained" else (first, run)
    rows = winner.scored.right & loser.scored.counted & ~loser.scored.right
    return Filter(rows, f"{winner.model.name} right, {loser.model.name} wrong")
