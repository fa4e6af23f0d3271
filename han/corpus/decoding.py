"""Bytes -> text, through gzip and whichever encoding a spreadsheet chose."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from han.errors import HanError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Read a byte that is not UTF-8 as Windows-1252, so that files which mix the two also work."""
    assert isinstance(error, UnicodeDecodeError)
    byte = error.object[error.start : error.start + 1]
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1"), error.start + 1


codecs.register_error("han-windows", _as_windows)


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            zipped = file.peek(2)[:2] == b"\x1f\x8b"
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if zipped else file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise HanError(
            f"{path.name} is a truncated or damaged gzip file. Copy it again."
        ) from error
    except UnicodeError as error:
        raise HanError(f"{path.name} is damaged text ({error}). Save it again as UTF-8.") from error
    except OSError as error:
        raise HanError(f"Can't read {path}: {error.strerror or error}.") from error


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """Line ends come through as they are."""
    with open_bytes(path) as file:
        encoding = encoding_of(file.read(65_536), path.name)
        file.seek(0)
        errors = "han-windows" if encoding == "utf-8-sig" else "strict"
        with io.TextIOWrapper(file, encoding, errors, newline="") as text:
            yield text


def decode(content: bytes, name: str) -> str:
    encoding = encoding_of(content[:65_536], name)
    return content.decode(encoding, "han-windows" if encoding == "utf-8-sig" else "replace")


def encoding_of(head: bytes, name: str) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 4, 10 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    controls = len(head) - len(head.translate(None, bytes(range(9))))
    strays = len(head) - len(head.decode("utf-8", "ignore").encode())
    if controls > 4 + len(head) / 50 or strays > 8 + len(head) / 4:
        raise HanError(
            f"{name} is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it as CSV in UTF-8, or as xlsx."
        )
    return "utf-8-sig"
