"""What ten times the input costs the reader and the results' writer, on awkward files.

python -m benchmarks.files [--size 4000]
"""

import argparse
import io
import json
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from openpyxl import Workbook

from han.data import ReadOptions, Source, read_table
from han.evaluation.results_csv import ResultsWriter, Style

REVIEW = "The soup was good and we will be back."


def columns(size: int) -> str:
    header = ",".join(["text", *(f"note {at}" for at in range(size))])
    return "\n".join([header, *[REVIEW + ",a few more words" * size] * 3])


def digits(size: int) -> str:
    return f'text,stars\n{REVIEW},5\n"{"1" * (size // 2)}x,1\n{"1" * (size // 2)}x",1\n'


def new_keys(size: int) -> str:
    return "\n".join(json.dumps({"text": REVIEW, f"key {at}": 1}) for at in range(size // 2))


def stray_quotes(size: int) -> str:
    return "text\tstars\n" + f'"{REVIEW}\t5\n' * size


def workbook(size: int) -> bytes:
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.append(["id", "text", "stars"])
    for at in range(size):
        sheet.append([at, f"{REVIEW} {at}", 5])
    book.save(file)
    return file.getvalue()


FILES: dict[str, Callable[[int], str | bytes]] = {
    "columns.csv": columns,
    "digits.csv": digits,
    "new_keys.jsonl": new_keys,
    "stray_quotes.tsv": stray_quotes,
    "workbook.xlsx": workbook,
}


def read_and_write(name: str, content: bytes) -> None:
    table = read_table(Source(name, partial(io.BytesIO, content), len(content)), None, None)
    writer = ResultsWriter(io.StringIO(), table, [], Style())
    for row in ReadOptions().choose(Path(name), table).rows():
        writer.add(row, [], row.problem)


def seconds(name: str, content: str | bytes) -> float:
    work = partial(read_and_write, name, content.encode() if isinstance(content, str) else content)
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=4000, help="columns or rows of the smaller")
    size = parser.parse_args().size
    for name, make in FILES.items():
        small, large = (seconds(name, make(each)) for each in (size, 10 * size))
        print(f"{name}: {large:.2f} s of CPU, {large / small:.1f} times a tenth of it")


if __name__ == "__main__":
    main()
