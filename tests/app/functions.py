"""Models that are not han's, for `han app -c py:tests.app.functions:tally`."""

import time
from pathlib import Path

import numpy as np

import han

WEIGHTS = {"good": 0.1, "lovely": 0.25, "not": -0.3, "cold": -0.15}


def _add_up(texts):
    """It fails on "boom". In a folder with a file "hold", it waits; in "asked", it lists texts."""
    if any("boom" in text for text in texts):
        raise ValueError(texts[0])
    if Path("asked").exists():
        with Path("asked").open("a") as asked:
            print(*texts, sep="\n", file=asked)
    while Path("hold").exists():
        time.sleep(0.02)
    found = [0.5 + sum(v for word, v in WEIGHTS.items() if word in text.lower()) for text in texts]
    return np.array([[1 - p, p] for p in found])


tally = han.wrap(_add_up, ["negative", "positive"], "tally", batch_size=1)
