"""See what a Hierarchical Attention Network read in a text.

>>> result = han.load("yelp").explain("Cold fries. Lovely staff!")
>>> result.label, result.probabilities, result.sentences, result.to_html()
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from han.errors import HanError, ModelError, TooMuchWorkError
from han.explain import Comparison, Explanation, compare, from_json
from han.explain.records import Breakdown, DeletionCurves, Effects, Flip, Phrase, Sentence, Word

if TYPE_CHECKING:
    from han.evaluation.records import evaluate
    from han.explain.classifier import Classifier
    from han.explain.loading import load, wrap

__version__ = "0.2.0"
__all__ = [
    "Breakdown",
    "Classifier",
    "Comparison",
    "DeletionCurves",
    "Effects",
    "Explanation",
    "Flip",
    "HanError",
    "ModelError",
    "Phrase",
    "Sentence",
    "TooMuchWorkError",
    "Word",
    "compare",
    "evaluate",
    "from_json",
    "load",
    "wrap",
]


def __getattr__(name: str) -> Any:
    """The classifier is imported on first use, because torch takes seconds."""
    if name == "evaluate":
        return import_module("han.evaluation.records").evaluate
    if name not in ("Classifier", "load", "wrap"):
        raise AttributeError(f"module 'han' has no attribute {name!r}")
    return getattr(import_module("han.explain.loading"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
