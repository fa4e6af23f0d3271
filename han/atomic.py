"""Writing a file so that it is either whole or untouched."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from han.errors import HanError


def check_writable(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse, before any work is done, an output that can't be written or is an input.

    An input may be a folder of .txt files.
    """
    if path.is_dir():
        raise HanError(f"Can't write {path}: it is a folder. Name a file.")
    if not path.parent.is_dir():
        raise HanError(f"Can't write {path}: there is no folder {path.parent}. Create it first.")
    for source in inputs:
        places = [path, *path.resolve().parents] if path.suffix == ".txt" else [path]
        if path.exists() and os.path.exists(source) and any(p.samefile(source) for p in places):
            raise HanError(f"Won't write over the input, {source}. Choose another output.")
    with _draft(path):
        pass


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft beside `path`, and move it into place if the block succeeds."""
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        yield path
        return
    path = path.resolve()  # write through a link
    with _draft(path) as draft:
        mode = (path if path.exists() else draft).stat().st_mode
        yield draft
        draft.chmod(mode)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".han-{secrets.token_hex(6)}.part")
    try:
        draft.touch(exist_ok=False)
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HanError(
            f"Can't write {path}: {error.strerror or error}. Choose another place."
        ) from error
