"""Raw text -> sentences and words, as spans of the original."""

from typing import Any, NamedTuple

from han.errors import HanError
from han.text.punkt import Punkt, bundled_parameters
from han.text.sentences import sentence_ends
from han.text.words import find_words, without_tags

MAX_CHARACTERS = 200_000
TOKENIZER_VERSION = 1
_EMPTY = "The text is empty. Type or paste a review."


class Split(NamedTuple):
    words: list[str]
    edges: list[int]  # start and end of each word, in turn
    ends: list[int]  # for each sentence, the index of the word after its last


def check_text(text: str) -> None:
    """The refusals that need no work."""
    if not isinstance(text, str):
        raise HanError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise HanError(
            f"The text is too long: {len(text):,} characters, and the limit is "
            f"{MAX_CHARACTERS:,}. Shorten it, or split it into parts."
        )
    if not text.strip():
        raise HanError(_EMPTY)


class Tokenizer:
    def __init__(self, settings: dict[str, Any] | None = None) -> None:
        self.settings = settings or {"version": TOKENIZER_VERSION, "punkt": bundled_parameters()}
        self.punkt = Punkt(self.settings["punkt"])

    def split(self, text: str) -> Split:
        """Split a text, or refuse one that is blank or too long."""
        check_text(text)
        plain = without_tags(text)
        words, edges = find_words(plain)
        if not words:
            raise HanError(_EMPTY)
        return Split(words, edges, sentence_ends(plain, words, edges, self.punkt))
