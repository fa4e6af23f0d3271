"""One pass over a file: each review's verdict, each clause's own, and the words in each clause."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from han.classifier import Classifier
from han.corpus import Row
from han.errors import HanError
from han.explanation import Explanation
from han.explanation.records import Floats, Integers
from han.model.documents import Documents, offsets
from han.predictions import batch
from han.themes.sides import Sides, find_sides
from han.themes.terms import Role, Terms

_SHORTEST = 3  # words on each side of a "but", for the two to be judged apart
NO_VERDICT = -1


@dataclass(frozen=True)
class Clauses:
    """Flat arrays over R reviews, their C clauses, and the U uses of terms in those."""

    model: Classifier
    sides: Sides | None
    terms: Terms
    problems: batch.Problems
    probabilities: Floats  # (R, labels), zeros for a row with no result
    verdicts: Integers  # (R,) the class, or NO_VERDICT where it is skipped or cannot be read
    originals: Integers  # (R,) the first row with the same text
    rows: Integers  # (C,)
    spans: Integers  # (C, 2) in the review's text
    stances: Floats  # (C,) of the clause read alone; zeros without sides
    attention: Floats  # (C,) its words' share of the review's, over an even share
    used_in: Integers  # (U,) the clause
    used: Integers  # (U,) the term
    cues: Integers  # (U,)


def read_clauses(model: Classifier, chunks: Iterable[Sequence[Row]]) -> Clauses:
    sides, terms, problems = find_sides(model), Terms(model.vocabulary), batch.Problems()
    probabilities, verdicts = [], list[int]()
    parts, count, firsts, originals = [], 0, dict[bytes, int](), list[int]()
    for chunk in chunks:
        table = np.zeros((len(chunk), len(model.labels)), np.float32)
        readable = {}
        for at, answer in enumerate(batch.answer(model, chunk)):
            problems.add(answer)
            originals.append(len(originals))
            if answer.result:
                originals[-1] = firsts.setdefault(_fingerprint(answer.row.text), originals[-1])
                table[at] = list(answer.result.probabilities.values())
            if answer.result and answer.result.readable:
                readable[len(verdicts)] = answer.result
                verdicts.append(model.labels.index(answer.result.label))
            else:
                verdicts.append(NO_VERDICT)
        probabilities.append(table)
        if readable:
            parts.append(_read(model, sides, terms, readable, count))
            count += len(parts[-1][0])
    if not count:
        reasons = " ".join(problems.lines(model.name)[:3])
        advice = " Choose another checkpoint or text column." * bool(problems.unreadable)
        raise HanError(f"There is no review to report on. {reasons}{advice}")
    reviews = np.concatenate(probabilities), np.array(verdicts), np.array(originals)
    columns = map(np.concatenate, zip(*parts, strict=True))
    return Clauses(model, sides, terms, problems, *reviews, *columns)


def _fingerprint(text: str) -> bytes:
    plain = " ".join(text.casefold().split()).encode(errors="replace")
    return hashlib.blake2b(plain, digest_size=12).digest()


def _read(
    model: Classifier,
    sides: Sides | None,
    terms: Terms,
    results: dict[int, Explanation],
    first_clause: int,
) -> tuple[NDArray[Any], ...]:
    """The arrays of `Clauses` from `rows` on, for these reviews."""
    reviews = list(results.values())
    ids = np.concatenate([each.ids for each in reviews])
    spans = np.concatenate([each.spans for each in reviews])
    sizes = np.array([len(each.ids) for each in reviews])
    owners = np.repeat(np.arange(len(reviews)), sizes)
    words = ids.astype(np.int32)
    for at in np.flatnonzero(ids == 0).tolist():
        typed = reviews[owners[at]].text[slice(*spans[at])]
        words[at] = terms.number(model.vocabulary.fold(typed))

    lengths = np.concatenate([np.diff(each.firsts) for each in reviews])
    edges = _clause_edges(offsets(lengths), terms.roles(words))
    firsts, clause_lengths = edges[:-1], np.diff(edges)
    stances: Floats = np.zeros(len(firsts))
    if sides:
        alone = Documents(ids, clause_lengths, np.ones(len(firsts), dtype=np.int64))
        stances = sides.stance(model.read(alone)[0])
    weights = np.concatenate([each.word_weights for each in reviews])
    weights *= np.repeat(np.concatenate([each.sentence_weights for each in reviews]), lengths)
    attention = np.add.reduceat(weights, firsts) * sizes[owners[firsts]] / clause_lengths

    clauses = np.repeat(np.arange(len(firsts)), clause_lengths)
    uses = terms.uses(words, clauses)
    columns = (
        np.array(list(results))[owners[firsts]],
        np.stack([spans[firsts, 0], spans[edges[1:] - 1, 1]], axis=1),
        stances,
        attention,
        first_clause + clauses[uses.places],
        uses.terms,
        uses.cues,
    )
    kinds = np.int32, np.int32, np.float32, np.float32, np.int32, np.int32, np.int8
    return tuple(each.astype(kind) for each, kind in zip(columns, kinds, strict=True))


def _clause_edges(sentence_edges: Integers, roles: Integers) -> Integers:
    """Each clause's first word, then the number of words."""
    turns = np.flatnonzero(roles & Role.TURNS)
    after = np.searchsorted(sentence_edges, turns, "right")
    room = np.minimum(turns - sentence_edges[after - 1], sentence_edges[after] - turns - 1)
    return np.union1d(sentence_edges, turns[room >= _SHORTEST])
