"""Importing the large libraries: late, so that the first page is quick, and one at a time.

Two threads that enter one library by different modules can end in Python's `_DeadlockError`.
"""

import gc
from functools import cache
from importlib import import_module
from threading import Lock

from threadpoolctl import threadpool_limits

# nltk is first: the tokenizer may be importing it right now, and it brings much of the rest.
_FOR_OTHER_PAGES = (
    *("nltk", "pandas", "scipy.stats", "sklearn.feature_extraction.text"),
    *("han.app.charts", "han.app.file.findings", "han.app.train.opening", "han.app.train.overview"),
)
_models_lock, _pages_lock = Lock(), Lock()


def import_for_models() -> None:
    with _models_lock:
        _import_torch()


def import_for_other_pages() -> None:
    """All that the pages other than the first and the lab need, and their jobs."""
    import_for_models()
    with _pages_lock:
        for name in _FOR_OTHER_PAGES:
            import_module(name)


@cache
def _import_torch() -> None:
    gc.disable()  # an import makes no garbage, yet sets off many collections
    try:
        import_module("han.explain.loading")
    finally:
        gc.freeze()
        gc.enable()
    # Or each of the server's threads starts its own team, whose idle members keep a core spinning.
    import_module("torch").set_num_threads(1)
    threadpool_limits(1, "blas")
