"""What `han evaluate` measures on a file, and how it goes into a card."""

import sys
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from han import labels
from han.data import Corpus, open_corpus
from han.errors import HanError
from han.evaluation import batch, explanations, seen
from han.evaluation.faithfulness import Marked, ReviewScores
from han.evaluation.marks import read_marks
from han.evaluation.predictions import Scored, predict
from han.evaluation.records import Evaluation, evaluation
from han.evaluation.survival import survival
from han.explain.classifier import Classifier
from han.explain.methods import METHODS
from han.models import checkpoint

Watch = Callable[[Iterable[Any], str, int], Iterable[Any]]  # passes items on, showing progress


@dataclass(frozen=True)
class Request:
    corpus: Corpus
    only_marks: bool = False  # the file holds people's marks, and its labels are not scored
    methods: Sequence[str] = ()  # those whose explanations are tested
    sample: int = 1000  # on this many rows
    human: Path | None = None  # people's marks, in another file
    human_sample: int | None = None
    record: bool = False
    verbatim: bool = False


@dataclass(frozen=True)
class Finding:
    """The record that is printed, and the rows behind it."""

    record: Evaluation
    scored: Scored | None
    problems: batch.Problems
    reviews: list[ReviewScores]


def evaluate_file(models: Sequence[Classifier], request: Request, watch: Watch) -> list[Finding]:
    """What can be refused is refused before the first prediction."""
    corpus, marks = request.corpus, []
    if request.only_marks or request.human:
        marks = read_marks(open_corpus(request.human) if request.human else corpus)
        marks = marks[: request.human_sample]
    for model in models:
        if request.record and not model.is_han:
            raise HanError(f"--record writes into a checkpoint's card, and {model.name} has none.")
        if request.methods and not {*request.methods} & {*model.methods}:
            raise HanError(f"{model.name} has only these methods: {', '.join(model.methods)}.")
    typed, fingerprints = _survey(corpus)
    shares = [seen.seen(model.card, fingerprints) for model in models]
    for model, share in zip(models, shares, strict=True) if not request.only_marks else ():
        labels.classes_of([*filter(None, set(typed))], model.labels, model.name)
        if request.record and (warning := seen.seen_warning(model.name, share)):
            raise HanError(f"Won't record this as a test result. {warning}")

    done = list[Finding]()
    for model, share in zip(models, shares, strict=True):
        scored, problems = None, batch.Problems()
        if not request.only_marks:
            rows = watch(corpus.rows(), model.name, len(typed))
            scored = predict(model, rows, problems.add_labelled, request.verbatim).scored_by(typed)
        record = evaluation(model, share, scored, done[0].scored if done else None)
        tested, reviews = _explanations(model, request, marks, watch)
        digest = _record(model, scored, tested) if request.record else model.hash
        record = replace(record, checkpoint_hash=digest, explanations=tested or None)
        done.append(Finding(record, scored, problems, reviews))
    return done


def _survey(corpus: Corpus) -> tuple[list[str], Sequence[int]]:
    """Each row's label, and the fingerprints of the texts that will be scored."""
    typed, fingerprints = list[str](), array("Q")
    for row in corpus.rows():
        typed.append(sys.intern(row.label))
        if row.text.strip() and (row.label or not corpus.label_column):
            fingerprints.append(seen.fingerprint(row.text))
    return typed, fingerprints


def _explanations(
    model: Classifier, request: Request, marks: list[tuple[str, Marked]], watch: Watch
) -> tuple[dict[str, Any], list[ReviewScores]]:
    """The means, and the scores of each of the file's own reviews that was tested."""
    methods = [
        method for method in METHODS if method in request.methods and method in model.methods
    ]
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
    if model.is_han and model.has_attention:
        found["survival"] = survival(model, [texts[each.row] for each in sample])
    if marks:
        found["plausibility"] = explanations.plausibility(marked, len(marks))
    return found, own


def _record(model: Classifier, scored: Scored | None, tested: dict[str, Any]) -> str:
    """Write the scores into the checkpoint's card, and give the file's new hash."""
    stored = checkpoint.read(model.path)
    if scored:
        stored.card["test"] = scored.summary
    if tested:
        stored.card["explanations"] = tested
    checkpoint.save(stored, model.path)
    return checkpoint.content_hash(model.path)
