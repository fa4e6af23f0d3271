"""Word vectors as GloVe, fastText and word2vec publish them, and their place in an embedding."""

import gzip
import re
import warnings
import zipfile
import zlib
from collections.abc import Container, Iterator, Sequence
from contextlib import ExitStack
from io import BufferedReader
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import multimode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from han import labels
from han.data.folders import HIDDEN
from han.display import counted
from han.errors import HanError
from han.text.folding import fold
from han.text.vocabulary import LONGEST_WORD
from han.train.vectors import SPREAD

Vectors = dict[str, NDArray[np.float32]]  # by folded word, the commonest first

_LONGEST_LINE = 1 << 20
_NUMBER = re.compile(rb"[-+]?[\d.]+([eE][-+]?\d+)?")
_FASTTEXT_MODEL = b"\xba\x16\x4f\x2f"


def read_vectors(path: Path, wanted: Container[str], common: int) -> Vectors:
    """The first `common` words of a file, and those further down that are `wanted`."""
    found: Vectors = {}
    wordless = 0
    try:
        with ExitStack() as stack:
            for word, size, values in _entries(_open(path, stack)):
                wordless += not word
                key = fold(word) if word and not {" ", "_"} & set(word[1:]) else ""  # no phrases
                needed = len(found) < common or key in wanted
                if needed and 0 < len(key) <= LONGEST_WORD and key not in found:
                    found[key] = vector = np.array(values, dtype=np.float32)
                    if len(vector) != size or not np.isfinite(vector).all():
                        raise ValueError(f'"{key}" is not followed by {size} numbers')
        if not found:
            raise ValueError("it has no words")
    except (OSError, EOFError, ValueError, zlib.error, zipfile.BadZipFile) as error:
        cause = str(getattr(error, "strerror", None) or error)[:200]
        raise HanError(
            f"Can't read word vectors from {path.name}: {cause}. --vectors takes a word and its "
            "numbers on each line, or word2vec's .bin, either plain or in a .gz or .zip."
        ) from error
    if wordless:
        lines = counted(wordless, "line")
        warnings.warn(f"Skipped {lines} of {path.name} with numbers and no word.", stacklevel=2)
    return found


def _open(path: Path, stack: ExitStack) -> BufferedReader:
    file: Any
    if path.suffix.lower() == ".zip":
        archive = stack.enter_context(zipfile.ZipFile(path))
        names = [
            name for name in archive.namelist() if not (name.endswith("/") or HIDDEN.search(name))
        ]
        if len(names) != 1:
            raise ValueError(f"it holds {labels.listing(names)}; unzip the one that you want")
        file = archive.open(names[0])
    else:
        file = gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")  # noqa: SIM115
    return stack.enter_context(BufferedReader(file, _LONGEST_LINE))


def _entries(file: BufferedReader) -> Iterator[tuple[str, int, Any]]:
    """Each word, the size that its vector should have, and its values."""
    if file.peek().startswith(_FASTTEXT_MODEL):
        raise ValueError("it is a whole fastText model; use the .vec file published beside it")
    numbered = enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), start=1)
    lines = ((at, line.removeprefix(b"\xef\xbb\xbf")) for at, line in numbered if line.strip())
    first = next(lines, (1, b""))
    head = first[1].split()
    if len(head) == 2 and all(map(bytes.isdigit, head)):
        count, size = map(int, head)
        is_text = _numbers_at_end(file.peek().lstrip().partition(b"\n")[0]) > 1
        entries = _text(lines, size) if is_text else _binary(file, size)
    else:  # one line can't tell the size: its word may be missing, a phrase or a number
        top = [first, *islice(lines, 20)]
        count, size = 0, min(multimode(_numbers_at_end(line) for _, line in top))
        entries = _text(chain(top, lines), size)
    if size < 2:
        raise ValueError("its first line is neither a vector nor a count and a size")
    for word, values in entries:
        count -= 1
        yield word.decode(errors="replace"), size, values
    if count > 0:
        raise ValueError(f"it is cut short, by {count:,} words")


def _numbers_at_end(line: bytes) -> int:
    return len(list(takewhile(_NUMBER.fullmatch, reversed(line.split()))))


def _text(lines: Iterator[tuple[int, bytes]], size: int) -> Iterator[tuple[bytes, list[bytes]]]:
    for number, line in lines:
        word, *values = line.rsplit(None, size)  # GloVe has words with spaces, such as ". . ."
        if len(values) == size:
            yield word, values
        elif _numbers_at_end(line) == size:
            yield b"", []
        else:
            raise ValueError(f"line {number:,} has {len(values)} numbers, not {size}")


def _binary(file: BufferedReader, size: int) -> Iterator[tuple[bytes, NDArray[np.float32]]]:
    while word := b"".join(iter(lambda: file.read(1).strip(b" "), b"")).strip():
        yield word, np.frombuffer(file.read(4 * size), dtype="<f4")


def place_vectors(
    embedding: NDArray[np.float32], words: Sequence[str], vectors: Vectors, learned: Container[str]
) -> None:
    """Write the vectors into `embedding`, except in the rows that are `learned` already.

    Where some are, a linear map fitted on them carries the vectors into their space.
    """
    rows = np.array([row for row, word in enumerate(words) if word in vectors])
    table = np.stack([vectors[words[row]] for row in rows])
    table -= table.mean(axis=0)
    table /= table.std() or 1
    old = np.array([words[row] in learned for row in rows])
    if old.any():
        known, mean = table[old], embedding[rows[old]].mean(axis=0)
        ridge = known.T @ known + 10 * np.eye(table.shape[1])
        mapping = np.linalg.solve(ridge, known.T @ (embedding[rows[old]] - mean))
        embedding[rows[~old]] = mean + table[~old] @ mapping
    elif table.shape[1] == embedding.shape[1]:
        embedding[rows] = SPREAD * table
