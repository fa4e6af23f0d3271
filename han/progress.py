"""How long work reports its progress, and where it gives way."""

from collections.abc import Callable
from contextvars import ContextVar

Progress = Callable[[float], object]  # takes the share that is done, and may raise to stop the work

PAUSE = ContextVar[Callable[[], None]]("pause", default=lambda: None)  # set by whoever runs it


def give_way(*_: object) -> None:
    """For work inside a library, which takes no `Progress`. It may wait, or raise to stop it."""
    PAUSE.get()()
