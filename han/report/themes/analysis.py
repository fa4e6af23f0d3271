"""The slow part of a report, done once for a file: every group of its clauses, named."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from han.models.arrays import Integers
from han.progress import Progress
from han.report.themes import grouping, naming
from han.report.themes.claims import agreeing
from han.report.themes.clauses import CLEAR, Clauses
from han.report.themes.grouping import Group, Side
from han.report.themes.space import Space, sample

COMPLAINTS, PRAISE, LABELLED = "complaints", "praise", "themes"
MOST_LABELS = 20
_MOST_NAMED = 120  # groups on a side


@dataclass(frozen=True, eq=False)
class Section:
    kind: str
    key: str  # the kind, or else the label
    title: str
    side: Side
    sign: int = 0  # of its clauses' stances
    groups: list[Group] = field(default_factory=list)  # the largest first


@dataclass(frozen=True, eq=False)
class Analysis:
    clauses: Clauses
    space: Space
    sections: list[Section]

    @property
    def usual_top(self) -> int:
        """How many themes each section lists."""
        return 15 if self.clauses.sides else 6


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
    return Analysis(clauses, space, sections)


def named_groups(clauses: Clauses, space: Space, section: Section, among: Integers) -> list[Group]:
    """The groups that these clauses make. Copies of a review join a group, but make none."""
    side, fewest = section.side, 2 if len(clauses.reviews) < 500 else 3
    sampled = sample(among[clauses.original[among]], len(space.sample))
    centres = grouping.find_groups(space, side, sampled, fewest)
    found = grouping.members(space, side, centres, among, sampled)
    found = [each for each in found if grouping.makes_a_point(space, side, each)]
    found.sort(key=lambda group: -clauses.distinct_reviews(group.clauses))
    found = [agreeing(clauses, side, each) for each in found[:_MOST_NAMED]]
    found = [each for each in found if clauses.distinct_reviews(each.clauses) >= fewest]
    named = zip(found, naming.names(clauses, space, found, section.sign), strict=True)
    return [group._replace(name=name) for group, name in named if name]


def _sections(clauses: Clauses) -> list[Section]:
    predictions, stances = clauses.predictions, clauses.stances
    if clauses.sides:
        # Praise is seldom a bare fact, so only what is clearly praise counts.
        praise = np.where(stances > CLEAR, stances, -CLEAR)
        # In a review that is judged bad, a mild remark is likelier to be meant as a complaint.
        badness = (predictions.probabilities @ (clauses.sides.values < 0.25))[clauses.rows]
        complaints = -stances * np.where(stances < 0, 1 + badness, 1)
        verdicts = (predictions.probabilities @ clauses.sides.values)[clauses.rows]
        return [
            Section(COMPLAINTS, COMPLAINTS, "Complaints", Side(complaints, -verdicts, 0.08), -1),
            Section(PRAISE, PRAISE, "Praise", Side(praise, verdicts, 0.08, seeds=3000), 1),
        ]
    counts, sections = np.bincount(predictions.predicted[predictions.has_verdict]), []
    for at in np.argsort(-counts, kind="stable")[: min(MOST_LABELS, np.count_nonzero(counts))]:
        # No clause is a clear case, so a group must be mostly of this label's reviews.
        strengths = np.where(predictions.predicted[clauses.rows] == at, CLEAR, -CLEAR)
        side = Side(strengths, strengths, 0.4 * (1 - counts[at] / counts.sum()))
        label = clauses.model.labels[at]
        sections.append(Section(LABELLED, label, clauses.model.label_names[label], side))
    return sections
