"""Which reader a file needs: by its first bytes, then by its name. And folders of .txt files."""

from collections.abc import Iterator
from pathlib import Path

from han.corpus.binary_files import read_parquet, read_xlsx
from han.corpus.decoding import decode, open_bytes, open_text
from han.corpus.delimited import read_delimited
from han.corpus.json_files import read_json
from han.corpus.table import Record, Table
from han.display import counted, valid
from han.errors import HanError

_UNLABELLED = "unsup"  # the official IMDB download keeps reviews with no label under this name


def open_table(path: Path) -> Table:
    if path.is_dir():
        return _read_folder(path)
    if not path.is_file():
        cause = "is a pipe or device; save it to a file" if path.exists() else "does not exist"
        raise HanError(f"{path} {cause}.")
    with open_bytes(path) as file:
        magic = file.read(4)
    suffix = _suffix(path)
    if magic == b"PAR1" or suffix == ".parquet":
        return read_parquet(path)
    if magic == b"PK\x03\x04":
        return read_xlsx(path)
    if magic == b"\xd0\xcf\x11\xe0":
        raise HanError(f"{path.name} is an old or locked Excel file. Save it as xlsx or CSV.")
    with open_text(path) as text:
        start = "".join(text.read(200).split())
    if suffix in (".json", ".jsonl", ".ndjson") or start.startswith(('{"', '[{"')):
        return read_json(path)
    return read_delimited(path, plain_text=suffix in (".txt", ".text"))


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _read_folder(folder: Path) -> Table:
    files = sorted(
        path.relative_to(folder)
        for path in folder.rglob("*")
        if _suffix(path) == ".txt" and path.is_file()
    )
    files = [file for file in files if not any(part.startswith(".") for part in file.parts)]
    labelled = [file for file in files if len(file.parts) > 1]
    if not files:
        raise HanError(f"{folder} has no .txt files. Put them in a subfolder for each label.")
    loose = len(files) - len(labelled) if labelled else 0
    notes = [f"Passed over {counted(loose, '.txt file')} outside its subfolders."] if loose else []

    def records() -> Iterator[Record]:
        for file in labelled or files:
            name, text, problem = valid(file.as_posix()), "", ""
            try:
                with open_bytes(folder / file) as content:
                    text = decode(content.read(), file.name).rstrip("\r\n")
            except HanError as error:
                problem = str(error).rstrip(".")
            label = "" if file.parts[0] == _UNLABELLED else valid(file.parts[0])
            yield Record(f"file {name}", [name, text, label] if labelled else [name, text], problem)

    return Table(
        folder, ["file", "text", "label"] if labelled else ["file", "text"], records, notes
    )
