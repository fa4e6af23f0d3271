"""Finding the review in a text that was copied from a web page."""

from han.text.pasted.review import Review, find_review, without_tags
from han.text.pasted.several import Score

__all__ = ["Review", "Score", "find_review", "without_tags"]
