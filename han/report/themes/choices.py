"""A file's themes, after what a user has tracked, renamed, merged, hidden or saved."""

from collections.abc import Iterator, Sequence

import numpy as np

from han.errors import HanError
from han.labels import listing
from han.report.themes import grouping
from han.report.themes.analysis import Analysis, Section, named_groups
from han.report.themes.claims import agreeing
from han.report.themes.clauses import CLEAR, Mask
from han.report.themes.definitions import TRACKED, Definition
from han.report.themes.grouping import Group, Side
from han.report.themes.theme import Theme
from han.report.themes.word_vectors import unit

_ALIKE = 0.6  # a saved theme's examples and a group's, for the two to be one theme


def themes_of(analysis: Analysis, definitions: Sequence[Definition], selected: Mask) -> list[Theme]:
    """Groups of one name are one theme. A tracked one takes no clause from the others."""
    keys = [section.key for section in analysis.sections]
    if lacking := [each.among for each in definitions if each.among not in (TRACKED, *keys)]:
        raise HanError(
            f'The saved themes are among "{lacking[0]}", and {analysis.clauses.model.name} gives '
            f"themes among {listing(keys)}. Choose the checkpoint that they were saved with."
        )
    parts = [_tracked(analysis, each) for each in definitions if each.among == TRACKED]
    for section in analysis.sections:
        found = [*section.groups, *_own_groups(analysis, section, selected)]
        saved = [each for each in definitions if each.among == section.key]
        parts += [(section.key, section, x) for x in _with_saved(analysis, section, found, saved)]
    themes = dict[tuple[str, str, bool], Theme]()
    for among, section, group in parts:
        key = among, group.name, group.hidden
        groups = (*themes[key].groups, group) if key in themes else (group,)
        themes[key] = Theme(*key, groups, section, analysis, selected)
    return list(themes.values())


def _tracked(analysis: Analysis, tracked: Definition) -> tuple[str, Section, Group]:
    """Examples are taken for complaints unless they are clearly praise."""
    if sides := analysis.clauses.sides:
        section = analysis.sections[int(sides.stances(tracked.examples).mean() > CLEAR)]
    else:
        strengths = np.full(len(analysis.clauses.texts), CLEAR)
        section = Section("defined", TRACKED, "", Side(strengths, strengths, 0))
    return TRACKED, section, _like(analysis, section, tracked)


def _like(analysis: Analysis, section: Section, theme: Definition) -> Group:
    examples, saved = analysis.space.place(theme.examples), theme.among != TRACKED
    group = grouping.group_like(analysis.space, section.side, examples, closely=saved)
    group = agreeing(analysis.clauses, section.side, group, () if saved else theme.examples)
    return group._replace(name=theme.name, hidden=theme.hidden, examples=theme.examples)


def _with_saved(
    analysis: Analysis, section: Section, found: list[Group], saved: list[Definition]
) -> Iterator[Group]:
    """A saved theme gives its name to the group that is most like it, and so counts as that does.

    One that is like no group holds the clauses that are close to its examples.
    """
    space, named = analysis.space, dict[int, Definition]()
    if saved and found:
        theirs = np.array([unit(space.place(each.examples).sum(axis=0)) for each in saved])
        ours = np.array([unit(space[group.spread].sum(axis=0)) for group in found])
        likeness = ours @ theirs.T
        while likeness.max() > _ALIKE:  # the closest pair first
            one, other = np.unravel_index(likeness.argmax(), likeness.shape)
            named[int(one)] = saved[other]
            likeness[one] = likeness[:, other] = 0
    for at, group in enumerate(found):
        yield group._replace(name=named[at].name, hidden=named[at].hidden) if at in named else group
    yield from (_like(analysis, section, each) for each in saved if each not in named.values())


def _own_groups(analysis: Analysis, section: Section, selected: Mask) -> list[Group]:
    """A small part of a large file may have complaints that the file's sample missed."""
    clauses = analysis.clauses
    if selected.all() or len(analysis.space.sample) == clauses.original.sum():
        return []
    left = selected[clauses.rows]
    for group in section.groups:
        left[group.clauses] = False
    return named_groups(clauses, analysis.space, section, np.flatnonzero(left))
