"""An explanation as columns of numbers, for work that would be slow over `Word` objects."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from han.explanation import Explanation
from han.model.documents import Integers
from han.text.vocabulary import LONGEST_WORD

Floats = NDArray[np.float64]


class WordTable:
    """One entry for each word of the text, struck ones too."""

    def __init__(self, result: Explanation) -> None:
        self.result, arrays = result, result.arrays
        self.starts, self.ends = np.array(arrays.edges).reshape(-1, 2).T
        self.firsts = np.array([0, *arrays.ends])  # each sentence's first word, then the end
        self.owners = np.repeat(np.arange(len(arrays.ends)), np.diff(self.firsts))
        self.sentence_weights = np.asarray(arrays.sentence_weights, dtype=float)
        self.weights = np.asarray(arrays.word_weights, dtype=float)
        self.shades: Floats = np.sqrt(self.sentence_weights)[self.owners] * self.weights
        self.kept = np.ones(len(self.starts), dtype=bool)
        self.kept[list(arrays.struck)] = False

    def text(self, word: int) -> str:
        return self.result.text[self.starts[word] : self.ends[word]]

    def sentence_span(self, sentence: int) -> tuple[int, int]:
        first, last = self.firsts[sentence], self.firsts[sentence + 1] - 1
        return int(self.starts[first]), int(self.ends[last])

    @cached_property
    def lengths(self) -> Integers:
        """How many words of each sentence the model read."""
        return np.bincount(self.owners[self.kept], minlength=len(self.sentence_weights))

    @cached_property
    def effects(self) -> tuple[Floats, Floats]:
        """Of each sentence and each word; zero where struck, or where none were computed."""
        sentences, words = np.zeros(len(self.lengths)), np.zeros(len(self.starts))
        if effects := self.result.effects:
            sentences[self.lengths > 0] = effects.sentences
            words[self.kept] = [effect for row in effects.words for effect in row]
        return sentences, words

    @cached_property
    def shares(self) -> Floats:
        """Shades that sum to 1, so that two models' can be subtracted."""
        return self.shades / max(float(self.shades.sum()), 1e-12)

    def shares_over(self, other: "WordTable") -> Floats:
        """Our shares over another table's words, spread evenly over each word's characters."""
        if np.array_equal(self.starts, other.starts) and np.array_equal(self.ends, other.ends):
            return self.shares
        edges = np.column_stack([self.starts, self.ends]).ravel()
        totals = np.repeat(np.concatenate([[0], np.cumsum(self.shares)]), 2)[1:-1]
        before, after = (np.interp(side, edges, totals) for side in (other.starts, other.ends))
        return np.asarray(after - before)

    def top_line(self, count: int = 5) -> str:
        """The darkest words, each once, less punctuation and strings too long to be words."""
        found: dict[str, str] = {}
        for word in np.argsort(-self.shades, kind="stable").tolist():
            if len(found) == count or not self.result.has_attention:
                break
            text = self.text(word)
            if self.kept[word] and text[0].isalnum() and len(text) <= LONGEST_WORD:
                found.setdefault(text.lower(), text)
        return " ".join(found.values())
