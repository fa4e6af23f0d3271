"""Finding the groups of clauses that make one point, and each group's members.

The numbers were tuned on the `development` set of benchmarks/planted.py, and by reading themes.
"""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from han.models.arrays import Floats, Integers
from han.report.themes.clauses import CLEAR, MILD
from han.report.themes.space import Space, Vectors, at_an_end, sample
from han.report.themes.word_vectors import unit

_ROUNDS = 3
# Likeness, as a cosine:
_LINKED = 0.15  # the mean between two clusters of seeds, for them to be one
SAME = 0.47  # of two centres, for their groups to be one
_CLOSE, _CLOSE_AT_AN_END = 0.55, 0.45  # to a centre, for a clear complaint to join its group
_COHERENT = 0.3  # the least mean between two clauses of a group
_FAR = 0.36  # to a centre, below which nothing joins
_AT_AN_END = 0.58  # to the centre of a group such as "too long"
EMPTY, _EMPTY_CENTRE = 0.55, 0.48  # to bare opinion, for a seed or a group to be dropped
_EMPTY_AND_MILD, LARGE = 0.4, 16  # the same, for a group of fewer clauses that are mostly mild
_WIDENS, _FROM_EXAMPLES = 0.38, 0.32  # to examples, for a clause to be added to them, or to count
_CLEARER = 0.06  # the likeness to examples that a clear complaint needs less than a neutral clause
_PRAISED = 0.15  # the share of praise that the clauses at an end of a scale may hold
_STRAYS = (-0.6, 0.5)  # the strengths of a clause that is wholly a stray, and of one that is none


class Side(NamedTuple):
    """What is sought: complaints, praise, or what one label's reviews say."""

    strengths: Floats  # (clauses,) over CLEAR for a clear case, and under -MILD for none
    support: Floats  # (clauses,) how far its whole review is on this side, from -1 to 1
    tolerance: float  # the share of strays that the clauses near a group may hold
    seeds: int = 5000  # average link is quadratic, so it clusters a sample of this size


class Group(NamedTuple):
    centre: Vectors
    clauses: Integers  # the most typical first
    likeness: Floats  # of each to the centre
    near: Integers  # the clauses about it, whatever they say
    name: str = ""
    hidden: bool = False
    examples: tuple[str, ...] = ()  # of one that a user defined

    @property
    def spread(self) -> Integers:
        """Up to 20 clauses that stand for it."""
        return self.clauses[:: max(1, len(self.clauses) // 20)][:20]


def find_groups(space: Space, side: Side, among: Integers, fewest: int) -> Vectors:
    """The centres of the groups that `fewest` or more of these clauses make."""
    vectors, strengths, emptiness = space[among], side.strengths[among], space.emptiness[among]
    seeds = vectors[sample(np.flatnonzero((strengths > MILD) & (emptiness < EMPTY)), side.seeds)]
    centres = unit(_sums(seeds, _clusters(seeds, _LINKED), fewest))
    for _ in range(_ROUNDS):
        likeness = vectors @ centres.T
        reach = _reach(likeness, strengths, side.tolerance, centres)
        sums = _sums(vectors, _nearest(likeness, reach, strengths, emptiness, centres), fewest)
        centres = unit(_sums(sums, _clusters(unit(sums), SAME), 1))
    return centres


def members(
    space: Space, side: Side, centres: Vectors, among: Integers, sampled: Integers
) -> list[Group]:
    """A group for each centre. A clause joins one at most."""
    reach = _reach(space[sampled] @ centres.T, side.strengths[sampled], side.tolerance, centres)
    joined, best, near = [], [], [list[Integers]() for _ in centres]
    for part, vectors in space.in_parts(among):
        likeness = vectors @ centres.T
        found = _nearest(likeness, reach, side.strengths[part], space.emptiness[part], centres)
        joined.append(found)
        best.append(np.pad(likeness, ((0, 0), (0, 1)))[np.arange(len(part)), found])
        for each, close in zip(near, (likeness > _CLOSE).T, strict=True):
            each.append(part[close])
    places, likeness = np.concatenate(joined), np.concatenate(best)
    return [
        _group(centres[at], among[places == at], likeness[places == at], np.concatenate(near[at]))
        for at in range(len(centres))
    ]


def makes_a_point(space: Space, side: Side, group: Group) -> bool:
    """False for bare opinion, for the writers' own stories, and for unlike clauses."""
    centre, core = group.centre, space[group.clauses[:10]]
    mild = (side.strengths[group.clauses] < 1.5 * CLEAR).sum() > len(group.clauses) / 2
    limit = _EMPTY_AND_MILD if mild and len(group.clauses) < LARGE else _EMPTY_CENTRE
    if not at_an_end(centre[None])[0] and space.emptiness_of(centre) > limit:
        return False
    return len(core) > 1 and (core @ core.T)[np.triu_indices(len(core), 1)].mean() >= _COHERENT


def group_like(space: Space, side: Side, examples: Vectors, closely: bool) -> Group:
    """The clauses that say what these examples do. The closest ones widen the examples."""
    everything = np.arange(len(side.strengths))
    anchor = centre = unit(examples.sum(axis=0))
    sampled = space[space.sample[side.strengths[space.sample] > 0]]
    for _ in range(_ROUNDS):
        centre = unit(anchor + unit(sampled[sampled @ centre > _WIDENS].sum(axis=0)))
    likeness = np.concatenate([vectors @ centre for _, vectors in space.in_parts(everything)])
    least = _AT_AN_END if at_an_end(centre[None])[0] else SAME if closely else _FROM_EXAMPLES
    needed = least - _CLEARER * (side.strengths.clip(max=CLEAR) - CLEAR / 2)
    chosen = np.flatnonzero((side.strengths > -MILD) & (likeness > needed))
    return _group(centre, chosen, likeness[chosen], np.flatnonzero(likeness > _CLOSE))


def _group(centre: Vectors, clauses: Integers, likeness: Floats, near: Integers) -> Group:
    order = np.argsort(-likeness, kind="stable")
    return Group(centre, clauses[order], likeness[order], np.union1d(near, clauses))


def _clusters(vectors: Vectors, likeness: float) -> Integers:
    """By average link."""
    if len(vectors) < 2:
        return np.zeros(len(vectors), int)
    distances = squareform(1 - vectors @ vectors.T, checks=False).clip(0)
    return np.asarray(fcluster(linkage(distances, "average"), 1 - likeness, "distance"))


def _sums(vectors: Vectors, places: Integers, fewest: int) -> Vectors:
    """Of the vectors at each place that has enough of them. -1 is no place."""
    found, counts = np.unique(places[places >= 0], return_counts=True)
    return np.asarray(csr_array(found[counts >= fewest, None] == places, dtype="f4") @ vectors)


def _reach(likeness: Floats, strengths: Floats, tolerance: float, centres: Vectors) -> Floats:
    """For each centre, the likeness down to which nearly every clause is a complaint.

    That is far for "the zipper broke", and nowhere for a subject that is often praised too.
    """
    strays = np.interp(strengths, _STRAYS, (1, 0))
    reach = np.full(len(centres), np.inf)  # not 1, which rounding lets identical clauses pass
    for at, column in enumerate(np.ascontiguousarray(likeness.T)):
        near = np.flatnonzero(column > _FAR)
        near = near[np.argsort(-column[near])]
        counts = np.arange(1, len(near) + 1)
        clean = np.cumsum(strays[near]) <= tolerance * counts
        # n clauses with a mean likeness m to their centre are (n m² - 1) / (n - 1) alike.
        alike = np.cumsum(column[near]) ** 2 / counts - 1 >= _COHERENT * (counts - 1)
        untied = np.diff(column[near], append=0) < -1e-4
        if len(fitting := near[clean & alike & untied & (counts > 1)]):
            reach[at] = column[fitting[-1]] - 1e-4
    # "Runs small" is said calmly. "Very large" may as well be praise, and then does not count so.
    close = likeness > _AT_AN_END
    disliked = (strengths <= -CLEAR) @ close.astype(np.float32) <= _PRAISED * close.sum(axis=0)
    return np.where(at_an_end(centres), np.where(disliked, _AT_AN_END, np.inf), reach)


def _nearest(
    likeness: Floats, reach: Floats, strengths: Floats, emptiness: Floats, centres: Vectors
) -> Integers:
    """Each clause's group, or -1. Within a group's reach, a neutral clause counts too: complaints
    are often bare facts, such as "a button was missing", which a checkpoint takes calmly."""
    places, could = np.full(len(likeness), -1), strengths > -MILD
    likeness, ends = likeness[could], at_an_end(centres)
    clear = (likeness > np.where(ends, _CLOSE_AT_AN_END, _CLOSE)) & (strengths[could, None] > CLEAR)
    allowed = (clear | (likeness > reach)) & (ends | (likeness > emptiness[could, None]))
    places[could] = np.pad(likeness * allowed, ((0, 0), (1, 0))).argmax(axis=1) - 1
    return places
