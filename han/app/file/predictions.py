"""One checkpoint's reading of a file's texts. It knows nothing of their labels."""

from dataclasses import dataclass
from typing import cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from han import labels
from han.app.file.reviews import Reviews, shortened
from han.app.file.scratch import Column, Scratch
from han.data import Problem, Row, Skipped
from han.evaluation import batch
from han.evaluation.seen import fingerprint, seen
from han.evaluation.word_statistics import top_words, typed_words
from han.explain import Explanation
from han.explain.classifier import Classifier
from han.network.documents import Integers, offsets
from han.progress import Progress
from han.text.pasted import without_tags


@dataclass(frozen=True)
class Uses:
    """Every occurrence of a word or a phrase."""

    rows: Integers
    positions: Integers  # of its first word, among the words of its review
    weights: NDArray[np.float64]  # summed over its words


def task_of(model: Classifier) -> frozenset[str]:
    """Equal for two checkpoints that have the same labels."""
    return frozenset(map(labels.key, model.labels))


def quote(sentence: str) -> str:
    return shortened(without_tags(sentence[:1000]))


class Predictions:
    def __init__(self, reviews: Reviews, model: Classifier, progress: Progress) -> None:
        self.model, self.scratch = model, Scratch()
        self.probabilities = np.zeros((len(reviews), len(model.labels)), dtype=np.float32)
        self.readable = np.ones(len(reviews), dtype=bool)
        self.problems: dict[int, Problem] = {}
        self.skipped = Skipped()
        self.sentences, self.top_words = Column(self.scratch), Column(self.scratch)
        self._ids = Column(self.scratch, pa.int32())  # of every word, end to end
        self._weights = Column(self.scratch, pa.float16())
        self._lengths = np.zeros(len(reviews), dtype=np.int64)
        self._attention = np.zeros(
            (2, len(model.labels), len(model.han.vocabulary.words)), np.float32
        )
        done, fingerprints = 0, list[int]()
        for rows in reviews.batches():
            self._take(rows, done)
            fingerprints += [fingerprint(row.text) for row in rows if row.text]
            done += len(rows)
            progress(done / len(reviews))
        self.predicted = np.where(self._lengths > 0, self.probabilities.argmax(axis=1), -1)
        self.seen = seen(model.card, fingerprints)  # the share of the texts that it trained on

    def _take(self, rows: list[Row], first: int) -> None:
        answers = batch.answer(self.model, rows)
        for at, answer in enumerate(answers, first):
            if answer.problem:
                self.problems[at] = answer.problem
            if answer.result:
                self._count(at, answer.result)
            elif answer.problem:
                self.skipped.add(answer.row, answer.problem)
        results = [answer.result for answer in answers]
        self.sentences.extend([_top_sentence(each) if each else "" for each in results])
        self.top_words.extend([top_words(each) if each else "" for each in results])
        read = list(filter(None, results))
        self._ids.extend(np.concatenate([[], *(each.ids for each in read)]).astype(np.int32))
        weights = np.concatenate([[], *(each.word_weights for each in read)])
        self._weights.extend(weights.astype(np.float16))

    def _count(self, at: int, result: Explanation) -> None:
        self.probabilities[at] = list(result.probabilities.values())
        self._lengths[at], self.readable[at] = result.word_count, result.readable
        if result.readable:
            totals, counts = self._attention[:, self.probabilities[at].argmax()]
            np.add.at(totals, result.ids, result.shades.astype(np.float32))
            np.add.at(counts, result.ids, np.float32(1))

    def most_attended(self, label: int, count: int = 12) -> list[str]:
        """By mean shade in the reviews given this label. Rare words are marked down."""
        totals, uses = self._attention[:, label]
        doubt = 2 + np.count_nonzero(self.predicted == label) / 100
        words = self.model.han.vocabulary.words
        order = np.argsort(-totals / (uses + doubt), kind="stable")[: 10 * count]
        return [words[row] for row in order if uses[row] and words[row][0].isalnum()][:count]

    def uses(self, typed: str, reviews: Reviews) -> Uses:
        starts, words = offsets(self._lengths), typed_words(self.model, typed)
        places = self._places(words[0], reviews) if words else np.zeros(0, dtype=np.int64)
        for step, word in enumerate(words[1:], start=1):
            following = np.setdiff1d(self._places(word, reviews), starts)  # in the same review
            places = np.intersect1d(places, following - step)
        rows = cast(Integers, np.searchsorted(starts, places, "right") - 1)
        weights = np.zeros(len(places))
        for step in range(len(words)):
            weights += self._weights.take(places + step).to_numpy()
        return Uses(rows, places - starts[rows], weights.clip(max=1))

    def _places(self, word: str, reviews: Reviews) -> Integers:
        """Where a word stands among the words of all reviews, end to end."""
        if row := self.model.han.vocabulary[word]:
            found = [each.to_numpy() == row for each in self._ids.batches()]
            return np.flatnonzero(np.concatenate(found))
        # Words that the model doesn't know share one id, so look in the texts.
        fold, starts, spotted = self.model.han.vocabulary.fold, offsets(self._lengths), list[int]()
        for at in np.flatnonzero(reviews.containing(word) & (self._lengths > 0)).tolist():
            words = self.model.tokenizer.split(reviews.text(at)).words
            spotted += [starts[at] + n for n, each in enumerate(words) if fold(each) == fold(word)]
        return np.array(spotted, dtype=np.int64)


def _top_sentence(result: Explanation) -> str:
    """The start of the text, for a checkpoint with no attention."""
    start, end = result.sentence_span(int(result.sentence_weights.argmax()))
    return quote(result.text[start:end] if result.has_attention else result.text)
