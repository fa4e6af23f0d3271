"""Which reader a file needs: by its first bytes, then by its name."""

import io
import re
import weakref
import zipfile
from dataclasses import replace
from functools import partial
from gzip import GzipFile
from pathlib import Path, PurePath
from posixpath import commonpath

from han.data import line_files
from han.data.delimited import find_delimiter, read_delimited
from han.data.folders import ABOUT, HIDDEN, read_folder
from han.data.json_files import read_json
from han.data.notes import Note
from han.data.parquet import read_parquet
from han.data.source import WHOLE_FILE_LIMIT, Source
from han.data.table import Table
from han.data.workbooks import read_workbook
from han.data.xlsx import Xlsx
from han.display import counted, valid
from han.errors import HanError
from han.labels import listing

_JSON, _WORKBOOKS = ("json", "jsonl", "ndjson"), ("xlsx", "xlsm", "xls", "ods")
SUFFIXES = ("csv", "tsv", "tab", *_JSON, *_WORKBOOKS, "parquet", "txt", "ss")
_MARKUP = re.compile(r"(?i)\s*(<(!doctype|\?xml|html|head|meta|body|table|style)\b|%PDF-|MIME-Ver)")


def read_text(given: Path | bytes, encoding: str | None = None) -> tuple[str, str]:
    """One text, and a note that names its encoding unless that is UTF-8."""
    if isinstance(given, Path) and not given.is_fifo():
        source = _source(given, encoding)
    else:
        content = given if isinstance(given, bytes) else given.read_bytes()
        source = Source("The input", partial(io.BytesIO, content), len(content), encoding)
    source, notes = source.detected()
    return source.whole(), "".join(map(str, notes))


def _source(path: Path, encoding: str | None) -> Source:
    size = path.stat().st_size if path.exists() else 0
    return Source(valid(path.name), lambda: path.open("rb"), size, encoding)


def _suffix(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix[1:]


def open_table(
    path: Path, encoding: str | None = None, sheet: str | None = None, header: int | None = None
) -> Table:
    if path.is_dir():
        found = (each for each in path.rglob("*") if each.is_file())
        files = {each.relative_to(path).as_posix(): _source(each, encoding) for each in found}
        return read_folder(str(path), files)
    if not path.is_file():
        cause = "is a pipe or device; save it to a file" if path.exists() else "does not exist"
        raise HanError(f"{path} {cause}.")
    return read_table(_source(path, encoding), sheet, header)


def read_table(source: Source, sheet: str | None = None, header: int | None = None) -> Table:
    source.refuse_bomb()
    magic, suffix = source.start(4), _suffix(source.name)
    if magic == b"\xd0\xcf\x11\xe0":
        return read_workbook(source, None, sheet, header)
    if magic == b"PK\x03\x04":
        return _read_zip(source, sheet, header)
    if sheet:
        raise HanError(f"{source.name} has no sheets, so leave out --sheet.")
    if magic == b"PAR1" or suffix == "parquet":
        return read_parquet(source)
    source, notes = source.detected()
    table = _read_decoded(source, suffix, header)
    return replace(table, encoding=source.encoding, notes=[*notes, *table.notes])


def _read_decoded(source: Source, suffix: str, header: int | None) -> Table:
    head, plain_text = source.read(1_000_000), suffix in ("txt", "text")
    if suffix in _JSON or "".join(head[:200].split()).startswith(('{"', '[{"')):
        return read_json(source)
    if head.count("\0") > 4 + len(head) / 50:
        raise HanError(f"{source.name} is not text. Save it as CSV in UTF-8, or as xlsx.")
    if _MARKUP.match(head) and not plain_text:
        raise HanError(
            f"{source.name} is a web page or a document, not a table. If a spreadsheet program "
            "opens it, save it from there as xlsx or CSV."
        )
    if table := line_files.read_labelled(source, head):
        return table
    if not (delimiter := find_delimiter(head, plain_text)) and plain_text:
        return line_files.read_plain(source, header)
    return read_delimited(source, head, delimiter, header)


def _read_zip(source: Source, sheet: str | None, header: int | None) -> Table:
    """A workbook, one file of any format, or a folder of texts."""
    with source.open() as opened:
        if isinstance(opened, GzipFile):
            raise HanError(f"{source.name} is a workbook or a zip inside a gzip. Unpack the gzip.")
        archive = zipfile.ZipFile(file := source.stored())
        weakref.finalize(archive, file.close)
        parts = {part.filename.replace("\\", "/"): part for part in archive.infolist()}
        if any(part.flag_bits & 1 for part in parts.values()):
            raise HanError(f"{source.name} has a password. Save it without one.")
        size = sum(part.file_size for part in parts.values())
        book = "[Content_Types].xml" in parts or "mimetype" in parts
        if size > WHOLE_FILE_LIMIT and (book or size > 100 * source.size):
            way_out = "Save it as CSV" if book else "Unzip it"
            raise HanError(f"{source.name} unpacks to {size // 10**6:,} MB, too large. {way_out}.")
        if book:
            return read_workbook(source, Xlsx(archive), sheet, header)

    parts = {x: part for x, part in parts.items() if not (x.endswith("/") or HIDDEN.search(x))}
    wrapper = len(
        commonpath([f"/{x}".rpartition("/")[0] or "/" for x in parts] or ["/"]).rstrip("/")
    )
    files = {
        name[wrapper:]: replace(
            source, name=PurePath(name).name, stored=partial(archive.open, part)
        )
        for name, part in parts.items()
    }
    names = [name for name in files if not ABOUT.fullmatch(name)]
    names = [name for name in names if _suffix(name) in SUFFIXES] or names
    tables = [name for name in names if _suffix(name) != "txt" or len(names) == 1]
    if not tables or len(names) - len(tables) > 2:
        return read_folder(source.name, files)
    if len(tables) > 1:
        raise HanError(f"{source.name} holds several files: {listing(tables)}. Unzip one.")
    table = read_table(files[tables[0]], sheet, header)
    note = Note(f'Read "{tables[0]}", of {counted(len(files), "file")}.')
    return replace(table, notes=[note, *table.notes])
