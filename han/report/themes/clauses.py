"""One pass of the checkpoint over a file: each review's verdict, and each clause's own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from han.data import Reason, Row
from han.errors import HanError
from han.evaluation import batch
from han.evaluation.predictions import Predictions, predict
from han.explain import Explanation
from han.explain.classifier import Classifier
from han.explain.records import Phrase
from han.models.arrays import Floats, Integers
from han.network.documents import Documents
from han.report.themes import grammar
from han.report.themes.sides import Sides, find_sides
from han.text import find_review

Mask = NDArray[np.bool_]

MILD, CLEAR = 0.4, 1.0  # stances; a clause between them is neither a complaint nor praise
_TURNS, _PAUSES, _JOINERS, _SUBJECTS = map(
    grammar.listed, ("turns", "pauses", "joiners", "subjects")
)
_JOINS = _TURNS | _PAUSES | {"and", "because"}  # no clause starts with one
_BESIDE_TURN, _BESIDE_PAUSE, _LONGEST = 3, 5, 48  # words


@dataclass(frozen=True)
class Clauses:
    """Flat arrays over R reviews, and those C of their clauses that could be in a theme."""

    model: Classifier
    sides: Sides | None
    problems: batch.Problems
    predictions: Predictions
    reviews: list[str]  # (R,) without any page's text or markup
    non_answers: Integers  # the rows that hold only a placeholder such as "n/a"
    rows: Integers  # (C,)
    texts: list[str]  # (C,)
    stances: Floats  # (C,) of the clause read alone; zeros without sides
    breakdowns: dict[int, Sequence[Phrase]] = field(default_factory=dict)  # of some reviews

    @cached_property
    def originals(self) -> Integers:
        """(R,) the first row with the same text."""
        firsts = dict[int, int]()
        keys = (hash(" ".join(text.casefold().split())) for text in self.reviews)  # 0 for no text
        return np.array([firsts.setdefault(key or row, row) for row, key in enumerate(keys)])

    @cached_property
    def original(self) -> Mask:
        """(C,) False for the clauses of a review that repeats an earlier one."""
        return np.asarray(self.originals[self.rows] == self.rows)

    def distinct_reviews(self, chosen: Integers) -> int:
        return len(np.unique(self.originals[self.rows[chosen]]))


def read_clauses(model: Classifier, rows: Iterable[Row]) -> Clauses:
    sides, problems = find_sides(model), batch.Problems()
    reviews, non_answers, kept = list[str](), list[int](), list[tuple[int, str, float]]()

    def judge(answers: list[batch.Answer]) -> None:
        found, ids = list[tuple[int, str]](), list[Integers]()
        for row, answer in enumerate(answers, len(reviews)):
            problems.add(answer)
            if answer.problem and answer.problem.reason is Reason.NON_ANSWER:
                non_answers.append(row)
            reviews.append(answer.row.text)
            if (result := answer.result) and result.readable:
                edges = result.edges
                if result.skipped:
                    plain = find_review(result.text).plain
                    reviews[row], edges = plain.text, plain.as_read(edges)
                for first, last in _spans(result):
                    text = reviews[row][edges[2 * first] : edges[2 * last - 1]]
                    if grammar.says_something(grammar.words(text)):
                        found.append((row, text))
                        ids += [] if result.ids is None else [result.ids[first:last]]
        stances: Floats = np.zeros(len(found))
        if sides and ids:  # looking a HAN's words up again would add a twentieth to a report's time
            lengths = np.array(list(map(len, ids)))
            alone = Documents(np.concatenate(ids), lengths, np.ones_like(lengths))
            stances = sides.of(model.han.read(alone)[0])
        elif sides:
            stances = sides.stances([text for _, text in found])
        judged = zip(found, stances.tolist(), strict=True)
        kept.extend((*each, stance) for each, stance in judged if not MILD <= stance <= CLEAR)

    predictions = predict(model, rows, judge)
    if not predictions.has_verdict.any():
        reasons = " ".join(problems.lines(model.name)[:3])
        advice = " Choose another checkpoint or text column." * bool(problems.unreadable)
        raise HanError(f"There is no review to report on. {reasons}{advice}")
    places, texts, stances = map(list, zip(*kept, strict=True)) if kept else ([], [], [])
    about = model, sides, problems, predictions, reviews, np.array(non_answers, int)
    return Clauses(*about, np.array(places, np.int32), texts, np.array(stances, np.float32))


def _spans(review: Explanation) -> Iterator[tuple[int, int]]:
    """The first word of each clause, and the word after its last."""
    words = [word.lower() for word in review.word_texts]
    for start, end in pairwise([0, *review.sentence_ends]):
        inner = range(start + _BESIDE_TURN, end - _BESIDE_TURN)
        for part in pairwise([start, *(at for at in inner if words[at] in _TURNS), end]):
            for first, last in pairwise(_pauses(words, *part)):
                first = next((at for at in range(first, last) if words[at] not in _JOINS), last)
                yield from pairwise([*range(first, last, _LONGEST), last])


def _pauses(words: list[str], start: int, end: int) -> list[int]:
    edges = [start]
    for at in range(start + _BESIDE_PAUSE, end - _BESIDE_PAUSE):
        breaks = words[at] in _PAUSES or (words[at] in _JOINERS and words[at + 1] in _SUBJECTS)
        if breaks and at - edges[-1] >= _BESIDE_PAUSE:
            edges.append(at)
    return [*edges, end]
