"""What ten times the input costs: time for awkward texts, and memory for `predict` and `evaluate`.

python -m benchmarks.scaling
"""

import csv
import os
import subprocess
import sys
import timeit
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import han
from benchmarks.texts import review


def text_time() -> None:
    model = han.load()
    kinds = {
        "prose": review(0, 50_000),
        "one endless word": "ab" * 100_000,
        "one endless sentence": "good food " * 20_000,
        '"! " repeated': "! " * 100_000,
        "one-word sentences": "No! " * 50_000,
    }
    for name, text in kinds.items():
        short, long = (
            min(timeit.repeat(partial(model.explain, text[:size]), number=1, repeat=2))
            for size in (20_000, 200_000)
        )
        print(f"{name}: {long:.2f} s at the limit, {long / short:.1f} times a tenth of it")


def peak_kilobytes(*arguments: str | Path) -> int:
    command = [sys.executable, "-m", "han", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {command}")
    return usage.ru_maxrss


def file_memory() -> None:
    with TemporaryDirectory() as folder:
        paths = {rows: Path(folder, f"{rows}.csv") for rows in (3_000, 30_000)}
        for rows, path in paths.items():
            with path.open("w", newline="") as file:
                lines = ([review(row, 120), row % 5 + 1] for row in range(rows))
                csv.writer(file).writerows([["text", "stars"]])
                csv.writer(file).writerows(lines)
        for command in ("predict", "evaluate"):
            small, large = (peak_kilobytes(command, path) for path in paths.values())
            print(f"han {command}, 30,000 rows: {large / small:.2f} times the memory of 3,000")


if __name__ == "__main__":
    file_memory()  # first: a child's peak is never below this process's own size
    text_time()
