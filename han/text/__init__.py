"""Raw text -> sentences and words, as spans of the original -> rows of a vocabulary."""

from han.text.pasted.review import find_review
from han.text.pasted.several import Score
from han.text.tokenizer import (
    MAX_CHARACTERS,
    TOKENIZER_VERSION,
    Split,
    Tokenizer,
    check_text,
    settings,
)

__all__ = [
    "MAX_CHARACTERS",
    "TOKENIZER_VERSION",
    "Score",
    "Split",
    "Tokenizer",
    "check_text",
    "find_review",
    "settings",
]
