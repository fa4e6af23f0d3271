"""Writing a file so that it is either whole or untouched."""

import hashlib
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
    real = path.resolve()
    places = [real, *real.parents] if real.name.lower().endswith((".txt", ".txt.gz")) else [real]
    for source in inputs:
        if path.exists() and os.path.exists(source) and any(p.samefile(source) for p in places):
            raise HanError(f"Won't write over the input, {source}. Choose another output.")
    if real.is_file() or not path.exists():
        with _draft(real):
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
        with draft.open("rb+") as file:  # Windows syncs only what is open for writing
            os.fsync(file.fileno())
        draft.chmod(mode)
        draft.replace(path)


def remove_drafts(path: Path) -> None:
    """Clear what a killed writer of `path` left. Only for a caller that is its one writer."""
    path = path.resolve()
    for draft in path.parent.glob(f"{_draft_prefix(path)}*.part"):
        draft.unlink(missing_ok=True)


def _draft_prefix(path: Path) -> str:
    return f".han-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:8]}-"


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    # A rename would replace a read-only file, since it needs only the folder's permission.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise HanError(f"Can't write {path}: it is read-only. Choose another output.")
    draft = path.with_name(f"{_draft_prefix(path)}{secrets.token_hex(4)}.part")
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
