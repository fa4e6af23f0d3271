"""Phrases that give a label away, and how many verdicts a checkpoint changes without them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from han.evaluation.audit.candidates import Candidate, Stream, candidates
from han.evaluation.audit.matching import without, words_of
from han.evaluation.audit.oddness import looks_stamped
from han.explain.classifier import Classifier
from han.network.documents import Integers
from han.progress import Progress
from han.text import Split

_MOST_STAMPED = 50
_MOST_ORDINARY = 12
_ORDINARY_LEAD = 4  # times as common under its label as under the others

Spans = dict[int, list[tuple[int, int]]]  # by row


@dataclass(frozen=True)
class Phrase:
    phrase: str
    label: str  # the one that it points to
    rows: tuple[int, ...]  # all that have it, under any label
    share: float  # of its label's rows
    share_elsewhere: float  # of the other rows
    flips: int | None  # of its rows, those whose verdict changes without it; None with no model


def find_phrases(
    texts: Sequence[str],
    splits: Sequence[Split],
    classes: Integers,
    names: Sequence[str],
    model: Classifier | None,
    progress: Progress,
) -> tuple[list[Phrase], list[Phrase]]:
    """Those that look stamped on, and those that read as ordinary words; most flips first."""
    stream = Stream(splits, classes)
    every = list(candidates(stream))
    stamped, ordinary = list[Candidate](), list[Candidate]()
    for found in every:
        if looks_stamped(stream, found, every):
            stamped.append(found)
        elif model and found.inside >= _ORDINARY_LEAD * found.outside:
            ordinary.append(found)
    stamped, phrases = stamped[:_MOST_STAMPED], list[Phrase]()
    chosen = stamped + ordinary[:_MOST_ORDINARY]
    for found in chosen:
        progress(len(phrases) / len(chosen))
        spans = _spans(stream, splits, found)
        typed = Counter(texts[row][start:end] for row in spans for start, end in spans[row])
        about = typed.most_common(1)[0][0], names[found.target], tuple(spans)
        flips = _flips(model, texts, spans) if model else None
        phrases.append(Phrase(*about, found.inside, found.outside, flips))
    return _by_flips(phrases[: len(stamped)]), _by_flips(phrases[len(stamped) :])


def _by_flips(phrases: list[Phrase]) -> list[Phrase]:
    return sorted(phrases, key=lambda each: -(each.flips or 0))


def _spans(stream: Stream, splits: Sequence[Split], found: Candidate) -> Spans:
    spans: Spans = defaultdict(list)
    for place in found.starts:
        row = int(stream.rows[place])
        first, edges = place - stream.firsts[row], splits[row].edges
        spans[row].append((edges[2 * first], edges[2 * (first + found.length) - 1]))
    return spans


def _flips(model: Classifier, texts: Sequence[str], spans: Spans) -> int:
    """A text with no words left has lost its verdict."""
    left = {row: text for row in spans if words_of(text := without(texts[row], spans[row])).words}
    before, after = model.predict(texts[row] for row in left), model.predict(left.values())
    return len(spans) - sum(map(str.__eq__, before, after))
