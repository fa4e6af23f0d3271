"""A function from texts to probabilities, as a model."""

import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from importlib import import_module
from operator import attrgetter
from threading import Thread
from typing import Any
from uuid import uuid4

from han import labels as spellings
from han.errors import HanError, ModelError


class Function:
    def __init__(
        self,
        predict: Callable[[list[str]], Any],
        labels: Iterable[object],
        name: str,
        timeout: float | None,
    ) -> None:
        if not callable(predict):
            raise HanError(
                f"wrap takes a function from texts to probabilities, not {type(predict).__name__}. "
                "For a scikit-learn pipeline, give pipeline.predict_proba."
            )
        listed = isinstance(labels, Iterable) and not isinstance(labels, str)
        self.labels = tuple(map(str, labels)) if listed else ()
        if len({*map(spellings.key, self.labels)}) < max(len(self.labels), 2):
            raise HanError(f"`labels` lists two or more different labels, not {labels!r:.60}.")
        if timeout is not None and not (isinstance(timeout, int | float) and 0 < timeout < 1e6):
            raise HanError(f"`timeout` is a number of seconds, or None, not {timeout!r}.")
        self.name, self._predict, self._timeout = name, predict, timeout
        self.fingerprint = uuid4().hex  # nothing tells whether two functions are the same

    def predict_proba(self, texts: Sequence[str]) -> Any:
        answer: Future[Any] = Future()

        def ask() -> None:
            try:
                answer.set_result(self._predict(list(texts)))
            except (Exception, SystemExit) as error:
                answer.set_exception(error)

        if self._timeout is None:
            ask()
        else:  # not on an executor, whose threads would keep the program from ending
            Thread(target=ask, name=f"han-{self.name}", daemon=True).start()
        if not wait([answer], self._timeout).done:
            raise ModelError(
                f"{self.name} gave no answer in {self._timeout:g} seconds. If it is only slow, "
                "give han.wrap a longer timeout or a smaller batch_size."
            )
        if error := answer.exception():
            raise ModelError(f"{self.name} raised {_described(error)}") from error
        return answer.result()


def imported(source: str) -> Any:
    """The object that "py:module:name" stands for. This runs the module's code."""
    module, _, name = source.removeprefix("py:").rpartition(":")
    if not (module and name):
        raise HanError(f'"{source}" must name a module and an object in it: py:my_module:model.')
    if "" not in sys.path:  # the current folder, as `python -m` has it
        sys.path.append("")
    try:
        return attrgetter(name)(import_module(module))
    except (Exception, SystemExit) as error:
        raise ModelError(f"Can't load {source}: {_described(error)}") from error


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split()):.200}"
