"""A picture comes in stages, so that what is quick never waits for what is slow.

The first answer has han's own checkpoints' attention, and says what is missing. That is asked for
in lanes, side by side: one for all those checkpoints, and one for each other model. A request
computes its own lane up to one stage, and takes the rest from the cache if it is there.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from han.app import cache
from han.explain.methods import METHODS
from han.progress import Progress

T = TypeVar("T")
OWN = ""  # the lane of han's own checkpoints; another model's has its name
TITLES = {
    "reading": "Reading",
    "breakdown": "Weighing phrases",
    **{name: method.title for name, method in METHODS.items()},
    "curves": "Testing the methods",
}
_ORDER = ["", *TITLES]


@dataclass
class Stages:
    progress: Progress
    lane: str | None = None  # with none, everything is computed
    stage: str = ""
    missing: dict[str, str] = field(default_factory=dict)  # each lane's next stage

    def get(self, lane: str, stage: str, key: object, compute: Callable[..., T]) -> T | None:
        place = _ORDER.index
        if self.lane is None or (self.lane == lane and place(stage) <= place(self.stage)):
            return cache.remembered((stage, key), lambda: compute(progress=self.progress))
        try:
            found: T = cache.get((stage, key))
        except KeyError:
            self.missing[lane] = min(stage, self.missing.get(lane, stage), key=place)
            return None
        return found
