"""What `han evaluate` measures on a file."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from han import checkpoint, labels
from han.classifier import Classifier
from han.corpus import Corpus, Problem, Reason, Row
from han.errors import HanError
from han.evaluation.faithfulness import faithfulness, plausibility
from han.evaluation.metrics import Scores
from han.evaluation.survival import survival
from han.predictions import batch

_NO_LABEL = Problem(Reason.NO_LABEL)
Watch = Callable[[Sequence[Any], str], Iterable[Any]]  # passes items on, showing progress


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


def scores(model: Classifier, rows: Iterable[Row], problems: batch.Problems) -> dict[str, Any]:
    found = Scores(model.labels)
    for chunk in batch.chunks(rows):
        answers = batch.answer(model, chunk)
        for answer in answers:
            unlabelled = answer.result and not answer.row.label
            problems.add(batch.Answer(answer.row, None, _NO_LABEL) if unlabelled else answer)
        results = [each.result and [*each.result.probabilities.values()] for each in answers]
        typed = [row.label for row in chunk]
        scored, classes = labels.scored_rows(typed, results, model.labels, model.name)
        found.add([results[at] for at in scored], classes)
    if not found.confusion.any():
        raise HanError("No row has both a text and a label, so there is nothing to score.")
    return found.summary() | {"skipped": problems.skipped.count, "unreadable": problems.unreadable}


def explanations(
    model: Classifier,
    rows: Iterable[Row],
    marks: Sequence[tuple[str, Sequence[Sequence[int]]]],
    watch: Watch,
) -> dict[str, Any]:
    """Faithfulness and survival on these rows, and plausibility where there are people's marks."""
    rows = list(rows)
    found = {"faithfulness": faithfulness(model, watch([row.text for row in rows], "Faithfulness"))}
    if model.has_attention:
        answers = (each for chunk in batch.chunks(rows) for each in batch.answer(model, chunk))
        found["survival"] = survival(model, [each.row.text for each in answers if each.result])
    if marks:
        found["plausibility"] = plausibility(model, watch(marks, "Plausibility"))
    return found


def record(model: Classifier, report: dict[str, Any]) -> None:
    """Write an evaluation into the checkpoint's card."""
    stored, scores = checkpoint.read(model.path), dict(report)
    if "explanations" in scores:
        stored.card["explanations"] = scores.pop("explanations")
    if scores:
        stored.card["test"] = scores
    checkpoint.save(stored, model.path)
