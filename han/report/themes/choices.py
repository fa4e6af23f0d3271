"""What a user has decided about a file's themes, and the themes that result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from han.errors import HanError
from han.labels import listing
from han.report.themes import grouping
from han.report.themes.analysis import DEFINED, Analysis, Section, named_groups, without_denials
from han.report.themes.clauses import CLEAR, Mask
from han.report.themes.definitions import TRACKED, Definition
from han.report.themes.grouping import Group, Side
from han.report.themes.theme import Theme
from han.report.themes.word_vectors import unit

_EXAMPLES = 20  # clauses, that stand for a saved theme


class Edit(NamedTuple):
    """A new name that another theme has merges the two, and no name hides the theme."""

    among: str  # the section's key
    name: str
    new_name: str | None


@dataclass(frozen=True)
class Choices:
    top: int | None = None  # themes on each side
    definitions: tuple[Definition, ...] = ()
    edits: tuple[Edit, ...] = ()

    def with_edit(self, edit: Edit) -> "Choices":
        if edit.among != TRACKED:
            return replace(self, edits=(*self.edits, edit))
        kept = []  # a tracked theme is only its definition
        for each in self.definitions:
            if (each.among, each.name) != edit[:2]:
                kept.append(each)
            elif edit.new_name:
                kept.append(Definition(edit.new_name, each.examples))
        return replace(self, definitions=tuple(kept))


def themes_of(
    analysis: Analysis, section: Section, choices: Choices, selected: Mask
) -> tuple[list[Theme], list[Theme]]:
    """Those to show, and those that are hidden."""
    saved = [each for each in choices.definitions if each.among == section.key]
    found = [(name, False, group) for name, group in section.groups.items()]
    if saved:
        found = _with_saved(analysis, section, saved)
    for name, group in _own_groups(analysis, section, [each[2] for each in found], selected):
        found.append((name, False, group))
    for edit in (each for each in choices.edits if each.among == section.key):
        new = edit.new_name or edit.name, edit.new_name is None
        found = [(*new, each[2]) if each[:2] == (edit.name, False) else each for each in found]
    merged: tuple[dict[str, list[Group]], ...] = {}, {}
    for name, hidden, group in found:
        merged[hidden].setdefault(name, []).append(group)
    shown, put_away = (
        [Theme(name, tuple(groups), section, analysis, selected) for name, groups in each.items()]
        for each in merged
    )
    return shown, put_away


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
            merged = themes[each.name].groups if each.name in themes else ()
            themes[each.name] = Theme(each.name, (*merged, group), section, analysis, selected)
    return list(themes.values())


def as_definitions(themes: Iterable[Theme], hidden: bool = False) -> list[Definition]:
    """For another file. A merged theme gives one for each of its parts."""
    found = []
    for theme in themes:
        for group in theme.groups:
            spread = group.clauses[:: max(1, len(group.clauses) // _EXAMPLES)][:_EXAMPLES]
            if examples := tuple(theme.analysis.clauses.texts[at][:300] for at in spread):
                found.append(Definition(theme.name, examples, theme.section.key, hidden))
    return found


def _section_of(analysis: Analysis, examples: Sequence[str]) -> Section:
    """Examples are taken for complaints unless they are clearly praise."""
    clauses = analysis.clauses
    if not clauses.sides:
        return Section(DEFINED, "", Side(np.full(len(clauses.texts), CLEAR), 0), 0, {})
    complaints, praise = analysis.sections
    return praise if clauses.stances_of(examples).mean() > CLEAR else complaints


def _with_saved(
    analysis: Analysis, section: Section, saved: Sequence[Definition]
) -> list[tuple[str, bool, Group]]:
    """Saved themes take the place of those that are like them, and all share out the clauses."""
    clauses, space = analysis.clauses, analysis.space
    theirs = np.array([unit(space.place(each.examples).sum(axis=0)) for each in saved])
    others = {
        name: group.centre
        for name, group in section.groups.items()
        if (theirs @ group.centre).max() < grouping.SAME
    }
    centres, everything = np.vstack([theirs, *others.values()]), np.arange(len(clauses.texts))
    groups = grouping.members(space, section.side, centres, everything, space.sample)
    names = [(each.name, each.hidden) for each in saved] + [(name, False) for name in others]
    return [
        (name, hidden, without_denials(clauses, name, group))
        for (name, hidden), group in zip(names, groups, strict=True)
    ]


def _own_groups(
    analysis: Analysis, section: Section, known: Sequence[Group], selected: Mask
) -> Iterable[tuple[str, Group]]:
    """A small part of a large file may have complaints that the file's sample missed."""
    clauses = analysis.clauses
    if selected.all() or len(analysis.space.sample) == clauses.original.sum():
        return []
    left = selected[clauses.rows]
    for group in known:
        left[group.clauses] = False
    return named_groups(clauses, analysis.space, section, np.flatnonzero(left)).items()
