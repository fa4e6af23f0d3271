"""Runs of words that repeat under one label, each found whole and once. No model is needed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from han.network.documents import Integers, offsets
from han.text import Split

EDGE = 0  # the id that stands between texts
FEWEST_ROWS = 5
_LONGEST_SEED = 3
_SEEDS = 400
_LEAST_EVIDENCE = 15  # a G statistic; chance passes it about once in 10,000 tries
_SAME_NEIGHBOUR = 0.9  # a run grows by a word that stands beside this share of its occurrences


class Stream:
    """A file's words as one array of ids, with EDGE before and after each text."""

    def __init__(self, splits: Sequence[Split], classes: Integers) -> None:
        numbers = {"": EDGE}
        ids = [numbers.setdefault(w, len(numbers)) for each in splits for w in ("", *each.words)]
        self.ids = np.array([*ids, EDGE])  # (places,)
        self.words, self.classes = list(numbers), classes
        lengths = np.array([len(each.words) + 1 for each in splits])
        self.firsts = offsets(lengths)[:-1] + 1  # (rows,) the place of each text's first word
        self.rows = np.append(np.repeat(np.arange(len(splits)), lengths), len(splits) - 1)
        self.opens = np.zeros(len(self.ids), dtype=bool)  # whether a sentence's end comes before
        for first, each in zip(self.firsts, splits, strict=True):
            self.opens[first + np.array([0, *each.ends])] = True

    def is_word(self, place: int) -> bool:
        return any(map(str.isalnum, self.words[self.ids[place]]))


@dataclass(frozen=True)
class Candidate:
    starts: Integers  # the place of each occurrence
    length: int
    rows: Integers  # those that have it
    target: int  # the class that it points to
    inside: float  # the share of that class's rows that have it
    outside: float  # the share of all other rows that do
    evidence: float

    @property
    def places(self) -> Integers:
        return self.starts[:, None] + np.arange(self.length)


def candidates(stream: Stream) -> Iterator[Candidate]:
    """Those that tell most about a label first. None is mostly a part of an earlier one."""
    grown, copies = {}, np.zeros(len(stream.ids), dtype=np.int32)  # of the run over each place
    for starts, length in _seeds(stream):
        if (copies[starts[:, None] + np.arange(length)] == len(starts)).all():
            continue  # it would grow into that run again
        found = _measured(stream, *_trimmed(stream, *_grown(stream, starts, length)))
        copies[found.places] = len(found.starts)
        grown[found.starts.tobytes(), found.length] = found
    taken = np.zeros(len(stream.ids), dtype=bool)
    for found in sorted(grown.values(), key=lambda each: -each.evidence * each.length**0.5):
        if found.evidence >= _LEAST_EVIDENCE and taken[found.places].any(axis=1).mean() < 0.5:
            taken[found.places] = True
            yield found


def _seeds(stream: Stream) -> Iterator[tuple[Integers, int]]:
    """The occurrences of the runs of one to three words that best tell a label."""
    ids, rows, sizes = stream.ids, len(stream.classes), np.bincount(stream.classes)
    places = np.flatnonzero(ids != EDGE)
    runs = np.zeros(len(places), dtype=np.int64)  # for each place, the id of the run from there
    for length in range(1, _LONGEST_SEED + 1):
        last = ids[places + length - 1]
        _, runs, counts = np.unique(
            runs * len(stream.words) + last, return_inverse=True, return_counts=True
        )
        common = (counts[runs] >= FEWEST_ROWS) & (last != EDGE)
        places, runs = places[common], np.unique(runs[common], return_inverse=True)[1]
        run, row = np.divmod(np.unique(runs * rows + stream.rows[places]), rows)
        pairs, inside = np.unique(run * len(sizes) + stream.classes[row], return_counts=True)
        paired, target = np.divmod(pairs, len(sizes))
        evidence = _evidence(inside, np.bincount(run)[paired], sizes[target], rows)
        best = np.argsort(-evidence, kind="stable")[:_SEEDS]
        for seed in dict.fromkeys(paired[best[evidence[best] >= _LEAST_EVIDENCE]]):
            yield places[runs == seed], length


def _evidence(inside: Integers, total: Integers, size: Integers, rows: int) -> NDArray[np.float64]:
    """The G statistic of a run that `total` rows have, `inside` of them in a class of `size`.

    It is 0 unless the run is at least twice as common in the class as outside it.
    """
    from scipy.special import rel_entr

    outside, rest = total - inside, rows - size
    cells = [(inside, size, total), (outside, rest, total)]
    cells += [(size - inside, size, rows - total), (rest - outside, rest, rows - total)]
    g = 2 * sum(rel_entr(count, across * down / rows) for count, across, down in cells)
    return np.where((inside >= FEWEST_ROWS) & (inside * rest >= 2 * outside * size), g, 0)


def _grown(stream: Stream, starts: Integers, length: int) -> tuple[Integers, int]:
    for leftwards in (True, False):
        while True:
            beside = stream.ids[starts - 1 if leftwards else starts + length]
            ((word, count),) = Counter(beside.tolist()).most_common(1)
            if word == EDGE or count < _SAME_NEIGHBOUR * len(starts):
                break
            starts, length = starts[beside == word] - leftwards, length + 1
    return starts, length


def _trimmed(stream: Stream, starts: Integers, length: int) -> tuple[Integers, int]:
    """Less what it took from the text around it, and then with all of its occurrences.

    A footer grows over the full stop before it, and a header over an opening "What".
    """
    ids, first = stream.ids, int(starts[0])
    same_label = stream.classes == np.bincount(stream.classes[stream.rows[starts]]).argmax()
    same_label[stream.rows[starts]] = False
    openings = ids[stream.firsts[same_label]]
    if length > 1 and stream.words[ids[first]][-1] in ".!?…。！？":
        first, length = first + 1, length - 1
    heads = (ids[starts - 1] == EDGE).mean() > 0.5
    if length > 1 and heads and (openings == ids[first + length - 1]).sum() > len(openings) / 2:
        length -= 1
    starts = np.flatnonzero(ids == ids[first])
    for step in range(1, length):
        starts = starts[ids[starts + step] == ids[first + step]]
    return starts, length


def _measured(stream: Stream, starts: Integers, length: int) -> Candidate:
    rows, sizes = np.unique(stream.rows[starts]), np.bincount(stream.classes)
    inside = np.bincount(stream.classes[rows], minlength=len(sizes))
    evidence = _evidence(inside, np.array(len(rows)), sizes, sizes.sum())
    target = int(evidence.argmax())
    outside = (len(rows) - inside[target]) / (sizes.sum() - sizes[target])
    shares = float(inside[target] / sizes[target]), float(outside)
    return Candidate(starts, length, rows, target, *shares, float(evidence[target]))
