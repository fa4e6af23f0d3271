"""What ten times the input costs: time for awkward texts, and memory for `predict` and `evaluate`.

python -m benchmarks.scaling [--share X]
"""

import argparse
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


def text_time(longest: int) -> None:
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
            for size in (longest // 10, longest)
        )
        print(f"{name}: {long:.2f} s at {longest:,} characters, {long / short:.1f} times a tenth")


def peak_kilobytes(*arguments: str | Path) -> int:
    command = [sys.executable, "-m", "han", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {command}")
    return usage.ru_maxrss


def file_memory(most: int) -> None:
    with TemporaryDirectory() as folder:
        paths = {rows: Path(folder, f"{rows}.csv") for rows in (most // 10, most)}
        for rows, path in paths.items():
            with path.open("w", newline="") as file:
                lines = ([review(row, 120), row % 5 + 1] for row in range(rows))
                csv.writer(file).writerows([["text", "stars"]])
                csv.writer(file).writerows(lines)
        for command in ("predict", "evaluate"):
            small, large = (peak_kilobytes(command, path) for path in paths.values())
            print(f"han {command}, {most:,} rows: {large / small:.2f} times the memory of a tenth")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the usual sizes")
    share = parser.parse_args().share
    file_memory(round(30_000 * share))  # first: a child's peak is never below this process's size
    text_time(round(200_000 * share))


if __name__ == "__main__":
    main()
