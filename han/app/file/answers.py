"""One model's `Predictions` for a file's texts, and where it looked. They know no labels."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from tempfile import TemporaryFile
from typing import cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute, parquet

from han import labels
from han.app.file.mapped import mapped
from han.app.file.reviews import Reviews, shortened
from han.app.workspace import Item
from han.app.workspace.database import StorageError, refusing
from han.evaluation import batch
from han.evaluation.predictions import Predictions
from han.evaluation.seen import fingerprint, seen
from han.evaluation.word_statistics import top_words, typed_words
from han.explain import Explanation
from han.explain.classifier import Classifier
from han.locations import ASSETS, PACKAGE
from han.network.documents import Integers, offsets
from han.progress import Progress
from han.text import find_review

_STORED_ROWS = 2000  # at a time
_BY_WORD = {"ids": np.int32, "word_weights": np.float16, "shades": np.float16}


@dataclass(frozen=True)
class Uses:
    """Every occurrence of a word or a phrase."""

    rows: Integers
    positions: Integers  # of its first word, among the words of its review
    weights: NDArray[np.float64]  # summed over its words


def task_of(model: Classifier) -> str:
    """Equal for two models that have the same labels."""
    return "\n".join(sorted(map(labels.key, model.labels)))


def has_han_attention(model: Classifier) -> bool:
    return model.is_han and model.has_attention


def quote(sentence: str) -> str:
    return shortened(find_review(sentence[:1000]).plain.text)


class Answers:
    """They are kept with the file, until its texts, the model or han itself change."""

    def __init__(self, item: Item, reviews: Reviews, model: Classifier, progress: Progress) -> None:
        self.model, self.reviews = model, reviews
        self.unkept = ""  # why they could not be kept
        key, stamp = f"answers {model.name}", f"{_han_digest()} {model.hash} {reviews.digest}"
        if (table := _stored(item, key, stamp)) is None:
            problems = batch.Problems()
            table = mapped(_read(reviews, model, problems, progress))
            cautions = "\n".join(problems.lines(model.name))
            table = table.replace_schema_metadata({"stamp": stamp, "cautions": cautions})
            try:
                _store(item, key, table)
            except StorageError as error:
                self.unkept = str(error)
        self._table, by_label = table, [table[str(at)] for at in range(len(model.labels))]
        probabilities, readable = np.stack(by_label, axis=1), table["readable"].to_numpy()
        self.predictions = Predictions(model.name, model.labels, probabilities, readable)
        self.sentences, self.top_words = table["sentence"], table["top_words"]
        self.problems: list[str] = table["problem"].to_pylist()  # "" for most rows
        self.cautions: list[str] = table.schema.metadata[b"cautions"].decode().splitlines()
        self.seen = seen(model.card, table["fingerprint"].drop_null().to_numpy())

    @cached_property
    def _attention(self) -> NDArray[np.float32]:
        """The sum of each word's shades, and its uses: (2, labels, vocabulary)."""
        found = self.predictions
        sums = np.zeros(
            (2, len(found.labels) + 1, len(self.model.han.vocabulary.words)), np.float32
        )
        verdicts, first = np.where(found.has_verdict, found.predicted, -1), 0
        for part in self._table.to_batches():
            rows = first + compute.list_parent_indices(part["ids"]).to_numpy()
            places = verdicts[rows], part["ids"].flatten().to_numpy()
            np.add.at(sums[0], places, part["shades"].flatten().to_numpy().astype(np.float32))
            np.add.at(sums[1], places, np.float32(1))
            first += len(part)
        return sums[:, :-1]

    def most_attended(self, label: int, count: int = 12) -> list[str]:
        """By mean shade in the reviews given this label. Rare words are marked down."""
        totals, uses = self._attention[:, label]
        doubt = 2 + np.count_nonzero(self.predictions.predicted == label) / 100
        words = self.model.han.vocabulary.words
        order = np.argsort(-totals / (uses + doubt), kind="stable")[: 10 * count]
        return [words[row] for row in order if uses[row] and words[row][0].isalnum()][:count]

    def uses(self, typed: str) -> Uses:
        starts = offsets(compute.list_value_length(self._table["ids"]).to_numpy().astype(np.int64))
        words = typed_words(self.model, typed)
        places = self._places(words[0], starts) if words else np.zeros(0, dtype=np.int64)
        for step, word in enumerate(words[1:], start=1):
            following = np.setdiff1d(self._places(word, starts), starts)  # in the same review
            places = np.intersect1d(places, following - step)
        rows = cast(Integers, np.searchsorted(starts, places, "right") - 1)
        every, weights = compute.list_flatten(self._table["word_weights"]), np.zeros(len(places))
        for step in range(len(words)):
            weights += every.take(places + step).to_numpy()
        return Uses(rows, places - starts[rows], weights.clip(max=1))

    def _places(self, word: str, starts: Integers) -> Integers:
        """Where a word stands among the words of all reviews, end to end."""
        if row := self.model.han.vocabulary[word]:
            ids = compute.list_flatten(self._table["ids"])
            return np.flatnonzero(compute.equal(ids, pa.scalar(row, ids.type)))
        # Words that the model doesn't know share one id, so look in the texts.
        fold, spotted = self.model.han.vocabulary.fold, list[int]()
        for at in np.flatnonzero(self.reviews.containing(word) & (self.predictions.predicted >= 0)):
            words = self.model.tokenizer.split(self.reviews.text(int(at))).words
            spotted += [starts[at] + n for n, each in enumerate(words) if fold(each) == fold(word)]
        return np.array(spotted, dtype=np.int64)


@cache
def _han_digest() -> str:
    """Any of its code or word lists may change how a text is read."""
    paths = sorted([*PACKAGE.rglob("*.py"), *ASSETS.glob("*.*")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _stored(item: Item, key: str, stamp: str) -> pa.Table | None:
    if (path := item.path_of(key)) and path.exists():
        with parquet.ParquetFile(path) as file:
            if file.schema_arrow.metadata[b"stamp"] == stamp.encode():
                return mapped(file.iter_batches(_STORED_ROWS))
    return None


def _store(item: Item, key: str, table: pa.Table) -> None:
    with refusing(), TemporaryFile(prefix="han-") as file:
        parquet.write_table(table, file, _STORED_ROWS)
        item.keep(key, file)


def _read(
    reviews: Reviews, model: Classifier, problems: batch.Problems, progress: Progress
) -> Iterator[pa.Table]:
    done = 0
    for rows in reviews.batches():
        for answers in batch.answers(model, rows):
            for answer in answers:
                problems.add(answer)
            yield _as_table(answers, model)
            done += len(answers)
            progress(done / len(reviews))


def _as_table(answers: Sequence[batch.Answer], model: Classifier) -> pa.Table:
    results, texts = [each.result for each in answers], [each.row.text for each in answers]
    columns = {str(at): x for at, x in enumerate(batch.probabilities(model, answers).T)} | {
        "readable": pa.array([each.readable for each in answers]),
        "sentence": pa.array([_top_sentence(each, model) if each else "" for each in results]),
        "top_words": pa.array([top_words(each) if each else "" for each in results]),
        "problem": pa.array([str(each.problem or "") for each in answers]),
        "fingerprint": pa.array([fingerprint(x) if x else None for x in texts], pa.uint64()),
    }
    for name, kind in _BY_WORD.items() if has_han_attention(model) else ():
        columns[name] = pa.array([np.asarray(getattr(x, name) if x else [], kind) for x in results])
    return pa.table(columns)


def _top_sentence(result: Explanation, model: Classifier) -> str:
    """The start of the text, for a model that does not weigh sentences."""
    if not has_han_attention(model):
        return quote(result.text)
    start, end = result.sentence_span(int(result.sentence_weights.argmax()))
    return quote(result.text[start:end])
