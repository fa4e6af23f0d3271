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

CANDIDATES = 500  # the weightiest words, among which groups are sought
ALIKE = 2.0  # standard deviations, for two things to be one
ATTACHED = 3.3  # and for another word, such as "stinks", to stand for a thing
KIN = 3.0  # what a shared stem adds
RARE = 4.0  # what is added for two words that come up in nothing but such clauses
POWER = 1.0
BIG = 1.0
SHIFT = 1.0
FLOOR = -0.5
OVERLAP = 0.6  # a group is part of a weightier one that has this share of its clauses
USUAL = 0.12


class Gathered(NamedTuple):
    weight: float
    entries: Integers  # one for each use of its words that counts
    clauses: Integers  # and the clause of that use
    mentioned: Integers  # the clause of every use, counted or not


def surely(hits: Integers | int, uses: Integers | int) -> Floats:
    """The share that is at least there, allowing for chance."""
    return wilson_bounds(hits, uses)[0]


class Gatherer:
    def __init__(self, clauses: Clauses) -> None:
        self.clauses, self.lexicon = clauses, Lexicon(clauses)
        self.fewest = 2 if len(clauses.verdicts) < 500 else 3  # reviews, to make a theme
        self._meanings = Meanings(clauses.model)
        self.fresh = (clauses.originals == np.arange(len(clauses.originals)))[clauses.rows]
        self.uses = self._count(np.ones(len(clauses.rows), dtype=bool))

    def _count(self, chosen: NDArray[np.bool_]) -> Integers:
        """Each entry's uses in these clauses, less those of duplicates."""
        counted = (chosen & self.fresh)[self.clauses.used_in]
        return np.bincount(self.lexicon.used[counted], minlength=len(self.lexicon))

    def reviews(self, clauses: Integers) -> int:
        """How many different texts hold these."""
        return len(np.unique(self.clauses.rows[clauses[self.fresh[clauses]]]))

    def gather(self, strengths: Floats) -> list[Gathered]:
        """The weightiest first. A strength above 1 is a hit: a complaint, say."""
        hits = self._count(strengths > 1)
        usual = min(hits.sum() / max(self.uses.sum(), 1), 0.9)
        owners = self._owners(hits, usual)
        # Where a word is nearly always a complaint, a clause needs less to be taken for one.
        needed = np.maximum(
            1 - SHIFT * 2 * (_excess(hits / (self.uses + 3), usual) - USUAL).clip(0), FLOOR
        )
        found = []
        for uses in _by_owner(owners):
            entries, clauses = self.lexicon.used[uses], self.clauses.used_in[uses]
            counts = strengths[clauses] > needed[entries]
            found.append(self._weighed(entries[counts], clauses[counts], clauses))
        return self._without_overlaps(sorted(found, key=lambda each: -each.weight))

    def _weighed(self, entries: Integers, clauses: Integers, mentioned: Integers) -> Gathered:
        count = self.reviews(clauses)
        weight = count * float(surely(count, self.reviews(mentioned))) ** POWER
        return Gathered(weight, entries, clauses, mentioned)

    def _owners(self, hits: Integers, usual: float) -> Integers:
        """For each use of a word, its group or -1."""
        lexicon, used_in = self.lexicon, self.clauses.used_in
        entries = np.flatnonzero(
            (hits >= self.fewest - 1) & lexicon.whole & ~lexicon.qualities & ~lexicon.adverbs
        )
        shares = surely(hits[entries], self.uses[entries])
        best = np.argsort(-hits[entries] * shares**POWER, kind="stable")[:CANDIDATES]
        entries, shares = entries[best], _excess(shares[best], usual)
        things, owners = lexicon.things[entries], np.full(len(lexicon), -1, dtype=np.int16)
        if not things.any():
            return owners[lexicon.used]
        spellings = [lexicon.spellings[entry] for entry in entries]
        alike = self._meanings.likeness(spellings, things)
        kin = KIN * kinship([lexicon.bases[entry] for entry in entries])
        alike += RARE * (np.minimum.outer(shares, shares) - USUAL)
        sizes = np.log10(1 + 100 * self.uses[entries] / len(self.clauses.verdicts))
        alike -= BIG * np.minimum.outer(sizes, sizes)

        places, says = np.flatnonzero(things), np.sqrt(hits[entries].astype(float))
        among = np.ix_(things, things)
        found = [places[each] for each in groups(alike[among], kin[among], says[things], ALIKE)]
        near = np.stack([np.average(alike[at], 0, says[at]) + kin[at].max(axis=0) for at in found])
        attached = ~things & (near.max(axis=0) > ATTACHED) & (shares > USUAL)
        owners[entries[attached]] = near.argmax(axis=0)[attached]
        for number, each in enumerate(found):
            owners[entries[each]] = number

        # "Broke" may stand for the zipper, but not in "the clasp broke".
        named = np.zeros(len(self.clauses.rows), dtype=bool)
        named[used_in[np.isin(lexicon.used, entries[things & (shares > USUAL)])]] = True
        return np.where(named[used_in] & ~lexicon.things[lexicon.used], -1, owners[lexicon.used])

    def _without_overlaps(self, found: list[Gathered]) -> list[Gathered]:
        """ "Customer" and "service" are one theme, since they are in the same clauses."""
        claims, kept = np.full(len(self.clauses.rows), -1), list[Gathered]()
        for each in found:
            if not self.lexicon.things[each.entries].any():
                continue
            shared = np.bincount(claims[each.clauses] + 1, minlength=2)[1:]
            if shared.max() >= OVERLAP * len(each.clauses):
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
