"""What `han report` costs beside `han predict`, at several sizes. A short file is repeated.

python -m benchmarks.report clothing/train.parquet 3000 10000 100000
"""

import csv
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scaling import peak_kilobytes
from han.data import open_corpus


def cost(command: str, file: Path, output: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    start = time.perf_counter()
    peak = peak_kilobytes(command, file, "-o", file.with_name(output))
    return time.perf_counter() - start, peak / 1000


def main(source: Path, sizes: list[int]) -> None:
    rows = list(islice(open_corpus(source, "text").rows(), max(sizes)))
    with TemporaryDirectory() as folder:
        file = Path(folder, "reviews.csv")
        for size in sizes:
            with file.open("w", encoding="utf-8", newline="") as opened:
                writer = csv.writer(opened)
                writer.writerow(["text", "label", "shop", "date"])
                for count, row in enumerate(islice(cycle(rows), size), 1):
                    date = f"2024-{count % 12 + 1:02}-{count % 28 + 1:02}"
                    writer.writerow([row.text, row.label, f"Shop {count % 9}", date])
            predict, report = cost("predict", file, "out.csv"), cost("report", file, "out.html")
            print(
                f"{count:,} reviews: report {report[0]:.1f} s, {report[0] / predict[0]:.2f} times "
                f"predict; {report[1]:.0f} MB, {report[1] / predict[1]:.2f} times predict"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(int, sys.argv[2:])) or [3_000, 10_000, 100_000])
