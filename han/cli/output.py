"""Results go to standard output; progress and remarks to standard error."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from han.display import visible

T = TypeVar("T")


def say(*lines: str) -> None:
    for line in lines:
        print(visible(line), file=sys.stderr)


def show(*lines: str) -> None:
    for line in lines:
        print(visible(line))


def with_progress(items: Iterable[T], title: str, total: int | None = None) -> Iterable[T]:
    from tqdm import tqdm

    pause = 0.2 if sys.stderr.isatty() else 15  # a log needs few lines
    bar: Iterable[T] = tqdm(items, visible(title), total, unit=" rows", mininterval=pause)
    return bar
