"""Checkpoints, shared by the process, and results, which each visitor keeps alone."""

import gc
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import nullcontext, suppress
from functools import cache
from importlib import import_module
from threading import Lock, Thread
from typing import TypeVar

import streamlit as st

import han
from han import checkpoint
from han.app import cards, tasks
from han.app.view.strikes import Spans
from han.errors import HanError

T = TypeVar("T")

_REMEMBERED = 16
_LONG_TEXT = 10_000
_one_long_text_at_a_time = Lock()  # bounds the server's memory, however many visitors there are


def load(name: str) -> "han.Classifier":
    cards.path(name)  # refuses all but a listed name
    _one_thread_a_visitor()
    return han.load(name)


@cache
def _one_thread_a_visitor() -> None:
    """Every run is on a new thread, for which torch would start a new team of its own."""
    import torch

    torch.set_num_threads(1)


def explain(model: "han.Classifier", text: str, struck: Spans = ()) -> han.Explanation:
    key = model.name, model.hash, struck
    return _remembered(text, key, lambda: model.explain(text, without=struck))


def effects(model: "han.Classifier", text: str, struck: Spans, label: str) -> han.Effects:
    def compute() -> han.Effects:
        def report(share: float) -> None:
            if share < 1:
                bar.progress(share, "Leaving out each word in turn")

        return model.effects(text, label, without=struck, progress=report)

    bar = st.empty()
    try:
        return _remembered(text, (model.hash, struck, label, "effects"), compute)
    finally:
        bar.empty()


def reader_of(text: str) -> str | None:
    names = tuple(checkpoint.available())
    return _remembered(text, ("reader", names), lambda: cards.first_to_read(text, names))


def _remembered(text: str, key: Hashable, compute: Callable[[], T]) -> T:
    """Results for the visitor's current text."""
    if st.session_state.get("results", (None,))[0] != text:
        st.session_state.results = text, OrderedDict()
    results: OrderedDict[Hashable, T] = st.session_state.results[1]
    if key not in results:
        with _one_long_text_at_a_time if len(text) > _LONG_TEXT else nullcontext(), tasks.paused():
            results[key] = compute()
        if len(results) > _REMEMBERED:
            results.popitem(last=False)
    results.move_to_end(key)
    return results[key]


@cache
def warm_up() -> None:
    """Import torch while the browser is busy with the first page."""

    def work() -> None:
        gc.disable()  # an import makes no garbage, yet sets off many collections
        try:
            import_module("han.classifier")
        finally:
            gc.freeze()
            gc.enable()

    Thread(target=work, daemon=True).start()


@cache
def warm_up_tokenizer(name: str) -> None:
    """Some texts need nltk, or the table of slips. Both would slow the first answer."""

    def work() -> None:
        with suppress(HanError):  # the page says why it can't be read
            load(name).explain("We met at 5 p.m. on Friday, and it was terible.")

    Thread(target=work, daemon=True).start()
