"""What the page takes on, and whether it is switched on at all."""

import os

SWITCH = "HAN_TRAINING"  # environment variable; "off" switches the page off
FEWEST_ROWS, MOST_ROWS = 20, 20_000
MOST_MEGABYTES = 10  # of all columns, unpacked
MOST_LABELS = 100
RUNS_AT_ONCE = 2  # in each server process; each visitor has one at most
MOST_MINUTES = 30  # for one run


def switched_on() -> bool:
    return os.getenv(SWITCH, "").strip().lower() not in ("off", "0", "false", "no")
