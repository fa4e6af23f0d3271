"""One pass of the checkpoint over a file: each review's verdict, and each clause's own."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from han.data import Reason, Row
from han.errors import HanError
from han.evaluation import batch
from han.explain import Explanation
from han.explain.classifier import Classifier
from han.explain.records import Floats, Integers
from han.network.documents import Documents
from han.report.themes import grammar
from han.report.themes.sides import Sides, find_sides

Mask = NDArray[np.bool_]

NO_VERDICT = -1
MILD, CLEAR = 0.4, 1.0  # stances; a clause between them is neither a complaint nor praise
_TURNS, _PAUSES, _JOINERS, _SUBJECTS = map(
    grammar.listed, ("turns", "pauses", "joiners", "subjects")
)
_BESIDE_TURN, _BESIDE_PAUSE, _LONGEST = 3, 5, 48  # words


@dataclass(frozen=True)
class Clauses:
    """Flat arrays over R reviews, and those C of their clauses that could be in a theme."""

    model: Classifier
    sides: Sides | None
    problems: batch.Problems
    probabilities: Floats  # (R, labels), zeros for a row with no result
    verdicts: Integers  # (R,) the class, or NO_VERDICT where it is skipped or cannot be read
    originals: Integers  # (R,) the first row with the same text
    repeated: dict[int, str]  # for each of those that has copies, the text of the first copy
    non_answers: Integers  # the rows that hold only a placeholder such as "n/a"
    rows: Integers  # (C,)
    texts: list[str]  # (C,)
    stances: Floats  # (C,) of the clause read alone; zeros without sides

    @cached_property
    def original(self) -> Mask:
        """(C,) False for the clauses of a review that repeats an earlier one."""
        return np.asarray(self.originals[self.rows] == self.rows)

    def distinct_reviews(self, chosen: Integers) -> int:
        return len(np.unique(self.originals[self.rows[chosen]]))

    def stances_of(self, texts: Sequence[str]) -> Floats:
        model = self.model
        if not (self.sides and texts):
            return np.zeros(len(texts))
        tables = [model.han.read(model.han.encode(splits))[0] for _, splits in model.chunks(texts)]
        return self.sides.stance(np.concatenate(tables))


def read_clauses(model: Classifier, chunks: Iterable[Sequence[Row]]) -> Clauses:
    sides, problems = find_sides(model), batch.Problems()
    probabilities, verdicts, originals, non_answers = [], list[int](), list[int](), list[int]()
    firsts, repeated, found = dict[bytes, int](), dict[int, str](), list[tuple[int, str, float]]()
    for chunk in chunks:
        table = np.zeros((len(chunk), len(model.labels)), np.float32)
        readable = {}
        for at, answer in enumerate(batch.answer(model, chunk)):
            problems.add(answer)
            row, result = len(verdicts), answer.result
            originals.append(firsts.setdefault(_fingerprint(result.text), row) if result else row)
            if originals[row] != row:
                repeated.setdefault(originals[row], answer.row.text)
            verdicts.append(NO_VERDICT)
            if answer.problem and answer.problem.reason is Reason.NON_ANSWER:
                non_answers.append(row)
            if result:
                table[at] = list(result.probabilities.values())
            if result and result.readable:
                readable[row], verdicts[row] = result, model.labels.index(result.label)
        probabilities.append(table)
        found += _judged(model, sides, readable)
    if max(verdicts, default=NO_VERDICT) == NO_VERDICT:
        reasons = " ".join(problems.lines(model.name)[:3])
        advice = " Choose another checkpoint or text column." * bool(problems.unreadable)
        raise HanError(f"There is no review to report on. {reasons}{advice}")
    rows, texts, stances = map(list, zip(*found, strict=True)) if found else ([], [], [])
    return Clauses(
        model,
        sides,
        problems,
        probabilities=np.concatenate(probabilities),
        verdicts=np.array(verdicts),
        originals=np.array(originals),
        repeated=repeated,
        non_answers=np.array(non_answers, int),
        rows=np.array(rows, np.int32),
        texts=texts,
        stances=np.array(stances, np.float32),
    )


def _fingerprint(text: str) -> bytes:
    plain = " ".join(text.casefold().split()).encode(errors="replace")
    return hashlib.blake2b(plain, digest_size=12).digest()


def _judged(
    model: Classifier, sides: Sides | None, reviews: dict[int, Explanation]
) -> list[tuple[int, str, float]]:
    """The row, the text and the stance of each clause that is worth keeping."""
    rows, texts, ids = [], [], []
    for row, review in reviews.items():
        for first, last in _spans(review):
            text = review.text[review.edges[2 * first] : review.edges[2 * last - 1]]
            if grammar.says_something(grammar.words(text)):
                rows.append(row)
                texts.append(text)
                ids.append(review.ids[first:last])
    stances: Floats = np.zeros(len(rows))
    if sides and rows:
        lengths = np.array(list(map(len, ids)))
        alone = Documents(np.concatenate(ids), lengths, np.ones_like(lengths))
        stances = sides.stance(model.han.read(alone)[0])
    judged = zip(rows, texts, stances.tolist(), strict=True)
    return [each for each in judged if not MILD <= each[2] <= CLEAR]


def _spans(review: Explanation) -> Iterator[tuple[int, int]]:
    """The first word of each clause, and the word after its last."""
    words = [word.lower() for word in review.word_texts]
    for start, end in pairwise([0, *review.sentence_ends]):
        turns = [
            at for at in range(start + _BESIDE_TURN, end - _BESIDE_TURN) if words[at] in _TURNS
        ]
        for part in pairwise([start, *turns, end]):
            for first, last in pairwise(_pauses(words, *part)):
                while first < last and _only_joins(words[first]):
                    first += 1
                yield from pairwise([*range(first, last, _LONGEST), last])


def _pauses(words: list[str], start: int, end: int) -> list[int]:
    edges = [start]
    for at in range(start + _BESIDE_PAUSE, end - _BESIDE_PAUSE):
        breaks = words[at] in _PAUSES or (words[at] in _JOINERS and words[at + 1] in _SUBJECTS)
        if breaks and at - edges[-1] >= _BESIDE_PAUSE:
            edges.append(at)
    return [*edges, end]


def _only_joins(word: str) -> bool:
    return word in _TURNS or word in _PAUSES or word in ("and", "because")
