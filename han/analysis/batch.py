"""Running checkpoints over a whole file, a bounded chunk at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from han import labels
from han.analysis.metrics import Scores
from han.classifier import Classifier
from han.corpus import Corpus, Row, Skipped
from han.errors import HanError
from han.explanation import Explanation
from han.text import MAX_CHARACTERS, Split

_CHUNK_CHARACTERS = 300_000


class Answer(NamedTuple):
    row: Row
    result: Explanation | None
    reason: str  # why there is no result


def chunks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    chunk: list[Row] = []
    size = 0
    for row in rows:
        chunk.append(row)
        size += 200 + sum(map(len, row.cells))
        if size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def answer(model: Classifier, rows: Sequence[Row]) -> list[Answer]:
    """One answer for each row, in order."""
    splits: dict[int, Split] = {}
    reasons: dict[int, str] = {}
    for at, row in enumerate(rows):
        try:
            splits[at] = model.tokenizer.split(row.text)
        except HanError:
            too_long = f"The text is too long: over {MAX_CHARACTERS:,} characters."
            empty = len(row.text) <= MAX_CHARACTERS
            reasons[at] = row.problem or ("The text is empty." if empty else too_long)
    explained = model.explain_splits([rows[at].text for at in splits], list(splits.values()))
    results = dict(zip(splits, explained, strict=True))
    return [Answer(row, results.get(at), reasons.get(at, "")) for at, row in enumerate(rows)]


def check_labels(models: Sequence[Classifier], corpus: Corpus) -> int:
    """Refuse labels that a checkpoint lacks before any prediction. Gives the number of rows."""
    found, count = set[str](), 0
    for row in corpus.rows():
        count += 1
        if row.label and len(found) < 1000:
            found.add(row.label)
    for model in models:
        labels.classes_of(list(found), model.labels, model.name)
    return count


def evaluate(model: Classifier, rows: Iterable[Row], skipped: Skipped) -> dict[str, Any]:
    """Scores on the rows that have a text and a label; the others go to `skipped`."""
    scores = Scores(model.labels)
    for chunk in chunks(rows):
        probabilities, true_labels = [], []
        for row, result, reason in answer(model, chunk):
            if result and row.label:
                probabilities.append(list(result.probabilities.values()))
                true_labels.append(row.label)
            else:
                skipped.add(row, reason or "It has no label.")
        scores.add(probabilities, labels.classes_of(true_labels, model.labels, model.name))
    if not scores.confusion.any():
        raise HanError("No row has both a text and a label, so there is nothing to score.")
    return scores.summary() | {"skipped": skipped.count}
