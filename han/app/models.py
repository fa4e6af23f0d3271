"""Loading a listed model, and explaining with it through the cache."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

import han
from han.app import cache, cards, jobs, libraries
from han.app.view import Spans
from han.errors import HanError, ModelError
from han.models import listing
from han.progress import Progress

_FIRST_ANSWER = 2  # seconds


@contextmanager
def watched(name: str) -> Iterator[None]:
    """Logs a model's fault, but not its message, which may quote a visitor's text."""
    try:
        yield
    except ModelError as error:
        cause = type(error.__cause__ or error).__name__
        logging.getLogger("han").error("The model %r cannot answer: %s", name, cause)
        raise


def load(name: str, among: cards.Listed | None = None) -> "han.Classifier":
    """`among` is by default what the visitor of the running page may choose."""
    among = cards.listed() if among is None else among
    libraries.import_for_models()
    with watched(name):
        source = name if listing.is_foreign(among.get(name)) else cards.path(name, among)
        try:
            return han.load(source, called=name)
        except HanError as error:  # a listed model that does not load is no fault of the visitor's
            raise ModelError(str(error)) from error


def explain(
    model: "han.Classifier", text: str, struck: Spans = (), verbatim: bool = False
) -> han.Explanation:
    def compute() -> han.Explanation:
        with jobs.going_first() if model.is_han else nullcontext():
            return model.explain(text, without=struck, verbatim=verbatim)

    return cache.remembered((model.name, model.hash, text, struck, verbatim), compute)


def first_to_read(text: str, among: cards.Listed, progress: Progress) -> str:
    """The first of han's own checkpoints that can read the text, or ""."""
    for name in (name for name, source in among.items() if not listing.is_foreign(source)):
        progress(0)
        with suppress(HanError):  # a damaged file reads nothing
            if load(name, among).explain(text).readable:
                return name
    return ""


def warm_up(progress: Progress) -> None:
    """Load the first model while the browser is busy with the first page."""
    among = cards.listed_for(None)
    with suppress(HanError):  # the page says why it can't be read
        model = load(cards.opening(among) or "", among)
        # Some texts need nltk, or the table of misspellings. Those come after the first answer.
        time.sleep(_FIRST_ANSWER)
        progress(0.5)
        model.explain("We met at 5 p.m. on Friday, and it was terible.")
