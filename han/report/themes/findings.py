"""What some or all of a file's reviews complain of and praise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from han.errors import HanError
from han.report.themes.analysis import COMPLAINTS, Analysis
from han.report.themes.choices import themes_of
from han.report.themes.clauses import CLEAR, Clauses, Mask
from han.report.themes.definitions import TRACKED, Definition
from han.report.themes.grouping import EMPTY
from han.report.themes.theme import Theme


class Ranking(NamedTuple):
    among: str  # a section's key, or TRACKED
    title: str
    themes: list[Theme]  # those that are listed


@dataclass(frozen=True, eq=False)
class Findings:
    """All that the texts alone decide. Labels and other columns only select the reviews."""

    analysis: Analysis
    selected: Mask
    found: list[Theme]  # listed, hidden or neither
    top: int  # themes on each side
    complaints: Sequence[Theme] = ()  # those to list, in place of the commonest

    @property
    def clauses(self) -> Clauses:
        return self.analysis.clauses

    def within(self, selected: Mask) -> "Findings":
        """The same themes, counted and ranked among fewer reviews."""
        selected = selected & self.selected
        return Findings(self.analysis, selected, [t.within(selected) for t in self.found], self.top)

    def shown(self, among: str) -> list[Theme]:
        return [each for each in self.found if each.among == among and not each.hidden]

    @cached_property
    def rankings(self) -> list[Ranking]:
        """The tracked themes, if there are any, and then each section's."""
        found = [Ranking(TRACKED, "Tracked", tracked)] if (tracked := self.shown(TRACKED)) else []
        for section in self.analysis.sections:
            listed = [each for each in self.shown(section.key) if each.count]
            listed.sort(key=lambda theme: -theme.distinct)
            chosen = list(self.complaints) if section.kind == COMPLAINTS else []
            found.append(Ranking(section.key, section.title, chosen or listed[: self.top]))
        return found

    @cached_property
    def themes(self) -> list[Theme]:
        return [theme for each in self.rankings for theme in each.themes]

    def listed(self, kind: str) -> list[Theme]:
        return [each for each in self.themes if each.among and each.section.kind == kind]

    @cached_property
    def coverage(self) -> float | None:
        """The share of complaining clauses, bare opinion aside, that are in a listed theme."""
        covered = np.zeros(len(self.clauses.texts), bool)
        for theme in self.listed(COMPLAINTS):
            covered[theme.clauses] = True
        clear = (self.clauses.stances < -CLEAR) & (self.analysis.space.emptiness < EMPTY)
        complaints = covered | (clear & self.selected[self.clauses.rows])
        return float(covered.sum() / complaints.sum()) if complaints.any() else None

    @cached_property
    def judged(self) -> Mask:
        return np.asarray(self.selected & self.clauses.predictions.has_verdict)

    @cached_property
    def read(self) -> int:
        return int(self.judged.sum())

    @cached_property
    def verdict_counts(self) -> list[int]:
        verdicts = self.clauses.predictions.predicted[self.judged]
        return list(map(int, np.bincount(verdicts, minlength=len(self.clauses.model.labels))))

    @property
    def duplicates(self) -> int:
        return int(self.selected.sum()) - len(np.unique(self.clauses.originals[self.selected]))

    @cached_property
    def compared_labels(self) -> Mask:
        """The labels whose share slices are compared by: the bad ones, or else the commonest."""
        if self.clauses.sides:
            return self.clauses.sides.values < -0.25
        return np.asarray(np.arange(len(self.verdict_counts)) == np.argmax(self.verdict_counts))

    @property
    def compared_share(self) -> float:
        return float(self.compared_labels @ self.verdict_counts) / self.read


def find_themes(
    analysis: Analysis,
    definitions: Sequence[Definition] = (),
    selected: Mask | None = None,
    top: int | None = None,
) -> Findings:
    read = analysis.clauses.predictions.has_verdict
    selected = np.ones_like(read) if selected is None else selected
    if not read[selected].any():
        raise HanError("None of the chosen rows has a review that the checkpoint can read.")
    found = themes_of(analysis, definitions, selected)
    return Findings(analysis, selected, found, top or analysis.usual_top)
