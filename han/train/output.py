"""The files that a run writes. They are checked before any work, and locked until it ends."""

import math
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from han.atomic import check_writable, remove_drafts
from han.errors import HanError
from han.models import checkpoint
from han.train.job import Job

_DOUBLINGS = 8


def check_output(job: Job, inputs: Iterable[Path | None]) -> None:
    check_writable(job.output, [path for path in inputs if path])
    if job.output.suffix != checkpoint.SUFFIX:
        raise HanError(f"A checkpoint's name ends in {checkpoint.SUFFIX}; {job.output} doesn't.")
    try:
        if job.cache:
            job.cache.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise HanError(f"Can't use {job.cache} as --cache: {error.strerror}.") from error


@contextmanager
def sole_writer(job: Job) -> Iterator[None]:
    """The system frees the lock when its process dies, so a killed run blocks nobody."""
    lock = Path(f"{job.output.resolve()}.lock")
    try:
        held = FileLock(lock, timeout=0).acquire()
    except Timeout as error:
        raise HanError(
            f"Another run is writing {job.output}. Wait for it, or choose another output."
        ) from error
    with held:
        try:
            remove_drafts(job.output)
            remove_drafts(job.state_path)
            yield
        finally:
            with suppress(OSError):  # Windows keeps an open file; filelock removes it there
                lock.unlink()


def keep_previous(path: Path) -> Path | None:
    """Copy the model that is about to be replaced to a name that nothing has, and give that."""
    if not path.is_file() or not path.stat().st_size:
        return None
    names = (path.with_stem(f"{path.stem}.old{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    return Path(shutil.copy2(path, kept))


def snapshot_steps(steps: int) -> set[int]:
    """Step 0, and the last eight powers of two, because attention forms early."""
    last = int(math.log2(steps))
    return {0, *(2**power for power in range(max(0, last - _DOUBLINGS + 1), last + 1))}


def snapshot_path(job: Job, reviews: int) -> Path:
    return job.output.with_stem(f"{job.output.stem}-{reviews}")
