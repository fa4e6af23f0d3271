"""Stored bytes -> text: through gzip and an encoding, within limits that keep memory bounded."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, cast
from zipfile import BadZipFile

import chardet

from han.errors import HanError

ENCODINGS = {  # those that spreadsheets write
    **{"utf-8": "Unicode", "utf-16": "Unicode", "cp1252": "Western", "cp1250": "Central European"},
    **{"cp1251": "Cyrillic", "mac-roman": "Western, Mac", "gb18030": "Simplified Chinese"},
    **{"big5": "Traditional Chinese", "cp932": "Japanese", "cp949": "Korean"},
}
_CANDIDATES = [*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"]
LONGEST = 50_000_000  # characters of a line or a cell, and bytes that decide an encoding
WHOLE_FILE_LIMIT = 200_000_000  # bytes, unpacked, of a format that can't be streamed
_MOST_BLANK = 1_100_000  # a sheet can be saved with all of its 1,048,576 rows


@dataclass(frozen=True)
class Source:
    name: str
    stored: Callable[[], IO[bytes]]
    encoding: str | None = None

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.stored() as file:
                zipped = file.read(2) == b"\x1f\x8b"
                file.seek(0)
                yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if zipped else file
        except (EOFError, zlib.error, gzip.BadGzipFile, BadZipFile) as error:
            raise HanError(f"{self.name} is a damaged gzip or zip file. Copy it again.") from error
        except UnicodeError as error:
            raise HanError(
                f"{self.name} is not text in {self.encoding}. Save it as CSV in UTF-8 or as xlsx, "
                "or name its encoding with --encoding."
            ) from error
        except OSError as error:
            raise HanError(f"Can't read {self.name}: {error.strerror or error}.") from error

    def refuse_bomb(self, stored_size: int) -> None:
        size = lines = 0
        with self.open() as file:
            while not isinstance(file, io.BufferedReader) and (part := file.read(2**20)):
                size, lines = size + len(part), lines + part.count(b"\n")
                if size > 100 * stored_size and (size > WHOLE_FILE_LIMIT or lines > _MOST_BLANK):
                    raise HanError(
                        f"{self.name} unpacks to over 100 times its size, which is too large for "
                        "real reviews. Unpack it, and see what it holds."
                    )

    def detected(self) -> "Source":
        """With its encoding settled."""
        if not (encoding := self.encoding):
            with self.open() as file:
                found = chardet.detect(
                    file.read(LONGEST), max_bytes=LONGEST, include_encodings=_CANDIDATES
                )["encoding"]
            encoding = "utf-8" if found in (None, "ascii", "UTF-8-SIG") else str(found)
        try:
            "".encode(encoding)
        except (LookupError, ValueError) as error:
            raise HanError(f'"{encoding}" is no encoding. Try {", ".join(ENCODINGS)}.') from error
        return replace(self, encoding=codecs.lookup(encoding).name)

    @property
    def notes(self) -> list[str]:
        return [] if self.encoding == "utf-8" else [f"Read in the encoding {self.encoding}."]

    @contextmanager
    def _text(self) -> Iterator[IO[str]]:
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        with self.open() as file, io.TextIOWrapper(file, encoding, newline="") as text:
            yield text

    def read(self, most: int) -> str:
        with self._text() as file:
            return file.read(most)

    def lines(self) -> Iterator[str]:
        """Line ends come through as they are."""
        blank = 0
        with self._text() as file:
            for number, line in enumerate(iter(partial(file.readline, LONGEST + 1), ""), start=1):
                blank += not line.strip(' \t\r\n,;|"')
                if len(line) > LONGEST:
                    raise self.too_long(number)
                if blank > _MOST_BLANK and blank > 0.9 * number:
                    raise HanError(f"{self.name} has over a million blank lines. Remove them.")
                yield line

    def too_long(self, line: int) -> HanError:
        return HanError(
            f"{self.name} has a text that is too long at line {line:,}: over {LONGEST:,} "
            "characters. Remove it, or close a quote that opens there."
        )
