"""What a run made, and how it stands against the baselines on the same held-out rows."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from han.display import counted
from han.evaluation.metrics import wilson_interval
from han.evaluation.paired import Paired, compare
from han.models.checkpoint import Checkpoint
from han.network.documents import Integers

MODEL, TFIDF, MAJORITY = "This model", "TF-IDF, linear", "The majority label"
_ENOUGH_ROWS = 200  # with fewer, only a gap of about eight points would show


@dataclass(frozen=True)
class Baseline:
    right: int
    paired: Paired  # the baseline first, and the model second


@dataclass(frozen=True)
class Summary:
    count: int  # held-out rows
    right: int
    majority: Baseline
    tfidf: Baseline | None  # None for a corpus that is too large

    def table(self) -> list[list[str]]:
        """Header first."""
        tfidf = [(TFIDF, self.tfidf.right)] if self.tfidf else []
        rows = [[f"On {counted(self.count, 'held-out row')}", "Accuracy", "95% interval"]]
        for name, right in [(MODEL, self.right), *tfidf, (MAJORITY, self.majority.right)]:
            low, high = wilson_interval(right, self.count)
            rows.append([name, f"{right / self.count:.1%}", f"{100 * low:.1f} to {high:.1%}"])
        return rows

    def conclusion(self) -> str:
        baselines = {"the majority baseline": self.majority, "TF-IDF": self.tfidf}
        return " ".join(_against(name, each.paired) for name, each in baselines.items() if each)


@dataclass(frozen=True)
class Trained:
    checkpoint: Checkpoint
    summary: Summary
    notes: list[str]  # what the run decided
    warnings: list[str]
    previous: Path | None  # where the model that was at the output is now


def summarize(classes: Integers, predicted: Integers, tfidf: Integers | None) -> Summary:
    def baseline(guessed: Any) -> Baseline:
        right = guessed == classes
        return Baseline(int(right.sum()), compare(right, predicted == classes))

    majority = baseline(np.bincount(classes).argmax())
    right = int((predicted == classes).sum())
    return Summary(len(classes), right, majority, None if tfidf is None else baseline(tfidf))


def _against(name: str, paired: Paired) -> str:
    points = f"{100 * abs(paired.difference):.1f} points"
    if not paired.could_be_chance:
        return f"It {'beats' if paired.difference > 0 else 'loses to'} {name} by {points}."
    gap = f"{points} {'ahead of' if paired.difference > 0 else 'behind'}"
    doubt = (
        "there are too few rows to tell" if paired.count < _ENOUGH_ROWS else "that could be chance"
    )
    return f"It is {gap if paired.difference else 'level with'} {name}, but {doubt}."
