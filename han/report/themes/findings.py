"""What some or all of a file's reviews complain of and praise."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from han.errors import HanError
from han.explain.classifier import Classifier
from han.report.themes.analysis import COMPLAINTS, LABELLED, Analysis
from han.report.themes.choices import Choices, as_definitions, defined_themes, themes_of
from han.report.themes.clauses import CLEAR, Clauses, Mask
from han.report.themes.definitions import TRACKED, Definition
from han.report.themes.grouping import EMPTY
from han.report.themes.theme import Theme

TOP, TOP_OF_A_LABEL = 15, 6


class Ranking(NamedTuple):
    among: str  # a section's key, or TRACKED
    title: str
    themes: list[Theme]  # those that are listed


@dataclass(frozen=True, eq=False)
class Findings:
    """All that the texts alone decide. Labels and other columns only select the reviews."""

    analysis: Analysis
    choices: Choices
    selected: Mask
    found: list[Theme]  # listed or not
    defined: list[Theme]
    complaints: list[Theme] | None = None  # those to list, in place of the commonest

    @property
    def clauses(self) -> Clauses:
        return self.analysis.clauses

    @property
    def model(self) -> Classifier:
        return self.clauses.model

    @property
    def top(self) -> int:
        return self.choices.top or usual_top(self.analysis)

    def within(self, selected: Mask) -> "Findings":
        """The same themes, counted and ranked among fewer reviews."""
        selected = selected & self.selected
        found, defined = ([t.within(selected) for t in each] for each in (self.found, self.defined))
        return Findings(self.analysis, self.choices, selected, found, defined)

    @cached_property
    def rankings(self) -> list[Ranking]:
        found = []
        for section in self.analysis.sections:
            labelled = section.kind == LABELLED
            title = self.model.label_names[section.label] if labelled else section.kind.capitalize()
            themes = (t for t in self.found if t.section is section and t.count and not t.hidden)
            ranked = sorted(themes, key=lambda theme: -theme.distinct)
            chosen = self.complaints if section.kind == COMPLAINTS else None
            found.append(Ranking(section.key, title, chosen or ranked[: self.top]))
        return found

    @property
    def all_complaints(self) -> list[Theme]:
        return [each for each in self.found if each.section.kind == COMPLAINTS and not each.hidden]

    @property
    def lists(self) -> list[Ranking]:
        """The tracked themes, if there are any, and then the rankings."""
        return [Ranking(TRACKED, "Tracked", self.defined)] * bool(self.defined) + self.rankings

    @property
    def hidden(self) -> list[tuple[str, str]]:
        """The keys of their definitions."""
        return list(dict.fromkeys(each.key for each in self.choices.definitions if each.hidden))

    def listed(self, kind: str) -> list[Theme]:
        return [t for each in self.rankings for t in each.themes if t.section.kind == kind]

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(section.kind for section in self.analysis.sections))

    @cached_property
    def themes(self) -> list[Theme]:
        return [theme for each in self.lists for theme in each.themes]

    @cached_property
    def coverage(self) -> float | None:
        """The share of complaining clauses, bare opinion aside, that are in a listed theme."""
        if not self.clauses.sides:
            return None
        covered = np.zeros(len(self.clauses.texts), bool)
        for theme in self.listed(COMPLAINTS):
            covered[theme.clauses] = True
        clear = (self.clauses.stances < -CLEAR) & (self.analysis.space.emptiness < EMPTY)
        complaints = covered | (clear & self.selected[self.clauses.rows])
        return float(covered.sum() / complaints.sum()) if complaints.any() else None

    @property
    def count(self) -> int:
        return int(self.selected.sum())

    @cached_property
    def judged(self) -> Mask:
        return np.asarray(self.selected & self.clauses.predictions.has_verdict)

    @cached_property
    def verdict_counts(self) -> list[int]:
        counts = np.bincount(self.clauses.verdicts[self.judged], minlength=len(self.model.labels))
        return list(map(int, counts))

    @property
    def read(self) -> int:
        return sum(self.verdict_counts)

    @property
    def unreadable(self) -> int:
        return int(np.sum(self.selected & ~self.clauses.predictions.readable))

    @property
    def non_answers(self) -> int:
        return int(self.selected[self.clauses.non_answers].sum())

    @property
    def duplicates(self) -> int:
        return self.count - len(np.unique(self.clauses.originals[self.selected]))

    @cached_property
    def compared_labels(self) -> Mask:
        """The labels whose share slices are compared by: the bad ones, or else the commonest."""
        if self.clauses.sides:
            return self.clauses.sides.values < -0.25
        return np.eye(len(self.model.labels), dtype=bool)[:, int(np.argmax(self.verdict_counts))]

    @property
    def compared_share(self) -> float:
        return float(self.compared_labels @ self.verdict_counts) / self.read

    def definitions(self) -> list[Definition]:
        """What gives another file these themes: the listed, the hidden and the user's own."""
        chosen = {each.key for each in self.choices.definitions}
        kept = (t for t in self.found if t in self.themes or (t.section.key, t.name) in chosen)
        tracked = (each for each in self.choices.definitions if each.among == TRACKED)
        return [*tracked, *as_definitions(kept)]

    def renamed(self, theme: Theme, name: str | None) -> tuple[Definition, ...]:
        """The definitions after it. Another theme's name merges the two, and None hides it."""
        among, old = TRACKED if theme in self.defined else theme.section.key, []
        if among == TRACKED:
            old = [each for each in self.choices.definitions if each.key == (among, theme.name)]
        else:
            beside = (t for t in self.found if t.section is theme.section and not t.hidden)
            old = as_definitions(each for each in beside if each.name in (theme.name, name))
        gone = {each.key for each in old}
        return (
            *(each for each in self.choices.definitions if each.key not in gone),
            *(Definition(name or theme.name, each.examples, among, not name) for each in old),
        )


def usual_top(analysis: Analysis) -> int:
    return TOP if analysis.clauses.sides else TOP_OF_A_LABEL


def find_themes(
    analysis: Analysis, choices: Choices | None = None, selected: Mask | None = None
) -> Findings:
    choices = choices or Choices()
    selected = np.ones(len(analysis.clauses.verdicts), bool) if selected is None else selected
    if not analysis.clauses.predictions.has_verdict[selected].any():
        raise HanError("None of the chosen rows has a review that the checkpoint can read.")
    defined = defined_themes(analysis, choices, selected)
    found = [t for each in analysis.sections for t in themes_of(analysis, each, choices, selected)]
    return Findings(analysis, choices, selected, found, defined)
