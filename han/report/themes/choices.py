"""What a user has decided about a file's themes, and the themes that result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from han.errors import HanError
from han.explain.records import Integers
from han.labels import listing
from han.report.themes import grouping
from han.report.themes.analysis import DEFINED, Analysis, Section, named_groups
from han.report.themes.claims import agreeing
from han.report.themes.clauses import CLEAR, Mask
from han.report.themes.definitions import TRACKED, Definition
from han.report.themes.grouping import Group, Side
from han.report.themes.theme import Theme
from han.report.themes.word_vectors import unit

_EXAMPLES = 20  # clauses, that stand for a saved theme
_ALIKE = 0.6  # a saved theme's examples and a group's, for the two to be one theme


@dataclass(frozen=True)
class Choices:
    top: int | None = None  # themes on each side
    definitions: tuple[Definition, ...] = ()


def themes_of(
    analysis: Analysis, section: Section, choices: Choices, selected: Mask
) -> list[Theme]:
    """Groups of one name are one theme."""
    found = [*section.groups, *_own_groups(analysis, section, selected)]
    saved = [each for each in choices.definitions if each.among == section.key]
    merged = dict[tuple[str, bool], list[Group]]()
    for name, hidden, group in _with_saved(analysis, section, found, saved):
        merged.setdefault((name, hidden), []).append(group)
    return [
        Theme(name, tuple(groups), section, analysis, selected, hidden)
        for (name, hidden), groups in merged.items()
    ]


def defined_themes(analysis: Analysis, choices: Choices, selected: Mask) -> list[Theme]:
    """In the order given. They take no clause from the other themes."""
    keys = [TRACKED, *(section.key for section in analysis.sections)]
    if lacking := [each.among for each in choices.definitions if each.among not in keys]:
        raise HanError(
            f'The saved themes are among "{lacking[0]}", and {analysis.clauses.model.name} gives '
            f"themes among {listing(keys[1:])}. Choose the checkpoint that they were saved with."
        )
    themes = dict[str, Theme]()
    for each in choices.definitions:
        if each.among == TRACKED and not each.hidden:
            section = _section_of(analysis, each.examples)
            examples = analysis.space.place(each.examples)
            group = grouping.group_like(analysis.space, section.side, examples)
            group = agreeing(analysis.clauses, section.side, group, each.examples)
            merged = themes[each.name].groups if each.name in themes else ()
            themes[each.name] = Theme(each.name, (*merged, group), section, analysis, selected)
    return list(themes.values())


def as_definitions(themes: Iterable[Theme]) -> list[Definition]:
    """For another file. A merged theme gives one for each of its parts."""
    found = []
    for theme in themes:
        for group in theme.groups:
            if examples := tuple(theme.analysis.clauses.texts[at][:300] for at in _spread(group)):
                found.append(Definition(theme.name, examples, theme.section.key, theme.hidden))
    return found


def _spread(group: Group) -> Integers:
    return group.clauses[:: max(1, len(group.clauses) // _EXAMPLES)][:_EXAMPLES]


def _section_of(analysis: Analysis, examples: Sequence[str]) -> Section:
    """Examples are taken for complaints unless they are clearly praise."""
    clauses = analysis.clauses
    if not clauses.sides:
        strengths = np.full(len(clauses.texts), CLEAR)
        return Section(DEFINED, "", Side(strengths, strengths, 0), 0, [])
    complaints, praise = analysis.sections
    return praise if clauses.stances_of(examples).mean() > CLEAR else complaints


def _with_saved(
    analysis: Analysis, section: Section, found: list[tuple[str, Group]], saved: list[Definition]
) -> list[tuple[str, bool, Group]]:
    """A saved theme gives its name to the group that is most like it, and so counts as that does.

    One that is like no group takes the clauses that are nearest to its examples.
    """
    named, space = [(name, False, group) for name, group in found], analysis.space
    if not saved:
        return named
    theirs = np.array([unit(space.place(each.examples).sum(axis=0)) for each in saved])
    ours = np.array([unit(space[_spread(group)].sum(axis=0)) for _, group in found])
    ours = ours.reshape(-1, theirs.shape[1])
    likeness, unmatched = theirs @ ours.T, list(range(len(saved)))
    for one, other in zip(*linear_sum_assignment((likeness - _ALIKE).clip(0), True), strict=True):
        if likeness[one, other] > _ALIKE:
            named[other] = saved[one].name, saved[one].hidden, found[other][1]
            unmatched.remove(one)
    if not unmatched:
        return named
    centres = np.vstack([theirs[unmatched], *(group.centre for _, group in found)])
    everything = np.arange(len(analysis.clauses.texts))
    groups = grouping.members(space, section.side, centres, everything, space.sample)
    names = [(saved[at].name, saved[at].hidden) for at in unmatched] + [each[:2] for each in named]
    return [
        (name, hidden, agreeing(analysis.clauses, section.side, group))
        for (name, hidden), group in zip(names, groups, strict=True)
    ]


def _own_groups(
    analysis: Analysis, section: Section, selected: Mask
) -> Iterable[tuple[str, Group]]:
    """A small part of a large file may have complaints that the file's sample missed."""
    clauses = analysis.clauses
    if selected.all() or len(analysis.space.sample) == clauses.original.sum():
        return []
    left = selected[clauses.rows]
    for _, group in section.groups:
        left[group.clauses] = False
    return named_groups(clauses, analysis.space, section, np.flatnonzero(left))
