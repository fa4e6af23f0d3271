"""The whole audit: texts and labels in, one record out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from han.data import Corpus, Problem, Reason, Row, Skipped
from han.encoder import Encoder, could_be_english
from han.errors import HanError
from han.evaluation.audit.matching import words_of
from han.evaluation.audit.phrases import Phrase, find_phrases
from han.evaluation.audit.suspects import Suspect, label_probabilities, suspects
from han.evaluation.seen import fingerprint
from han.explain.classifier import Classifier
from han.labels import UnknownLabelsError, classes_of, distinct, key, listing
from han.progress import Progress
from han.text import MAX_CHARACTERS

SMALL_CLASS = 10  # a label with fewer rows is too small to learn
MOST_ROWS = 50_000
MOST_CHARACTERS = 20_000_000
MOST_LABELS = 500
MOST_ROWS_ENCODED = 10_000
_FEWEST_ROWS_JUDGED = 20
_FEWEST_FLIPS = 3  # for an ordinary phrase: striking any word changes a close verdict or two


@dataclass(frozen=True)
class Conflict:
    """One text under several labels."""

    rows: tuple[int, ...]
    labels: tuple[str, ...]  # one for each row


@dataclass(frozen=True)
class Audit:
    count: int  # rows with a text and a label
    checkpoint: str | None
    used_encoder: bool
    judged: bool  # whether there were rows enough to look for suspects
    suspects: tuple[Suspect, ...]
    phrases: tuple[Phrase, ...]  # they look stamped on, and the checkpoint leans on them
    unconfirmed_phrases: tuple[Phrase, ...]  # they look so too, but no verdict is known to change
    ordinary_phrases: tuple[Phrase, ...]  # the checkpoint leans on them, and they look honest
    conflicts: tuple[Conflict, ...]
    small_classes: dict[str, int]  # label -> rows

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def read_rows(corpus: Corpus) -> tuple[list[Row], Skipped]:
    """Every row of a file, and which of them an audit will pass over."""
    rows, skipped, characters = list[Row](), Skipped(), 0
    for row in corpus.rows():
        rows.append(row._replace(cells=[]))
        _check_size(len(rows), characters := characters + len(row.text))
        if problem := row.problem or unusable(row):
            skipped.add(row, problem)
    return rows, skipped


def unusable(row: Row) -> Problem | None:
    if len(row.text) > MAX_CHARACTERS:
        return Problem(Reason.TOO_LONG, (MAX_CHARACTERS,))
    if not row.text.strip():
        return Problem(Reason.EMPTY)
    return None if row.label else Problem(Reason.NO_LABEL)


def _check_size(rows: int, characters: int) -> None:
    if rows > MOST_ROWS or characters > MOST_CHARACTERS:
        raise HanError(
            f"An audit takes up to {MOST_ROWS:,} rows and {MOST_CHARACTERS:,} characters, and "
            "this file has more. Split it, and audit each part."
        )


def wants_encoder(texts: Sequence[str]) -> bool:
    """Whether the general encoder could help, and so is worth loading."""
    return len(texts) <= MOST_ROWS_ENCODED and could_be_english(texts)


def audit(
    texts: Sequence[str],
    labels: Sequence[str],
    model: Classifier | None = None,
    *,
    encoder: Encoder | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Rows are indices into `texts`. One with no text or no label is passed over."""
    _check_size(len(texts), sum(map(len, texts)))
    report = progress or (lambda share: None)
    every = {row: words_of(text) for row, text in enumerate(texts) if labels[row]}
    rows = [row for row, split in every.items() if split.words]
    texts, splits = [texts[row] for row in rows], [every[row] for row in rows]
    names = _label_names([labels[row] for row in rows])
    classes = np.array(classes_of([labels[row] for row in rows], names, "the file"))
    if model and not {*map(key, names)} & {*map(key, model.labels)}:
        raise UnknownLabelsError(names, model.labels, model.name)
    if not (encoder and wants_encoder(texts) and encoder.reads(texts)):
        encoder = None

    doubted, judged = [], len(rows) >= _FEWEST_ROWS_JUDGED
    if judged:
        words = [split.words for split in splits]
        table = label_probabilities(texts, words, classes, encoder, lambda at: report(0.8 * at))
        doubted = [replace(each, row=rows[each.row]) for each in suspects(table, classes, names)]
    stamped, ordinary = (
        [replace(each, rows=tuple(rows[at] for at in each.rows)) for each in found]
        for found in find_phrases(
            texts, splits, classes, names, model, lambda at: report(0.8 + 0.2 * at)
        )
    )
    report(1.0)
    named = [names[each] for each in classes]
    sizes = Counter(named)
    return Audit(
        count=len(rows),
        checkpoint=model.name if model else None,
        used_encoder=judged and encoder is not None,
        judged=judged,
        suspects=tuple(doubted),
        phrases=tuple(each for each in stamped if each.flips),
        unconfirmed_phrases=tuple(each for each in stamped if not each.flips),
        ordinary_phrases=tuple(each for each in ordinary if (each.flips or 0) >= _FEWEST_FLIPS),
        conflicts=_conflicts(rows, texts, named),
        small_classes={name: sizes[name] for name in names if sizes[name] < SMALL_CLASS},
    )


def _label_names(labels: Sequence[str]) -> list[str]:
    names = distinct(labels)
    if len(names) < 2:
        has = f"only the label {listing(names)}" if names else "no row with a text and a label"
        raise HanError(f"An audit needs rows of two or more labels, and this file has {has}.")
    if len(names) > MOST_LABELS:
        raise HanError(
            f"An audit takes up to {MOST_LABELS} different labels, and this file has "
            f"{len(names):,}. Check that the right column holds the labels."
        )
    return names


def _conflicts(rows: list[int], texts: Sequence[str], labels: list[str]) -> tuple[Conflict, ...]:
    copies = defaultdict(list)
    for at, text in enumerate(texts):
        copies[fingerprint(text)].append(at)
    return tuple(
        Conflict(tuple(rows[at] for at in same), tuple(labels[at] for at in same))
        for same in copies.values()
        if len({labels[at] for at in same}) > 1
    )
