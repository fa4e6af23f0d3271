"""One checkpoint's reading of a file's reviews, to explore with no further runs.

Per-word arrays stay on disk, so memory barely grows with them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from han import labels
from han.analysis import batch
from han.analysis.metrics import Scores
from han.analysis.reviews import Reviews
from han.analysis.tasks import Progress
from han.analysis.words import top_words
from han.classifier import Classifier
from han.corpus import Row, Skipped
from han.display import one_line
from han.errors import HanError
from han.model.documents import Integers, offsets
from han.text.folding import fold
from han.text.words import without_tags

CONFIDENT = 0.7
_QUOTE = 200  # characters of a sentence shown in a table
_WORD = np.dtype([("id", np.int32), ("weight", np.float16)])


def quote(sentence: str) -> str:
    line = one_line(without_tags(sentence[: 2 * _QUOTE]))
    return line if len(line) <= _QUOTE else line[: _QUOTE - 1] + "…"


@dataclass(frozen=True)
class Uses:
    """Every occurrence of one word."""

    rows: Integers
    positions: Integers  # among the words of its review
    weights: NDArray[np.float64]


class Predictions:
    def __init__(self, reviews: Reviews, model: Classifier, progress: Progress) -> None:
        self.reviews, self.model = reviews, model
        self.probabilities = np.zeros((len(reviews), len(model.labels)), dtype=np.float32)
        self.reasons: dict[int, str] = {}
        self.skipped = Skipped()
        self._lengths = np.zeros(len(reviews), dtype=np.int64)
        self._attention = np.zeros((2, len(model.labels), len(model.vocabulary.words)), np.float32)
        self._folder = TemporaryDirectory(prefix="han-")
        self._words = Path(self._folder.name, "words")
        sentences, tops, done = [], [], 0
        for chunk in batch.chunks(reviews.corpus.rows()):
            sentence, top = zip(*self._take(chunk, done), strict=True)
            sentences.append(pa.array(sentence, pa.large_string()))
            tops.append(pa.array(top, pa.large_string()))
            done += len(chunk)
            progress(done / len(reviews))
        self.sentences, self.top_words = pa.chunked_array(sentences), pa.chunked_array(tops)
        self.predicted = np.where(self._lengths > 0, self.probabilities.argmax(axis=1), -1)

    def _take(self, chunk: list[Row], first: int) -> Iterator[tuple[str, str]]:
        """Store a chunk's numbers; yield each review's top sentence and top words."""
        with self._words.open("ab") as file:
            for at, (row, result, reason) in enumerate(batch.answer(self.model, chunk), first):
                if result is None:
                    self.reasons[at] = reason
                    self.skipped.add(row, reason)
                    yield "", ""
                    continue
                ids = result.ids
                self.probabilities[at] = list(result.probabilities.values())
                self._lengths[at] = len(ids)
                totals, counts = self._attention[:, self.probabilities[at].argmax()]
                np.add.at(totals, ids, result.shades.astype(np.float32))
                np.add.at(counts, ids, np.float32(1))
                words = np.empty(len(ids), _WORD)
                words["id"], words["weight"] = ids, result.word_weights
                file.write(words.tobytes())
                start, end = result.sentence_span(int(result.sentence_weights.argmax()))
                yield quote(row.text[start:end]) * result.has_attention, top_words(result)

    @cached_property
    def _true_classes(self) -> tuple[Integers, str]:
        typed, classes = self.reviews.labels, np.full(len(self.reviews), -1)
        rows = [at for at, label in enumerate(typed) if label]
        try:
            known = self.model.labels
            classes[rows] = labels.classes_of([typed[at] for at in rows], known, self.model.name)
        except HanError as error:
            return classes, str(error)
        return classes, ""

    @property
    def true_classes(self) -> Integers:
        """Each row's true class; -1 where it has none, and throughout where scores are withheld."""
        return self._true_classes[0]

    @property
    def withheld(self) -> str:
        """Why this checkpoint can't be scored on this file, or ""."""
        return self._true_classes[1]

    @cached_property
    def scores(self) -> dict[str, Any] | None:
        rows = (self.true_classes >= 0) & (self.predicted >= 0)
        scores = Scores(self.model.labels).add(self.probabilities[rows], self.true_classes[rows])
        return scores.summary() if rows.any() else None

    def confident_mistakes(self) -> NDArray[np.bool_]:
        wrong = (self.true_classes >= 0) & (self.true_classes != self.predicted)
        return np.asarray(wrong & (self.probabilities.max(axis=1) >= CONFIDENT))

    def disagrees_with(self, other: "Predictions") -> NDArray[np.bool_] | None:
        """None where the two have different labels."""
        ours, theirs = ([labels.key(x) for x in each.model.labels] for each in (self, other))
        if sorted(ours) != sorted(theirs):
            return None
        as_ours = np.array([*map(ours.index, theirs), -1])
        return np.asarray(self.predicted != as_ours[other.predicted])

    def most_attended(self, label: int, count: int = 12) -> list[tuple[str, float, int]]:
        """(word, mean shade, uses) in the reviews given this label. Rare words are marked down."""
        totals, uses = self._attention[:, label]
        doubt = 2 + np.count_nonzero(self.predicted == label) / 100
        vocabulary, found = self.model.vocabulary.words, []
        for row in np.argsort(-totals / (uses + doubt), kind="stable")[: 10 * count]:
            if uses[row] and vocabulary[row][0].isalnum():
                found.append((vocabulary[row], float(totals[row] / uses[row]), int(uses[row])))
        return found[:count]

    def uses(self, word: str) -> Uses:
        if not self._lengths.any():
            return Uses(np.zeros(0, int), np.zeros(0, int), np.zeros(0))
        words = np.memmap(self._words, _WORD, "r")
        starts, row = offsets(self._lengths), self.model.vocabulary[word]
        places = np.flatnonzero(words["id"] == row) if row else self._places_of(word, starts)
        rows = cast(Integers, np.searchsorted(starts, places, "right") - 1)
        return Uses(rows, places - starts[rows], np.array(words["weight"][places], dtype=float))

    def _places_of(self, word: str, starts: Integers) -> Integers:
        """Words that the model doesn't know all share one id, so look in the texts."""
        key, places = fold(word), []
        for row in np.flatnonzero(self.reviews.containing(word) & (self._lengths > 0)).tolist():
            words = self.model.tokenizer.split(self.reviews.text(row)).words
            places += [starts[row] + at for at, each in enumerate(words) if fold(each) == key]
        return np.array(places, dtype=np.int64)

    def sentence_at(self, row: int, position: int) -> str:
        text = self.reviews.text(row)
        split = self.model.tokenizer.split(text)
        edges, ends = split.edges, split.ends
        at = int(np.searchsorted(ends, position, "right"))
        return quote(text[edges[2 * [0, *ends][at]] : edges[2 * ends[at] - 1]])
