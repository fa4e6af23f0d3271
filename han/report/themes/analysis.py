"""The slow part of a report, done once for a file: every group of its clauses, named."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from han.explain.records import Integers
from han.progress import Progress
from han.report.themes import grammar, grouping, naming
from han.report.themes.claims import agreeing
from han.report.themes.clauses import CLEAR, Clauses
from han.report.themes.grouping import Group, Side
from han.report.themes.space import Space, sample

COMPLAINTS, PRAISE, LABELLED, DEFINED = "complaints", "praise", "themes", "defined"
MOST_LABELS = 20
_IN_A_BAD_REVIEW = 1.0
_MOST_NAMED = 120  # groups on a side


@dataclass(frozen=True, eq=False)
class Section:
    kind: str  # DEFINED only where the labels have no sides
    label: str  # of LABELLED alone
    side: Side
    sign: int  # of its clauses' stances, or 0
    groups: list[tuple[str, Group]]  # after their names, the largest first

    @property
    def key(self) -> str:
        return self.label or self.kind


@dataclass(frozen=True, eq=False)
class Analysis:
    clauses: Clauses
    space: Space
    sections: list[Section]
    uses: Counter[str]  # the clauses of the sample that hold each word


def analyse(
    clauses: Clauses,
    encoder_folder: str | Path | None = None,
    workers: int = 1,
    progress: Progress = lambda _: None,
) -> Analysis:
    space = Space(clauses, encoder_folder, workers, lambda share: progress(0.9 * share))
    everything, sections = np.arange(len(clauses.texts)), _sections(clauses)
    for at, section in enumerate(sections):
        progress(0.9 + 0.1 * at / len(sections))
        section.groups.extend(named_groups(clauses, space, section, everything))
    uses = Counter(word for at in space.sample for word in set(grammar.terms(clauses.texts[at])))
    return Analysis(clauses, space, sections, uses)


def named_groups(
    clauses: Clauses, space: Space, section: Section, among: Integers
) -> list[tuple[str, Group]]:
    """The groups that these clauses make. Copies of a review join a group, but make none."""
    sampled, fewest = sample(among[clauses.original[among]], len(space.sample)), _fewest(clauses)
    centres = grouping.find_groups(space, section.side, sampled, fewest)
    found = grouping.members(space, section.side, centres, among, sampled)
    found = [each for each in found if grouping.makes_a_point(space, each)]
    found = _largest_first(clauses, found)[:_MOST_NAMED]
    found = _largest_first(clauses, (agreeing(clauses, section.side, each) for each in found))
    named = zip(naming.names(clauses, space, found, section.sign), found, strict=True)
    return [(name, group) for name, group in named if name]


def _fewest(clauses: Clauses) -> int:
    """Reviews, to make a theme."""
    return 2 if len(clauses.verdicts) < 500 else 3


def _largest_first(clauses: Clauses, groups: Iterable[Group]) -> list[Group]:
    sized = [(clauses.distinct_reviews(group.clauses), group) for group in groups]
    sized.sort(key=lambda each: -each[0])
    return [group for size, group in sized if size >= _fewest(clauses)]


def _sections(clauses: Clauses) -> list[Section]:
    if clauses.sides:
        # Praise is seldom a bare fact, so only what is clearly praise counts.
        praise = np.where(clauses.stances > CLEAR, clauses.stances, -CLEAR)
        # In a review that is judged bad, a mild remark is likelier to be meant as a complaint.
        badness = (clauses.predictions.probabilities @ (clauses.sides.values < 0.25))[clauses.rows]
        complaints = -clauses.stances * np.where(
            clauses.stances < 0, 1 + _IN_A_BAD_REVIEW * badness, 1
        )
        verdicts = (clauses.predictions.probabilities @ clauses.sides.values)[clauses.rows]
        return [
            Section(COMPLAINTS, "", Side(complaints, -verdicts, 0.08), -1, []),
            Section(PRAISE, "", Side(praise, verdicts, 0.08, seeds=3000), 1, []),
        ]
    counts = np.bincount(clauses.verdicts[clauses.predictions.has_verdict])
    sections = []
    for at in np.argsort(-counts, kind="stable")[: min(MOST_LABELS, np.count_nonzero(counts))]:
        # No clause is a clear case, so a group must be mostly of this label's reviews.
        strengths = np.where(clauses.verdicts[clauses.rows] == at, CLEAR, -CLEAR)
        side = Side(strengths, strengths, 0.4 * (1 - counts[at] / counts.sum()))
        sections.append(Section(LABELLED, clauses.model.labels[at], side, 0, []))
    return sections
