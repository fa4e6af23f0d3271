"""Which reader a file needs: by its first bytes, then by its name. And folders and zips."""

import io
import re
import weakref
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from gzip import GzipFile
from pathlib import Path, PurePath
from posixpath import commonpath

from han.corpus.binary_files import read_parquet, read_xlsx
from han.corpus.delimited import read_delimited
from han.corpus.json_files import read_json
from han.corpus.notes import Note
from han.corpus.rows import Problem, Reason
from han.corpus.source import LONGEST, WHOLE_FILE_LIMIT, Source
from han.corpus.table import RawRow, Table
from han.display import counted, valid
from han.errors import HanError
from han.labels import listing

SUFFIXES = ("csv", "tsv", "tab", "json", "jsonl", "ndjson", "xlsx", "xlsm", "parquet", "txt")
_HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$)")
_UNLABELLED = "unsup"  # the official IMDB download keeps reviews with no label under this name


def read_text(given: Path | bytes, encoding: str | None = None) -> tuple[str, str]:
    """One text, and a note that names its encoding unless that is UTF-8."""
    if isinstance(given, Path) and not given.is_fifo():
        return _text(_source(given, encoding))
    content = given if isinstance(given, bytes) else given.read_bytes()
    return _text(Source("The input", partial(io.BytesIO, content), len(content), encoding))


def _text(source: Source) -> tuple[str, str]:
    source, notes = source.detected()
    if len(text := source.read(LONGEST + 1)) > LONGEST:
        raise source.too_long(1)
    return text, "".join(notes)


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
        return _read_texts(str(path), files)
    if not path.is_file():
        cause = "is a pipe or device; save it to a file" if path.exists() else "does not exist"
        raise HanError(f"{path} {cause}.")
    return read_table(_source(path, encoding), sheet, header)


def read_table(source: Source, sheet: str | None, header: int | None) -> Table:
    source.refuse_bomb()
    magic, suffix = source.start(4), _suffix(source.name)
    if magic == b"\xd0\xcf\x11\xe0":
        raise HanError(f"{source.name} is an old or locked Excel file. Save it as xlsx or CSV.")
    if magic == b"PK\x03\x04":
        return _read_zip(source, sheet, header)
    if sheet:
        raise HanError(f"{source.name} has no sheets, so leave out --sheet.")
    if magic == b"PAR1" or suffix == "parquet":
        return read_parquet(source)
    source, notes = source.detected()
    start = "".join(source.read(200).split())
    if suffix in ("json", "jsonl", "ndjson") or start.startswith(('{"', '[{"')):
        table = read_json(source)
    else:
        table = read_delimited(source, suffix in ("txt", "text"), header)
    return replace(table, encoding=source.encoding, notes=[*map(Note, notes), *table.notes])


def _read_zip(source: Source, sheet: str | None, header: int | None) -> Table:
    """A workbook, one file of any format, or a folder of texts."""
    with source.open() as opened:
        if isinstance(opened, GzipFile):
            raise HanError(f"{source.name} is a workbook or a zip inside a gzip. Unpack the gzip.")
        archive = zipfile.ZipFile(file := source.stored())
    weakref.finalize(archive, file.close)
    parts = {part.filename.replace("\\", "/"): part for part in archive.infolist()}
    if "mimetype" in parts or any(part.flag_bits & 1 for part in parts.values()):
        raise HanError(f"{source.name} is locked, or is OpenDocument. Save it as xlsx or CSV.")
    size, book = sum(part.file_size for part in parts.values()), "[Content_Types].xml" in parts
    if size > WHOLE_FILE_LIMIT and (book or size > 100 * source.size):
        way_out = "Save it as CSV" if book else "Unzip it"
        raise HanError(f"{source.name} unpacks to {size // 10**6:,} MB, too large. {way_out}.")
    if book:
        return read_xlsx(source, sheet, header)
    files = {
        name: replace(source, name=PurePath(name).name, stored=partial(archive.open, part))
        for name, part in parts.items()
        if not name.endswith("/") and not _HIDDEN.search(name)
    }
    names = [name for name in files if _suffix(name) in SUFFIXES] or list(files)
    names = [name for name in names if not re.search("(?i)readme|licen[cs]e", name)] or names
    tables = [name for name in names if _suffix(name) != "txt" or len(names) == 1]
    if not tables or len(names) - len(tables) > 2:
        folder = commonpath([f"/{name}" for name in names] or ["/"]).rstrip("/")
        return _read_texts(source.name, {name[len(folder) :]: files[name] for name in names})
    if len(tables) > 1:
        raise HanError(f"{source.name} holds several files: {listing(tables)}. Unzip one.")
    table = read_table(files[tables[0]], sheet, header)
    note = f'Read "{tables[0]}", of {counted(len(files), "file")}.'
    return replace(table, notes=[Note(note), *table.notes])


def _read_texts(folder: str, files: dict[str, Source]) -> Table:
    """A review a file, labelled by its subfolder."""
    names = [name for name in files if _suffix(name) == "txt" and not _HIDDEN.search(name)]
    if not names:
        raise HanError(f"{folder} has no .txt files. Put them in a subfolder for each label.")
    labelled = [name for name in names if "/" in name]
    loose = len(names) - len(labelled) if labelled else 0
    notes = {f"Passed over {counted(loose, '.txt file')} outside its subfolders." if loose else ""}

    def records() -> Iterator[RawRow]:
        for name in sorted(labelled or names, key=PurePath):
            file, text, problem = valid(name), "", None
            try:
                text, note = _text(files[name])
                notes.add(note)
            except HanError as error:
                problem = Problem(Reason.BAD_FILE, (str(error),))
            label = file.partition("/")[0]
            cells = [file, text.rstrip("\r\n"), "" if label == _UNLABELLED else label]
            yield RawRow(f"file {file}", cells if labelled else cells[:2], problem)

    sum(1 for _ in records())  # learns the encodings
    return Table(
        ["file", "text", "label"][: 2 + bool(labelled)],
        records,
        [Note(each) for each in sorted(notes) if each],
    )
