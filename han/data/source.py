"""Stored bytes -> text: through gzip and an encoding, within limits that keep memory bounded."""

import codecs
import gzip
import io
import re
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Any

import chardet

from han.data.notes import Note, OptionError
from han.display import one_line
from han.errors import HanError

# Those that spreadsheets write. Given every encoding, chardet picks rare ones for short files.
ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "mac-roman"),
    *("gb18030", "big5", "cp932", "cp949"),
)
_CANDIDATES = [*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"]
LONGEST = 50_000_000  # characters of a line or a cell, and bytes that decide an encoding
WHOLE_FILE_LIMIT = 200_000_000  # bytes, unpacked, of a format that can't be streamed
_SAMPLE = re.compile(r'\w{0,12}[^\0-\x7f][^"\t\r\n]{0,40}')
_MOST_BLANK = 1_100_000  # a sheet can be saved with all of its 1,048,576 rows


@dataclass(frozen=True)
class Source:
    name: str
    stored: Callable[[], IO[bytes]]
    size: int  # as stored, which may be packed
    encoding: str | None = None

    @contextmanager
    def open(self) -> Iterator[Any]:
        """Whatever a library raises in this block, and they raise many types, is a `HanError`."""
        try:
            with self.stored() as file:
                zipped = file.read(2) == b"\x1f\x8b"
                file.seek(0)
                yield gzip.GzipFile(fileobj=file) if zipped else file
        except (HanError, MemoryError, CancelledError):
            raise
        except UnicodeError as error:
            cause = f"{self.name} is not text in {self.encoding}."
            advice = "Save it as CSV in UTF-8 or as xlsx, or name its encoding"
            raise OptionError(Note(cause, advice, "--encoding")) from error
        except Exception as error:
            damage = f"it is damaged ({error}). Save or copy it again"
            cause = getattr(error, "strerror", None) or damage
            raise HanError(f"Can't read {self.name}: {cause}.") from error

    def start(self, size: int) -> bytes:
        with self.open() as file:
            return bytes(file.read(size))

    def refuse_bomb(self) -> None:
        size = lines = 0
        with self.open() as file:
            while not isinstance(file, io.BufferedReader) and (part := file.read(2**20)):
                size, lines = size + len(part), lines + part.count(b"\n")
                if size > 100 * self.size and (size > WHOLE_FILE_LIMIT or lines > _MOST_BLANK):
                    raise HanError(f"{self.name} unpacks to over 100 times its size, too large.")

    def detected(self) -> tuple["Source", list[Note]]:
        """With its encoding settled, and a note that shows any but UTF-8 at work."""
        # chardet scores only the start of its input, and ASCII lines would tell it nothing.
        lines = io.TextIOWrapper(io.BytesIO(self.start(LONGEST)), "latin-1", newline="")
        telling = "".join(x for x in lines if not x.isascii() or "\0" in x).encode("latin-1")
        if not (encoding := self.encoding):
            found = chardet.detect(telling, max_bytes=LONGEST, include_encodings=_CANDIDATES)
            encoding = (found["encoding"] or "ascii").lower()
            encoding = "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding
        try:
            "".encode(name := codecs.lookup(encoding).name)
        except (LookupError, ValueError) as error:
            raise HanError(f'"{encoding}" is no encoding. Try {", ".join(ENCODINGS)}.') from error
        notes = []
        if name != "utf-8":
            sample = _SAMPLE.search(telling[:100_000].decode(name, "ignore"))
            shown = f', as in "{one_line(sample[0])}"' if sample else ""
            advice = "If that is garbled, name another" if sample else ""
            notes = [Note(f"Read in the encoding {name}{shown}.", advice, "--encoding")]
        return replace(self, encoding=name), notes

    def _decoded(self, file: Any) -> IO[str]:
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        return io.TextIOWrapper(file, encoding, newline="")

    def read(self, most: int) -> str:
        with self.open() as file, self._decoded(file) as text:
            return text.read(most)

    def whole(self) -> str:
        if len(text := self.read(LONGEST + 1)) > LONGEST:
            raise self.too_long(1)
        return text

    def lines(self) -> Iterator[str]:
        """Line ends come through as they are."""
        blank = 0
        with self.open() as file, self._decoded(file) as text:
            for number, line in enumerate(iter(partial(text.readline, LONGEST + 1), ""), start=1):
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
