"""Was a phrase stamped on its texts, or is it a part of what they say?

"How many" marks a question about numbers as surely as a signature marks its source. The
difference is that an honest phrase belongs to its sentence, so the words beside it are
predictable ("how many people"). Beside a stamped phrase stand whatever words the text had anyway.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from han.evaluation.audit.candidates import EDGE, Candidate, Stream
from han.model.documents import Integers

_FEWEST_ROWS = 10
_NEARLY_ALL = 0.9
_EXCLUSIVE = 20  # times as common under its label as under the others
_PRIOR_WORDS = 20


def looks_stamped(stream: Stream, found: Candidate, every: Sequence[Candidate]) -> bool:
    if len(found.rows) < _FEWEST_ROWS:
        return False
    starts, ends = found.starts, found.starts + found.length
    words = sum(map(stream.is_word, found.places[0]))
    at_edge = ((stream.ids[starts - 1] == EDGE) | (stream.ids[ends] == EDGE)).mean() >= _NEARLY_ALL
    alone = (stream.opens[starts] & stream.opens[ends]).mean() >= _NEARLY_ALL
    if found.inside >= 0.05 and words >= (3 if alone else 6):  # nobody repeats so much by chance
        return True
    if found.inside < _EXCLUSIVE * found.outside:
        return False
    if at_edge or alone:
        return found.inside >= 0.1 and _predictability(stream, found) < 0.8
    # Where a label has many such words, as in lists of keywords, they are its vocabulary.
    rivals = [e for e in every if e.target == found.target and e.evidence > found.evidence / 2]
    return found.inside >= 0.2 and len(rivals) <= 3 and _predictability(stream, found) < 0.15


def _predictability(stream: Stream, found: Candidate) -> float:
    """Nats gained by knowing the phrase, in guessing the word before it and the word after it.

    The guess without it is the best of three, from the rows that lack it: any word of its label,
    or a word at a sentence's end (or start) in its label, or in any label.
    """
    ids = stream.ids
    lacking = ~np.isin(stream.rows, found.rows) & (ids != EDGE)
    peers = lacking & (stream.classes[stream.rows] == found.target)
    overall = np.bincount(ids) / len(ids)

    def gain(neighbours: Integers, places: NDArray[np.bool_]) -> float:
        words = neighbours[neighbours != EDGE]
        beside = (np.bincount(words, minlength=1)[words] - 1) / max(len(words) - 1, 1)
        counts = np.bincount(ids[places], minlength=len(overall)) + _PRIOR_WORDS * overall
        anyway = (0.8 * counts / counts.sum() + 0.2 * overall)[words]
        return float(np.log((beside + anyway) / 2 / anyway).sum() / len(neighbours))

    before = ids[found.starts - 1], np.roll(stream.opens, -1)
    after = ids[found.starts + found.length], stream.opens
    return sum(
        min(gain(neighbours, places) for places in (peers, peers & boundary, lacking & boundary))
        for neighbours, boundary in (before, after)
    )
