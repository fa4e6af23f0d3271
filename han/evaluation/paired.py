"""Two models on the same rows: what the second gains and loses, and whether that is chance."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from han.display import counted, signed

_SIGNIFICANT = 0.05
_FEWEST_TO_TELL = 6  # with fewer rows changed, even all one way, p is above 0.05


@dataclass(frozen=True)
class Paired:
    count: int  # rows that both models scored
    gained: tuple[int, ...]  # those that only the second gets right
    lost: tuple[int, ...]  # those that only the first gets right
    difference: float  # the second's accuracy less the first's
    interval: tuple[float, float]  # its 95% interval
    p: float  # from McNemar's exact test

    @property
    def could_be_chance(self) -> bool:
        return self.p >= _SIGNIFICANT


def compare(first: ArrayLike, second: ArrayLike, scored: ArrayLike = True) -> Paired:
    """Each side says, for each row, whether its model is right. Only `scored` rows count."""
    from scipy import stats

    before, after, used = np.broadcast_arrays(*np.asarray([first, second], bool), scored)
    gained, lost = np.flatnonzero(used & after & ~before), np.flatnonzero(used & before & ~after)
    count, changed, lead = int(used.sum()), len(gained) + len(lost), len(gained) - len(lost)
    # Agresti and Min's (2005) interval: Wald's, with half a row added to each of the four cells.
    reach = stats.norm.ppf(1 - _SIGNIFICANT / 2) * np.sqrt(changed + 1 - lead**2 / (count + 2))
    low, high = (np.array([lead - reach, lead + reach]) / (count + 2)).clip(-1, 1).tolist()
    p = float(stats.binomtest(len(gained), changed).pvalue) if changed else 1.0
    rows = tuple(gained.tolist()), tuple(lost.tolist())
    return Paired(count, *rows, lead / max(count, 1), (low, high), p)


def paired_in_words(paired: Paired, first: str, second: str) -> tuple[str, str]:
    """The conclusion, and the figures behind it."""
    changed = len(paired.gained) + len(paired.lost)
    if not changed:
        conclusion = f"{second} and {first} are right on exactly the same rows."
    elif changed < _FEWEST_TO_TELL:
        conclusion = f"{second} and {first} differ on too few rows to tell which is better."
    elif paired.could_be_chance:
        conclusion = f"The difference between {second} and {first} could be chance."
    else:
        side = "better" if paired.difference > 0 else "worse"
        conclusion = f"{second} is {side} than {first}, by more than chance would explain."
    difference, low, high = (signed(100 * x, 1) for x in (paired.difference, *paired.interval))
    p = "p < 0.001" if paired.p < 0.001 else f"p = {paired.p:.3f}"
    return conclusion, (
        f"Of {counted(paired.count, 'row')}, {second} gains {len(paired.gained):,} and loses "
        f"{len(paired.lost):,}: {difference} points (95% interval {low} to {high}; {p})."
    )
