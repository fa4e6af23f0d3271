"""Raw text -> sentences and words, as spans of the original -> rows of a vocabulary."""

from han.text.edited import SkippedPart, SkipReason
from han.text.pasted import Review, Score, find_review
from han.text.tokenizer import MAX_CHARACTERS, TOKENIZER_VERSION, Tokenizer, check_text, settings
from han.text.words import Split

__all__ = [
    "MAX_CHARACTERS",
    "TOKENIZER_VERSION",
    "Review",
    "Score",
    "SkipReason",
    "SkippedPart",
    "Split",
    "Tokenizer",
    "check_text",
    "find_review",
    "settings",
]
