"""Was a phrase stamped on its texts, or is it a part of what they say?

"How many" marks a question about numbers as surely as a signature marks its source. The
difference lies in the words beside them. Take a header away, and the text opens as any other does.
Take "How many" away, and it opens with "people" or "miles", as no other does.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from han.evaluation.audit.candidates import EDGE, Candidate, Stream
from han.network.documents import Integers

_FEWEST_ROWS = 10
_NEARLY_ALL = 0.9
_EXCLUSIVE = 20  # times as common under its label as under the others
_WORST_SEAM = -1.0  # nats
_MOST_PREDICTABLE = 0.15  # nats

Places = NDArray[np.bool_]


def looks_stamped(stream: Stream, found: Candidate, every: Sequence[Candidate]) -> bool:
    if len(found.rows) < _FEWEST_ROWS:
        return False
    opens = stream.opens[found.starts].mean() >= _NEARLY_ALL
    closes = stream.opens[found.starts + found.length].mean() >= _NEARLY_ALL
    words = sum(map(stream.is_word, found.places[0]))
    if found.inside >= 0.05 and words >= (3 if opens and closes else 6):
        return True  # so many writers do not repeat so much by chance
    if found.inside < _EXCLUSIVE * found.outside or found.inside < 0.1:
        return False
    if opens or closes:
        return (opens and closes) or _seam(stream, found, opens) > _WORST_SEAM
    # Where a label has many such words, as in lists of keywords, they are its vocabulary.
    rivals = [e for e in every if e.target == found.target and e.evidence > found.evidence / 2]
    stands_out = found.inside >= 0.2 and len(rivals) <= 3
    return stands_out and _predictability(stream, found) < _MOST_PREDICTABLE


def _seam(stream: Stream, found: Candidate, opens: bool) -> float:
    """How likely the next word is to open a text, against the words that do, in nats.

    For a phrase that closes its sentence: how likely the word before it is to close one.
    """
    ids, step = stream.ids, 1 if opens else -1
    beside = ids[found.starts + found.length] if opens else ids[found.starts - 1]
    of_text = np.roll(ids == EDGE, step)
    of_sentence = stream.opens if opens else np.roll(stream.opens, -1)
    lacking, peers = _other_rows(stream, found)

    def fit(places: Places) -> float:
        if places.sum() < _FEWEST_ROWS:
            return -np.inf
        counts = np.bincount(ids[places], minlength=len(stream.words))
        usual = counts[ids[places]] - 1  # less the word itself
        return float(np.log(counts[beside] + 0.5).mean() - np.log(usual + 0.5).mean())

    return max(fit(rows & edge) for rows in (lacking, peers) for edge in (of_text, of_sentence))


def _predictability(stream: Stream, found: Candidate) -> float:
    """Nats gained by knowing the phrase, in guessing the word before it and the word after it.

    An honest word keeps company ("the worst"). Beside a stray one stands any word of its label.
    """
    ids, (_, peers) = stream.ids, _other_rows(stream, found)
    overall = np.bincount(ids) / len(ids)
    counts = np.bincount(ids[peers], minlength=len(overall)) + overall
    anyway = 0.8 * counts / counts.sum() + 0.2 * overall

    def gain(neighbours: Integers) -> float:
        words = neighbours[neighbours != EDGE]
        beside = (np.bincount(words, minlength=1)[words] - 1) / max(len(words) - 1, 1)
        return float(np.log((beside / anyway[words] + 1) / 2).sum() / len(neighbours))

    return gain(ids[found.starts - 1]) + gain(ids[found.starts + found.length])


def _other_rows(stream: Stream, found: Candidate) -> tuple[Places, Places]:
    """The words of the rows that lack the phrase, and of those among them that have its label."""
    lacking = ~np.isin(stream.rows, found.rows) & (stream.ids != EDGE)
    return lacking, lacking & (stream.classes[stream.rows] == found.target)
