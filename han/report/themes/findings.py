"""What some or all of a file's reviews complain of and praise."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from han.errors import HanError
from han.explain.classifier import Classifier
from han.report.themes.analysis import COMPLAINTS, LABELLED, Analysis
from han.report.themes.choices import Choices, as_definitions, defined_themes, themes_of
from han.report.themes.clauses import CLEAR, NO_VERDICT, Clauses, Mask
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
    shown: list[list[Theme]]  # for each section, every theme
    hidden: list[Theme]
    defined: list[Theme]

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
        *shown, defined = (
            [theme.within(selected) for theme in themes] for themes in (*self.shown, self.defined)
        )
        return replace(self, selected=selected, shown=shown, defined=defined)

    @cached_property
    def rankings(self) -> list[Ranking]:
        found = []
        for section, themes in zip(self.analysis.sections, self.shown, strict=True):
            labelled = section.kind == LABELLED
            title = self.model.label_names[section.label] if labelled else section.kind.capitalize()
            ranked = sorted((each for each in themes if each.count), key=lambda t: -t.distinct)
            found.append(Ranking(section.key, title, ranked[: self.top]))
        return found

    @property
    def lists(self) -> list[Ranking]:
        """The tracked themes, if there are any, and then the rankings."""
        return [Ranking(TRACKED, "Tracked", self.defined)] * bool(self.defined) + self.rankings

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
        return np.asarray(self.selected & (self.clauses.verdicts != NO_VERDICT))

    @cached_property
    def verdict_counts(self) -> list[int]:
        counts = np.bincount(self.clauses.verdicts[self.judged], minlength=len(self.model.labels))
        return list(map(int, counts))

    @property
    def read(self) -> int:
        return sum(self.verdict_counts)

    @property
    def unreadable(self) -> int:
        return int(self.clauses.probabilities[self.selected & ~self.judged].any(axis=1).sum())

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
        listed = [theme for each in self.rankings for theme in each.themes]
        kept = (t for each in self.shown for t in each if (t.section.key, t.name) in chosen)
        return [
            *(each for each in self.choices.definitions if each.among == TRACKED),
            *as_definitions(dict.fromkeys([*listed, *kept])),
            *as_definitions(self.hidden, hidden=True),
        ]

    def renamed(self, theme: Theme, name: str | None) -> tuple[Definition, ...]:
        """The definitions after it. Another theme's name merges the two, and None hides it."""
        among, old = TRACKED if theme in self.defined else theme.section.key, []
        if among == TRACKED:
            old = [each for each in self.choices.definitions if each.key == (among, theme.name)]
        else:
            beside = self.shown[self.analysis.sections.index(theme.section)]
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
    if (analysis.clauses.verdicts[selected] == NO_VERDICT).all():
        raise HanError("None of the chosen rows has a review that the checkpoint can read.")
    defined = defined_themes(analysis, choices, selected)
    found = [themes_of(analysis, section, choices, selected) for section in analysis.sections]
    hidden = [theme for _, themes in found for theme in themes]
    return Findings(analysis, choices, selected, [shown for shown, _ in found], hidden, defined)
