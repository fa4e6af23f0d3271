"""Results go to standard output or a file; progress and remarks to standard error."""

import os
import signal
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

from han.atomic import replacing
from han.display import visible
from han.errors import HanError

T = TypeVar("T")

_FORMATS = (
    ".csv .tsv .tab .xlsx .xlsm .xlsb .xls .ods .numbers .parquet .feather .arrow .json .jsonl "
    ".ndjson .xml .yaml .yml .pkl .db .sqlite .html .htm .md .tex .pdf .docx .doc .odt .rtf .pptx "
    ".png .jpg .jpeg .gif .webp .svg .eps .gz .bz2 .xz .zst .zip .7z .tar"
)
_DELIMITERS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}


def check_ending(path: Path, ours: Collection[str]) -> None:
    """Refuse an ending that names a format, unless it is one of those that the command writes."""
    if (ending := path.suffix.lower()) in _FORMATS.split() and ending not in ours:
        raise HanError(f"Can't write {ending} files. End {path.name} in {' or '.join(ours)}.")


def delimiter_for(path: Path) -> str:
    """For a command that writes a table."""
    check_ending(path, _DELIMITERS)
    return _DELIMITERS.get(path.suffix.lower(), ",")


@contextmanager
def table_file(path: Path) -> Iterator[IO[str]]:
    """For the csv module. The file appears whole or not at all."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file


class _Remarks:
    """Standard error. Once nobody reads it, the work goes on without it."""

    def write(self, text: str) -> None:
        try:
            sys.stderr.write(text)
            sys.stderr.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr, name)


@contextmanager
def guarded() -> Iterator[None]:
    """Around a command: it needs no standard error, and removes its drafts when told to end."""
    with ExitStack() as stack:
        if sys.stderr is None:  # closed; print would fall back on standard output
            sys.stderr = open(os.devnull, "w")  # noqa: SIM115
        for name in ("SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, None)) and signal.getsignal(
                number
            ) == signal.SIG_DFL:
                signal.signal(number, lambda number, _: sys.exit(128 + number))
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


def say(*lines: str) -> None:
    for line in lines:
        _Remarks().write(visible(line) + "\n")


def show(*lines: str) -> None:
    for line in lines:
        print(visible(line))


def with_progress(items: Iterable[T], title: str, total: int | None = None) -> Iterable[T]:
    from tqdm import tqdm

    live = sys.stderr.isatty()
    pause = 0.2 if live else 15  # a log needs few lines
    bar: Iterable[T] = tqdm(
        items,
        visible(title),
        total,
        file=None if live else _Remarks(),
        unit=" rows",
        mininterval=pause,
    )
    return bar
