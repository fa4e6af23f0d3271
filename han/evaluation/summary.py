"""What `han evaluate` measures on a file, and the same in words."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from han import labels
from han.checkpoint import card
from han.checkpoint.card import accuracy_in_words
from han.classifier import Classifier
from han.corpus import Corpus, Row
from han.display import aligned, counted
from han.errors import HanError
from han.evaluation.faithfulness import faithfulness, plausibility
from han.evaluation.metrics import Scores, baseline_in_words
from han.evaluation.survival import survival
from han.predictions import batch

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
    """On every row that has a text and a label: leaving unreadable ones out would flatter."""
    found = Scores(model.labels)
    for chunk in batch.chunks(rows):
        probabilities, true_labels = [], []
        for answer in batch.answer(model, chunk):
            if answer.result and not answer.row.label:
                answer = batch.Answer(answer.row, None, "It has no label.")
            problems.add(answer)
            if answer.result:
                probabilities.append(list(answer.result.probabilities.values()))
                true_labels.append(answer.row.label)
        found.add(probabilities, labels.classes_of(true_labels, model.labels, model.name))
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


def lines(report: dict[str, Any]) -> list[str]:
    found = [f"{report['checkpoint']}:"]
    if "accuracy" in report:
        pairs = zip(report["labels"], report["confusion"], strict=True)
        matrix = [[label, *map(str, row)] for label, row in pairs]
        found = [
            f"{report['checkpoint']}: accuracy {accuracy_in_words(report)} "
            f"on {counted(report['count'], 'review')}; {baseline_in_words(report)}",
            f"Macro F1 {report['macro_f1']:.3f}, calibration error "
            f"{report['calibration_error']:.3f}",
            "",
            *aligned([["true \\ predicted", *report["labels"]], *matrix]),
        ]
    if table := card.explanation_table(report):
        found += ["", *aligned(table)]
    if held := report.get("explanations", {}).get("survival"):
        found += [
            "",
            f"The verdict survives uniform attention in {held['uniform']:.1%} of "
            f"{counted(held['count'], 'review')}, and shuffled attention in {held['shuffled']:.1%}",
        ]
    return found
