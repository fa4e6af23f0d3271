"""Raw text -> sentences and words, as spans of the original."""

from typing import Any, NamedTuple

from han.errors import HanError
from han.text.punkt import Punkt, bundled_parameters
from han.text.sentences import sentence_ends
from han.text.words import find_words, without_tags

MAX_CHARACTERS = 200_000
TOKENIZER_VERSION = 1


class Split(NamedTuple):
    words: list[str]
    edges: list[int]  # start and end of each word, in turn
    ends: list[int]  # for each sentence, the index of the word after its last


class Tokenizer:
    def __init__(self, settings: dict[str, Any] | None = None) -> None:
        self.settings = settings or {"version": TOKENIZER_VERSION, "punkt": bundled_parameters()}
        self.punkt = Punkt(self.settings["punkt"])

    def split(self, text: str) -> Split:
        """Split a text, or refuse one that is blank or too long."""
        if not isinstance(text, str):
            raise HanError(f"The text must be a string, not {type(text).__name__}.")
        if len(text) > MAX_CHARACTERS:
            raise HanError(
                f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
                "Shorten it, or split it into parts."
            )
        plain = without_tags(text)
        words, edges = find_words(plain)
        if not words:
            raise HanError("The text is empty. Type or paste a review.")
        return Split(words, edges, sentence_ends(plain, words, edges, self.punkt))
