"""A file's report: its themes with their quotes, its slices, its duplicates and its scores."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from han import labels
from han.corpus import Corpus, Row, columns
from han.errors import HanError
from han.evaluation.metrics import Scores
from han.explanation import Explanation
from han.predictions import batch
from han.report import slices
from han.report.slices import Slicing
from han.themes.findings import LONGEST_QUOTE, Findings, Passage

DUPLICATES_SHOWN = 10
_COLUMNS_TRIED, _COLUMNS_UNASKED = 30, 3
_LONGEST_VALUE = 100  # characters; a column with a longer cell is sliced only on request


class Duplicate(NamedTuple):
    text: str
    rows: list[int]


@dataclass(frozen=True)
class Report:
    corpus: Corpus
    findings: Findings
    numbers: list[int]  # each review's row in the file
    quotes: dict[Passage, Explanation]  # each read alone, as it was when it was judged
    slicings: list[Slicing]
    duplicates: list[Duplicate]  # the most repeated
    scores: dict[str, Any] | None
    withheld: str  # why the file's labels give no scores


def slice_columns(corpus: Corpus, wanted: Sequence[str]) -> list[str]:
    """The columns that these name, or an error that lists the file's."""
    known: dict[str, list[str]] = {name: [] for name in corpus.table.columns}
    found = [columns.named(name, known, corpus.path.name, "--by") for name in wanted]
    if texts := [name for name in found if name in corpus.text_columns]:
        raise HanError(f'"{texts[0]}" holds the reviews themselves. Slice by another column.')
    return list(dict.fromkeys(found))


def compile_report(
    corpus: Corpus, rows: Iterable[Row], findings: Findings, by: Sequence[str] = ()
) -> Report:
    """A second pass over the rows, with no model but for the quotes.

    With no `by`, it slices by the first few columns that hold dates or a few large groups.
    """
    names, own = corpus.table.columns, (*corpus.text_columns, corpus.label_column)
    tried = by or [name for name in names if name not in own][:_COLUMNS_TRIED]
    cells = {names.index(name): list[str]() for name in tried}
    themes = [theme for section in findings.sections.values() for theme in section]
    words = {passage: theme.words for theme in themes for passage in theme.passages}
    passages: dict[int, list[Passage]] = {}
    for passage in words:
        passages.setdefault(passage.row, []).append(passage)
    repeated = _most_repeated(findings)
    numbers, typed, quoted, texts = list[int](), list[str](), dict[Passage, str](), dict[int, str]()
    for chunk in batch.chunks(rows):
        for at, row in enumerate(chunk, len(numbers)):
            numbers.append(row.number)
            typed.append(row.label)
            for passage in passages.get(at, ()):
                quoted[passage] = _excerpt(row.text[passage.start : passage.end], words[passage])
            if at in repeated:
                texts[at] = row.text
        for column in list(cells):
            cells[column] += (new := [row.cells[column] for row in chunk])
            if not by and max(map(len, new)) > _LONGEST_VALUE:
                del cells[column]
    if len(numbers) != len(findings.verdicts):
        raise HanError(f"{corpus.path.name} changed while it was being read. Run this again.")
    quotes = dict(zip(quoted, findings.model.explain_many(quoted.values()), strict=True))
    slicings = _slicings({names[at]: found for at, found in cells.items()}, findings, bool(by))
    duplicates = [Duplicate(texts[first], copies) for first, copies in repeated.items()]
    return Report(
        corpus, findings, numbers, quotes, slicings, duplicates, *_scores(findings, typed)
    )


def _excerpt(clause: str, words: list[str]) -> str:
    """Of a clause that is too long to quote, the part round the first of these words."""
    if len(clause) <= LONGEST_QUOTE:
        return clause
    found = re.search("|".join(map(re.escape, words)), clause, re.IGNORECASE)
    start = max(0, found.start() - LONGEST_QUOTE // 2) if found else 0
    part = clause[start : start + LONGEST_QUOTE]
    whole_words = re.search(r"(?s)(?<=\s)\w.*\S(?=\s)" if start else r"(?s).*\S(?=\s)", part)
    return whole_words[0] if whole_words and len(whole_words[0]) > len(part) / 2 else part


def _most_repeated(findings: Findings) -> dict[int, list[int]]:
    copies = np.bincount(findings.originals)
    firsts = np.argsort(-copies, kind="stable")[:DUPLICATES_SHOWN].tolist()
    return {
        first: np.flatnonzero(findings.originals == first).tolist()
        for first in firsts
        if copies[first] > 1
    }


def _slicings(cells: dict[str, list[str]], findings: Findings, asked: bool) -> list[Slicing]:
    found = []
    for name, column in cells.items():
        grouping = slices.group(name, column)
        if asked or grouping.worth_showing:
            most = slices.MOST_ASKED if asked or grouping.by_month else slices.MOST_UNASKED
            found.append(slices.slicing(name, grouping, findings, most))
    return found if asked else sorted(found, key=lambda each: not each.by_month)[:_COLUMNS_UNASKED]


def _scores(findings: Findings, typed: list[str]) -> tuple[dict[str, Any] | None, str]:
    """On the rows that `han evaluate` scores."""
    model, table = findings.model, findings.probabilities
    try:
        rows, classes = labels.scored_rows(typed, table.any(axis=1), model.labels, model.name)
    except labels.UnknownLabelsError as error:
        return None, error.cause
    return Scores(model.labels).add(table[rows], classes).summary() if rows else None, ""
