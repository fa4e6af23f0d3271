"""Loading a listed checkpoint, and explaining with it through the cache."""

import gc
import time
from contextlib import suppress
from functools import cache as once
from importlib import import_module
from threading import Lock

import han
from han.app import cache, cards, jobs
from han.app.view import Spans
from han.errors import HanError
from han.models import checkpoint

_FIRST_ANSWER = 2  # seconds
_importing = Lock()


def load(name: str, among: cards.Listed | None = None) -> "han.Classifier":
    """`among` is by default what the visitor of the running page may choose."""
    file = cards.path(name, cards.listed() if among is None else among)
    with _importing:
        _import_torch()
    return han.load(name if name in checkpoint.available() else file, called=name)


def explain(model: "han.Classifier", text: str, struck: Spans = ()) -> han.Explanation:
    def compute() -> han.Explanation:
        with jobs.going_first():
            return model.explain(text, without=struck)

    return cache.remembered((model.name, model.hash, text, struck), compute)


@once
def _import_torch() -> None:
    gc.disable()  # an import makes no garbage, yet sets off many collections
    try:
        import_module("han.explain.loading")
    finally:
        gc.freeze()
        gc.enable()
    import_module("torch").set_num_threads(1)  # or each of the server's threads starts its own team


def warm_up() -> None:
    """Load the first checkpoint while the browser is busy with the first page."""
    among = cards.listed_for(None)
    with suppress(HanError):  # the page says why it can't be read
        model = load(cards.opening(among) or "", among)
        # Some texts need nltk, or the table of misspellings. Those come after the first answer.
        time.sleep(_FIRST_ANSWER)
        model.explain("We met at 5 p.m. on Friday, and it was terible.")
