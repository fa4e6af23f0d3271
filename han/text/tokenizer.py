"""Splitting a text into sentences and words.

A checkpoint freezes its tokenizer's version. A change of behaviour needs a new version.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import filterfalse
from typing import Any, NamedTuple

from han.errors import EmptyTextError, HanError, TextTooLongError
from han.text import unspaced
from han.text.edited import Edited, SkippedPart
from han.text.pasted.review import Review, find_review, without_tags
from han.text.plain import take_in_entities, undisguised
from han.text.punkt import Punkt, bundled_parameters
from han.text.sentences import sentence_ends
from han.text.stops import FirstStops, Stops
from han.text.words import find_words

MAX_CHARACTERS = 200_000
TOKENIZER_VERSION = 2
_EMPTY = "The text is empty. Type or paste a review."


class Split(NamedTuple):
    words: list[str]  # in their plain form, which may differ from the text of their spans
    edges: list[int]  # start and end of each word, in turn
    ends: list[int]  # for each sentence, the index of the word after its last
    review: Review = Review(Edited(""))  # in which the words were found

    @property
    def skipped(self) -> tuple[SkippedPart, ...]:
        """A tag inside a word, as in "<b>un</b>real", is part of that word's span instead."""
        parts = self.review.skipped
        return tuple(part for part in parts if bisect_right(self.edges, part.start) % 2 == 0)


def check_text(text: str) -> None:
    """Refuse what is not a string, is blank or is too long, before any work on it."""
    if not isinstance(text, str):
        raise HanError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise TextTooLongError(
            f"The text is too long: {len(text):,} characters, and the limit is "
            f"{MAX_CHARACTERS:,}. Shorten it, or split it into parts."
        )
    if not text.strip():
        raise EmptyTextError(_EMPTY)


def settings(version: int = TOKENIZER_VERSION) -> dict[str, Any]:
    """What a new checkpoint stores of its tokenizer."""
    return {"version": version, "punkt": bundled_parameters()}


class Tokenizer:
    def __init__(self, stored: dict[str, Any] | None = None, known: Iterable[str] = ()) -> None:
        """`known` is the checkpoint's vocabulary, which decides how it reads Chinese."""
        self.settings = stored or settings()
        self.version: int = self.settings["version"]
        self.punkt = Punkt(self.settings["punkt"])
        self.known_unspaced = frozenset(
            filter(unspaced.is_unspaced, filterfalse(str.isascii, known))
        )

    def split(self, text: str, verbatim: bool = False) -> Split:
        """Split the review in a text, or all of it. Refuse one that is blank or too long."""
        check_text(text)
        review = find_review(text, verbatim)
        if self.version == 1:
            text, stops = review.plain.text, FirstStops
        else:
            plain = undisguised(review.plain.text)
            text, stops = without_tags(plain.text), Stops
        words, edges = find_words(text, self.version)
        if not words:
            raise EmptyTextError(_EMPTY)
        if self.version > 1 and not text.isascii():
            words, edges = unspaced.keep_words(text, words, edges, self.known_unspaced)
        ends = sentence_ends(text, stops(words, edges, self.punkt))
        if self.version > 1:
            edges = plain.as_typed(edges)
            take_in_entities(review.plain.text, plain.edits, edges)
        return Split(words, review.plain.as_typed(edges), ends, review)
