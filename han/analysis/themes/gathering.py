"""From how strongly each clause complains, or praises, to the groups of words that it is about."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from han.analysis.metrics import wilson_bounds
from han.analysis.themes.clauses import Clauses
from han.analysis.themes.lexicon import Lexicon
from han.analysis.themes.likeness import Meanings, groups, kinship
from han.explanation.records import Floats, Integers
from han.model.documents import ranges

_CANDIDATES = 500  # the weightiest words, among which groups are sought
_PURITY = 0.7  # a weight is the count of hits, times their share of the uses to this power
_LEAST_EXCESS = 0.06  # a word's hits tell something from this `_excess` on
_LENIENCE, _LEAST = 4.0, -0.5  # how fast the strength that a hit needs then falls, and how far
_OVERLAP = 0.6  # a group is part of a weightier one that has this share of its clauses
_SAMPLE = 100  # clauses that tell what company a word keeps
# Likeness, in standard deviations:
_ALIKE = 2.5  # for two things to be one
_ATTACHED = 4.0  # for another word, such as "stinks", to stand for a thing
_KIN = 3.0  # added for a shared stem
_PURE = 2.0  # added for two words that come up in nothing but hits


class Gathered(NamedTuple):
    weight: float
    entries: Integers  # one for each use of its words that counts
    clauses: Integers  # and the clause of that use
    mentioned: Integers  # the clause of every use, counted or not


def uses_in(chosen: Integers, used_in: Integers) -> Integers:
    """The places of these clauses' words, given each use's clause."""
    firsts, lasts = (np.searchsorted(used_in, chosen, side) for side in ("left", "right"))
    return ranges(firsts, lasts - firsts)


def surely(hits: Integers | int, uses: Integers | int) -> Floats:
    """The share that is at least there, allowing for chance."""
    return np.asarray(wilson_bounds(hits, uses)[0], float)


class Gatherer:
    def __init__(self, clauses: Clauses) -> None:
        self.clauses, self.lexicon = clauses, Lexicon(clauses)
        self.fewest = 2 if len(clauses.verdicts) < 500 else 3  # reviews, to make a theme
        self._meanings = Meanings(clauses.model, self.lexicon.spellings)
        self.fresh = (clauses.originals == np.arange(len(clauses.originals)))[clauses.rows]
        self.uses = self._count(np.ones(len(clauses.rows), dtype=bool))

    def _count(self, chosen: NDArray[np.bool_]) -> Integers:
        """Each entry's uses in these clauses, less those of duplicates."""
        counted = (chosen & self.fresh)[self.clauses.used_in]
        return np.bincount(self.lexicon.used[counted], minlength=len(self.lexicon))

    def reviews(self, clauses: Integers) -> int:
        """How many different texts hold these."""
        return len(np.unique(self.clauses.rows[clauses[self.fresh[clauses]]]))

    def gather(self, strengths: Floats, lenient: bool) -> list[Gathered]:
        """The weightiest first. A strength above 1 is a hit: a complaint, say.

        `lenient` is for complaints, which are often bare facts that a checkpoint takes calmly:
        where a word is mostly a hit, a neutral clause with it counts too.
        """
        are_hits = strengths > 1
        hits = self._count(are_hits)
        usual = min(hits.sum() / max(self.uses.sum(), 1), 0.9)
        owners = self._owners(are_hits, hits, usual)
        needed = np.maximum(
            1
            - lenient
            * _LENIENCE
            * (_excess(hits / (self.uses + 3), usual) - _LEAST_EXCESS).clip(0),
            _LEAST,
        )
        found = []
        for uses in _by_owner(owners):
            entries, clauses = self.lexicon.used[uses], self.clauses.used_in[uses]
            counts = strengths[clauses] > needed[entries]
            found.append(self._weighed(entries[counts], clauses[counts], clauses))
        return self._without_overlaps(sorted(found, key=lambda each: -each.weight))

    def _weighed(self, entries: Integers, clauses: Integers, mentioned: Integers) -> Gathered:
        count = self.reviews(clauses)
        weight = count * float(surely(count, self.reviews(mentioned))) ** _PURITY
        return Gathered(weight, entries, clauses, mentioned)

    def _owners(self, are_hits: NDArray[np.bool_], hits: Integers, usual: float) -> Integers:
        """For each use of a word, its group or -1."""
        lexicon, used_in = self.lexicon, self.clauses.used_in
        entries = np.flatnonzero(
            (hits >= self.fewest - 1) & lexicon.whole & ~lexicon.qualities & ~lexicon.adverbs
        )
        shares = surely(hits[entries], self.uses[entries])
        best = np.argsort(-hits[entries] * shares**_PURITY, kind="stable")[:_CANDIDATES]
        entries, shares = entries[best], _excess(shares[best], usual)
        things, owners = lexicon.things[entries], np.full(len(lexicon), -1, dtype=np.int16)
        if not things.any():
            return owners[lexicon.used]
        alike = self._meanings.likeness(entries, self._company(entries, are_hits), things)
        kin = _KIN * kinship([lexicon.bases[entry] for entry in entries])
        alike += _PURE * (np.minimum.outer(shares, shares) - _LEAST_EXCESS)
        sizes = np.log10(1 + 100 * self.uses[entries] / len(self.clauses.verdicts))
        alike -= np.minimum.outer(sizes, sizes)  # two common things can each be a theme

        places, says = np.flatnonzero(things), np.sqrt(hits[entries].astype(float))
        among = np.ix_(things, things)
        found = [places[each] for each in groups(alike[among], kin[among], says[things], _ALIKE)]
        near = np.stack([np.average(alike[at], 0, says[at]) + kin[at].max(axis=0) for at in found])
        attached = ~things & (near.max(axis=0) > _ATTACHED) & (shares > _LEAST_EXCESS)
        owners[entries[attached]] = near.argmax(axis=0)[attached]
        for number, each in enumerate(found):
            owners[entries[each]] = number

        # "Broke" may stand for the zipper, but not in "the clasp broke".
        named = np.zeros(len(self.clauses.rows), dtype=bool)
        named[used_in[np.isin(lexicon.used, entries[things & (shares > _LEAST_EXCESS)])]] = True
        return np.where(named[used_in] & ~lexicon.things[lexicon.used], -1, owners[lexicon.used])

    def _company(self, entries: Integers, chosen: NDArray[np.bool_]) -> Floats:
        """For each entry, the sum of the other words in its chosen clauses; the rare count more."""
        counted = (chosen & self.fresh)[self.clauses.used_in]
        used, used_in = self.lexicon.used[counted], self.clauses.used_in[counted]
        rarity = np.log(len(chosen) / self.uses.clip(1)) ** 2 * self.lexicon.whole
        order = np.argsort(used, kind="stable")
        sums = []
        for entry, first in zip(entries, np.searchsorted(used[order], entries), strict=True):
            own = order[first : first + _SAMPLE]
            beside = used[uses_in(used_in[own[used[own] == entry]], used_in)]
            others, counts = np.unique(beside[beside != entry], return_counts=True)
            sums.append(rarity[others] * np.sqrt(counts) @ self._meanings.vectors[others])
        return np.array(sums)

    def _without_overlaps(self, found: list[Gathered]) -> list[Gathered]:
        """Groups in the same clauses, as "customer" and "service" are, make one theme."""
        claims, kept = np.full(len(self.clauses.rows), -1), list[Gathered]()
        for each in found:
            if not self.lexicon.things[each.entries].any():
                continue
            shared = np.bincount(claims[each.clauses] + 1, minlength=2)[1:]
            if shared.max() >= _OVERLAP * len(each.clauses):
                larger = kept[at := int(shared.argmax())]
                joined = self._weighed(*map(np.concatenate, zip(larger[1:], each[1:], strict=True)))
                kept[at] = joined if joined.weight >= larger.weight else larger
            else:
                claims[each.clauses[claims[each.clauses] < 0]] = len(kept)
                kept.append(each)
        return sorted(kept, key=lambda each: -each.weight)


def _excess(shares: Floats, usual: float) -> Floats:
    """0 for no more hits than any word has, and 1 for nothing but hits."""
    return ((shares - usual) / (1 - usual)).clip(0)


def _by_owner(owners: Integers) -> Iterator[Integers]:
    uses = np.flatnonzero(owners >= 0)
    uses = uses[np.argsort(owners[uses], kind="stable")]
    yield from filter(len, np.split(uses, np.flatnonzero(np.diff(owners[uses])) + 1))
