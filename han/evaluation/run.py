"""What `han evaluate` measures on a file, and how it goes into a card."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from han import labels
from han.data import Corpus, Problem, Reason, Row, open_corpus
from han.errors import HanError
from han.evaluation import batch, explanations, seen
from han.evaluation.faithfulness import Marked, ReviewScores
from han.evaluation.marks import read_marks
from han.evaluation.metrics import Scores
from han.evaluation.paired import Paired, compare
from han.evaluation.survival import survival
from han.explain.classifier import Classifier
from han.explain.methods import METHODS
from han.models import checkpoint
from han.network.documents import Integers

Watch = Callable[[Iterable[Any], str, int], Iterable[Any]]  # passes items on, showing progress
_NOT_SCORED = -1
_MOST_LABELS_NAMED = 1000


@dataclass(frozen=True)
class Request:
    corpus: Corpus
    only_marks: bool = False  # the file holds people's marks, and its labels are not scored
    methods: Sequence[str] = ()  # those whose explanations are tested
    sample: int = 1000  # on this many rows
    human: Path | None = None  # people's marks, in another file
    human_sample: int | None = None
    record: bool = False


@dataclass(frozen=True)
class Predictions:
    summary: dict[str, Any]
    predicted: Integers  # (rows,) classes
    right: Integers  # (rows,) 1, 0 or _NOT_SCORED
    problems: batch.Problems


@dataclass(frozen=True)
class Evaluation:
    model: Classifier
    hash: str  # of its file, as the evaluation leaves it
    seen: float | None
    predictions: Predictions | None
    against_first: Paired | None
    explanations: dict[str, Any]
    reviews: list[ReviewScores]

    def to_dict(self) -> dict[str, Any]:
        found = {"checkpoint": self.model.name, "checkpoint_hash": self.hash, "seen": self.seen}
        scores = dict(self.predictions.summary) if self.predictions else {}
        if paired := self.against_first:
            scores["against_first"] = paired.to_dict()
            scores |= {"rows_gained": paired.gained, "rows_lost": paired.lost}
        return found | scores | ({"explanations": self.explanations} if self.explanations else {})


def evaluate(models: Sequence[Classifier], request: Request, watch: Watch) -> list[Evaluation]:
    """What can be refused is refused before the first prediction."""
    corpus, marks = request.corpus, []
    if request.only_marks or request.human:
        marks = read_marks(open_corpus(request.human) if request.human else corpus)
        marks = marks[: request.human_sample]
    total, found_labels, fingerprints = _survey(corpus)
    shares = [seen.seen(model.card, fingerprints) for model in models]
    for model, share in zip(models, shares, strict=True) if not request.only_marks else ():
        labels.classes_of(found_labels, model.labels, model.name)
        if request.record and (warning := seen.seen_warning(model.name, share)):
            raise HanError(f"Won't record this as a test result. {warning}")

    done = list[Evaluation]()
    for model, share in zip(models, shares, strict=True):
        predictions = paired = None
        if not request.only_marks:
            predictions = _predict(model, watch(corpus.rows(), model.name, total))
        if predictions and done and (first := done[0].predictions):
            both = (first.right != _NOT_SCORED) & (predictions.right != _NOT_SCORED)
            paired = compare(first.right == 1, predictions.right == 1, both)
        tested, reviews = _explanations(model, request, marks, watch)
        digest = _record(model, predictions, tested) if request.record else model.hash
        done.append(Evaluation(model, digest, share, predictions, paired, tested, reviews))
    return done


def _survey(corpus: Corpus) -> tuple[int, list[str], Sequence[int]]:
    """The number of rows, their different labels, and their texts' fingerprints."""
    count, found, fingerprints = 0, set[str](), array("Q")
    for row in corpus.rows():
        count += 1
        if row.label and len(found) < _MOST_LABELS_NAMED:
            found.add(row.label)
        if row.text.strip() and (row.label or not corpus.label_column):
            fingerprints.append(seen.fingerprint(row.text))
    return count, list(found), fingerprints


def _predict(model: Classifier, rows: Iterable[Row]) -> Predictions:
    scores, problems = Scores(model.labels), batch.Problems()
    predicted, right = [], []
    for chunk in batch.chunks(rows):
        table = np.zeros((len(chunk), len(model.labels)))
        for at, answer in enumerate(batch.answer(model, chunk)):
            if answer.result and answer.row.label:
                table[at] = list(answer.result.probabilities.values())
            elif answer.result:
                answer = batch.Answer(answer.row, None, Problem(Reason.NO_LABEL))
            problems.add(answer)
        typed = [row.label for row in chunk]
        scored, classes = labels.scored_rows(typed, map(any, table), model.labels, model.name)
        scores.add(table[scored], classes)
        predicted.append(table.argmax(axis=1).astype(np.int32))
        right.append(np.full(len(chunk), _NOT_SCORED, np.int8))
        right[-1][scored] = predicted[-1][scored] == classes
    if not scores.confusion.any():
        raise HanError("No row has both a text and a label, so there is nothing to score.")
    counts = {"skipped": problems.skipped.count, "unreadable": problems.unreadable}
    by_row = np.concatenate(predicted), np.concatenate(right)
    return Predictions(scores.summary() | counts, *by_row, problems)


def _explanations(
    model: Classifier, request: Request, marks: list[tuple[str, Marked]], watch: Watch
) -> tuple[dict[str, Any], list[ReviewScores]]:
    """The means, and the scores of each of the file's own reviews that was tested."""
    methods = [method for method in METHODS if method in request.methods]
    if not methods:
        return {}, []

    def scored(reviews: Sequence[tuple[str, Marked | None]], title: str) -> list[ReviewScores]:
        return explanations.score_reviews(model, watch(reviews, title, len(reviews)), methods)

    texts = [row.text for row in islice(request.corpus.rows(), request.sample)]
    marked = scored(marks, "People's marks") if marks else []
    if marks and not request.human:
        own, texts = marked, texts[: len(marks)]
    else:
        own = scored([(text, None) for text in texts], "Explanations")
    sample = [each for each in own if each.row < len(texts)]
    found = {"faithfulness": explanations.faithfulness(sample, len(texts))}
    if model.has_attention:
        found["survival"] = survival(model, [texts[each.row] for each in sample])
    if marks:
        found["plausibility"] = explanations.plausibility(marked, len(marks))
    return found, own


def _record(model: Classifier, predictions: Predictions | None, tested: dict[str, Any]) -> str:
    """Write the scores into the checkpoint's card, and give the file's new hash."""
    stored = checkpoint.read(model.path)
    if predictions:
        stored.card["test"] = predictions.summary
    if tested:
        stored.card["explanations"] = tested
    checkpoint.save(stored, model.path)
    return checkpoint.content_hash(model.path)
