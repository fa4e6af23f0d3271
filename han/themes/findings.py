"""What a file's reviews complain of and praise, as themes: things, each with its reviews."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from han.classifier import Classifier
from han.evaluation.metrics import wilson_bounds
from han.explanation.records import Floats, Integers
from han.predictions import batch
from han.themes.clauses import NO_VERDICT, Clauses
from han.themes.gathering import Gathered, Gatherer
from han.themes.sides import Sides

COMPLAINTS, PRAISE, LABELLED = "complaints", "praise", "themes"
MOST_THEMES, MOST_OF_A_LABEL, MOST_LABELS = 15, 6, 20
QUOTES, LONGEST_QUOTE = 3, 300


class Passage(NamedTuple):
    row: int
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Theme:
    name: str  # the things that most keep to it
    rows: Integers
    mentions: int  # reviews that have one of its words, whatever they say
    against: int  # of `rows`, those whose own verdict is on the other side
    words: list[str]
    said: list[str]  # what is said of it: "broke", "stuck"
    passages: list[Passage]  # the best to quote

    @property
    def count(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, eq=False)
class Findings:
    """All that the texts alone decide. Labels and other columns play no part."""

    model: Classifier
    sides: Sides | None
    problems: batch.Problems
    probabilities: Floats
    verdicts: Integers
    originals: Integers
    complaints: list[Theme]
    praise: list[Theme]
    by_label: dict[str, list[Theme]]  # only without sides

    @cached_property
    def verdict_counts(self) -> list[int]:
        judged = self.verdicts[self.verdicts != NO_VERDICT]
        return np.bincount(judged, minlength=len(self.model.labels)).tolist()  # type: ignore[no-any-return]

    @property
    def read(self) -> int:
        return sum(self.verdict_counts)

    @property
    def duplicates(self) -> int:
        return int(np.count_nonzero(self.originals != np.arange(len(self.originals))))

    @cached_property
    def compared_labels(self) -> NDArray[np.bool_]:
        """The labels whose share slices are compared by: the bad ones, or else the commonest."""
        if self.sides:
            return self.sides.values < -0.25
        return np.eye(len(self.model.labels), dtype=bool)[:, int(np.argmax(self.verdict_counts))]

    @property
    def compared_share(self) -> float:
        return float(self.compared_labels @ self.verdict_counts) / self.read

    @property
    def titled(self) -> list[tuple[str, str, list[Theme]]]:
        """Each list of themes, after its kind and its heading."""
        if self.sides:
            return [(COMPLAINTS, "Complaints", self.complaints), (PRAISE, "Praise", self.praise)]
        names = self.model.label_names
        return [(LABELLED, names[label], themes) for label, themes in self.by_label.items()]

    @property
    def sections(self) -> dict[str, list[Theme]]:
        """The themes of each kind."""
        found: dict[str, list[Theme]] = {}
        for kind, _, themes in self.titled:
            found.setdefault(kind, []).extend(themes)
        return found


def find_themes(clauses: Clauses, pause: Callable[[], object] = lambda: None) -> Findings:
    """`pause` is called between the steps of the work."""
    gatherer, model, sides = Gatherer(clauses), clauses.model, clauses.sides

    def themes(
        strengths: Floats,
        opposed: NDArray[np.bool_],
        most: int,
        share: float = 0,
        lenient: bool = False,
    ) -> list[Theme]:
        found: list[Theme] = []
        for each in gatherer.gather(strengths, lenient):
            pause()
            count = gatherer.reviews(each.clauses)
            if count >= gatherer.fewest and count > share * gatherer.reviews(each.mentioned):
                found.append(_theme(each, gatherer, strengths, opposed))
            if len(found) == most:
                break
        return found

    complaints, praise, by_label = [], [], {}
    if sides:
        values = sides.values[clauses.verdicts]
        complaints = themes(-clauses.stances, values > 0.25, MOST_THEMES, lenient=True)
        praise = themes(clauses.stances, values < -0.25, MOST_THEMES)
    else:
        counts = np.bincount(clauses.verdicts[clauses.verdicts != NO_VERDICT])
        for label in np.argsort(-counts, kind="stable")[
            : min(MOST_LABELS, np.count_nonzero(counts))
        ]:
            sure = np.where(clauses.verdicts == label, 1 + clauses.probabilities[:, label], -1)
            usual = min(1.2 * counts[label] / counts.sum(), 0.99)
            found = themes(sure[clauses.rows], sure > 2, MOST_OF_A_LABEL, usual)
            by_label[model.labels[label]] = found
    reviews = clauses.probabilities, clauses.verdicts, clauses.originals
    return Findings(model, sides, clauses.problems, *reviews, complaints, praise, by_label)


def _theme(
    found: Gathered, gatherer: Gatherer, strengths: Floats, opposed: NDArray[np.bool_]
) -> Theme:
    clauses, lexicon = gatherer.clauses, gatherer.lexicon
    entries, counts = np.unique(found.entries, return_counts=True)
    entries = entries[np.lexsort((-counts, ~lexicon.things[entries]))]
    rows = np.unique(clauses.rows[found.clauses])
    return Theme(
        name=", ".join(lexicon.spellings[entry][0] for entry in found.named),
        rows=rows,
        mentions=len(np.unique(clauses.rows[found.mentioned])),
        against=int(opposed[rows].sum()),
        words=[word for entry in entries for word in lexicon.spellings[entry]],
        said=_said(np.unique(found.clauses), gatherer),
        passages=_passages(found, clauses, strengths),
    )


def _said(chosen: Integers, gatherer: Gatherer) -> list[str]:
    """The words, things aside, that most keep to these clauses."""
    used_in, lexicon = gatherer.clauses.used_in, gatherer.lexicon
    chosen = chosen[gatherer.fresh[chosen]]
    uses = gatherer.uses_in(chosen)
    rows = gatherer.clauses.rows[used_in[uses]].astype(np.int64)
    once_a_review = np.unique(rows * len(lexicon) + lexicon.used[uses]) % len(lexicon)
    entries, counts = np.unique(once_a_review, return_counts=True)
    apt = (lexicon.whole & ~lexicon.things & ~lexicon.adverbs)[entries]
    apt &= counts >= max(gatherer.fewest, len(chosen) / 50)
    apt &= counts / gatherer.uses[entries].clip(1) >= 2 * len(chosen) / len(gatherer.fresh)
    entries, counts = entries[apt], counts[apt]
    scores = counts * wilson_bounds(counts, gatherer.uses[entries])[0]
    return [lexicon.spellings[at][0] for at in entries[np.argsort(-scores, kind="stable")[:4]]]


def _passages(found: Gathered, clauses: Clauses, strengths: Floats) -> list[Passage]:
    """Clear, short and attended clauses that hold a word of the name, no two alike."""
    chosen = found.clauses
    lengths = np.diff(clauses.spans[chosen], axis=1)[:, 0]
    scores = (
        strengths[chosen] / strengths[chosen].max().clip(1)
        + 0.15 * np.log(clauses.attention[chosen].clip(0.2, 3))
        - 0.4 * np.abs(np.log(lengths / np.clip(np.median(lengths), 15, 60)))
        + np.isin(found.entries, found.named) * 1.0
        - (lengths > LONGEST_QUOTE) * 3.0
    )
    passages, quoted = list[Passage](), np.zeros(len(chosen))
    while len(passages) < QUOTES and np.isfinite(scores).any():
        best = int((scores - 0.25 * quoted).argmax())
        row, (start, end) = int(clauses.rows[chosen[best]]), clauses.spans[chosen[best]].tolist()
        passages.append(Passage(row, start, end))
        same = (lengths == lengths[best]) & np.isclose(strengths[chosen], strengths[chosen[best]])
        scores[same | (clauses.originals[clauses.rows[chosen]] == clauses.originals[row])] = -np.inf
        quoted += found.entries == found.entries[best]
    return passages
