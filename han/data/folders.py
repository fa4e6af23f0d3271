"""A folder of texts, on disk or in a zip: a review a file, labelled by its subfolder."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from han.data.columns import VERDICT
from han.data.notes import Note, OptionError
from han.data.rows import Problem, Reason
from han.data.source import Source
from han.data.table import RawRow, Table
from han.display import counted, valid
from han.errors import HanError
from han.labels import key, listing

HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$)")
ABOUT = re.compile(r"(?i)(readme|licen[cs]e)(\.\w+)?")  # at the top, and nowhere else
_SPLIT = re.compile(r"(?i)train(ing)?|test(ing)?|val(id(ation)?)?|dev")
_UNLABELLED = "unsup"  # the official IMDB download keeps reviews with no label under this name


def read_folder(name: str, files: dict[str, Source]) -> Table:
    """`files` are by their paths inside the folder."""
    paths = sorted((each for each in files if not HIDDEN.search(each)), key=PurePosixPath)
    texts = [x for x in paths if re.search(r"(?i)\.txt(\.gz)?$", x) and not ABOUT.fullmatch(x)]
    if not texts:
        raise HanError(f"{name} has no .txt files. Put them in a subfolder for each label.")
    folders = _subfolders(texts)
    levels = list(zip(*folders.values(), strict=False))
    titles = [f"folder {at} label" for at in range(1, len(levels) + 1)]
    rated = [at for at, level in enumerate(levels) if any(VERDICT.fullmatch(key(x)) for x in level)]
    if len(levels) == 1 or len(rated) == 1:
        titles[rated[0] if rated else 0] = "label"
    encodings: dict[str | None, list[Note]] = {}

    def raw_rows() -> Iterator[RawRow]:
        for path, labels in folders.items():
            text, problem = "", None
            try:
                source, notes = files[path].detected()
                text = source.whole().rstrip("\r\n")
                encodings.setdefault(source.encoding, notes)
            except HanError as error:
                problem = Problem(
                    Reason.BAD_FILE, (error.note.text if isinstance(error, OptionError) else error,)
                )
            labels = ["" if each == _UNLABELLED else each for each in labels[: len(levels)]]
            yield RawRow(f"file {valid(path)}", [valid(path), text, *map(valid, labels)], problem)

    sum(1 for _ in raw_rows())  # learns the encodings
    notes = [note for each in encodings.values() for note in each]
    if others := [each for each in paths if each not in folders]:
        notes += [Note(f"Passed over {counted(len(others), 'file')}: {listing(others, 3)}.")]
    return Table(["file", "text", *titles], raw_rows, notes)


def _subfolders(texts: list[str]) -> dict[str, list[str]]:
    """The folders that could be each text's label. Where some have one, the rest are left out."""
    folders = {path: path.split("/")[:-1] for path in texts}
    outer = {each[0] for each in folders.values() if each}
    if all(map(_SPLIT.fullmatch, outer)):  # train/pos/1.txt
        folders = {path: each[1:] for path, each in folders.items()}
    return {path: each for path, each in folders.items() if each} or folders
