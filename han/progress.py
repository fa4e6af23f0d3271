"""How long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[float], object]  # takes the share that is done, and may raise to stop the work
