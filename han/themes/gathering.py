"""From how strongly each clause complains, or praises, to the groups of words that it is about."""

from typing import NamedTuple

import numpy as np

from han.explanation.records import Floats, Integers
from han.model.documents import offsets, ranges
from han.themes.clauses import Clauses
from han.themes.lexicon import Lexicon
from han.themes.likeness import Meanings, groups, kinship

# The numbers were tuned on the `development` set of benchmarks/planted.py.
_EVEN, _SOFTNESS = 0.55, 0.35  # the strength that is half a hit, and how gradually that changes
_CANDIDATES = 600  # the weightiest words, among which groups are sought
_TELLING = 0.4  # the purity from which another word, such as "stinks", may stand for a thing
_LENIENCE, _LEAST = 2.0, -0.5  # how fast the strength that a clause needs falls, and how far
_NAMED = 1 / 3  # the least share of a group's clauses that its things must have
_SAMPLE = 300  # clauses that tell what a word is used for
# Likeness, in standard deviations:
_ALIKE = 4.7  # for two groups to be one
_KIN = 3.5  # added for a shared stem
_SYNONYMS = 12.0  # added for two things with one embedding
_PURE = 4.7  # added for two words that come up in nothing but hits
_COMMON = 1.4  # taken from two words that are each in a tenth of the reviews


class Gathered(NamedTuple):
    weight: float
    named: Integers  # the things that most keep to it
    entries: Integers  # one for each use of its words that counts
    clauses: Integers  # and the clause of that use
    mentioned: Integers  # the clause of every use, counted or not


class _Claim(NamedTuple):
    entry: int
    holding: Integers  # the clauses that have it
    counted: Integers  # of those, the ones that are strong enough
    own: Integers  # of those, the ones that no purer word has


class Gatherer:
    def __init__(self, clauses: Clauses) -> None:
        self.clauses, self.lexicon = clauses, Lexicon(clauses)
        self.fewest = 2 if len(clauses.verdicts) < 500 else 3  # reviews, to make a theme
        self._meanings = Meanings(clauses.model, self.lexicon.spellings)
        self.fresh = (clauses.originals == np.arange(len(clauses.originals)))[clauses.rows]
        self.uses = self._sums(np.ones(len(clauses.rows)))
        self._by_entry = clauses.used_in[np.argsort(self.lexicon.used, kind="stable")]
        self._firsts = offsets(np.bincount(self.lexicon.used, minlength=len(self.lexicon)))

    def _sums(self, values: Floats) -> Floats:
        """Of a value for each clause, over each entry's uses, less those of duplicates."""
        counted = (values * self.fresh)[self.clauses.used_in]
        return np.bincount(self.lexicon.used, counted, len(self.lexicon)).astype(float)

    def _holding(self, entry: int) -> Integers:
        return np.unique(self._by_entry[self._firsts[entry] : self._firsts[entry + 1]])

    def uses_in(self, clauses: Integers) -> Integers:
        """The places of these clauses' words."""
        used_in = self.clauses.used_in
        firsts, lasts = (np.searchsorted(used_in, clauses, side) for side in ("left", "right"))
        return ranges(firsts, lasts - firsts)

    def reviews(self, clauses: Integers) -> int:
        """How many different texts hold these."""
        return len(np.unique(self.clauses.rows[clauses[self.fresh[clauses]]]))

    def gather(self, strengths: Floats, lenient: bool) -> list[Gathered]:
        """The weightiest first. A strength above 1 is a clear hit: a complaint, say.

        `lenient` is for complaints, which are often bare facts that a checkpoint takes calmly:
        where a word is mostly a hit, a neutral clause with it counts too.
        """
        chances = 1 / (1 + np.exp((_EVEN - strengths) / _SOFTNESS))
        hits = self._sums(chances)
        # Purity is 0 for no more hits than any word has, and 1 for nothing but hits.
        usual = min(hits.sum() / max(self.uses.sum(), 1), 0.9)
        purity = (hits - usual * self.uses) / (self.uses + 1.8) / (1 - usual)
        needed = np.maximum(1 - lenient * _LENIENCE * (purity - 0.06).clip(0), _LEAST)
        claims = self._claims(self._candidates(hits, purity), strengths, needed)
        found = [
            self._gathered(self._about_things(group), chances)
            for group in self._groups(claims, hits, purity.clip(0))
            if self.lexicon.things[[each.entry for each in group]].any()
        ]
        return sorted(found, key=lambda each: -each.weight)

    def _candidates(self, hits: Floats, purity: Floats) -> Integers:
        """The words that may be in a theme: telling things, then the rest, each purest first."""
        lexicon = self.lexicon
        telling = (purity > _TELLING) & lexicon.whole & ~lexicon.qualities & ~lexicon.adverbs
        entries = np.flatnonzero((hits > self.fewest - 1.3) & (lexicon.things | telling))
        weights = (hits**3 / (self.uses + 3) ** 2)[entries]
        entries = entries[np.argsort(-weights, kind="stable")[:_CANDIDATES]]
        turns = (purity + (lexicon.things & (purity > _TELLING)))[entries]
        return entries[np.argsort(-turns, kind="stable")]

    def _claims(self, entries: Integers, strengths: Floats, needed: Floats) -> list[_Claim]:
        """Each clause goes to the first word in it: "the zipper on this dress broke" tells what
        is said of zippers, and not of dresses. A word that is left next to nothing is dropped."""
        free, claims = self.fresh.copy(), []
        for entry in entries.tolist():
            holding = self._holding(entry)
            counted = holding[strengths[holding] > needed[entry]]
            own = counted[free[counted]]
            if len(own) >= np.clip(self.fresh[counted].sum() / 3, self.fewest - 1, 4):
                free[own] = False
                claims.append(_Claim(entry, holding, counted, own))
        return claims

    def _groups(self, claims: list[_Claim], hits: Floats, purity: Floats) -> list[list[_Claim]]:
        """Two words are alike if their clauses are, going by the rare and the telling words."""
        if not claims:
            return []
        lexicon, entries = self.lexicon, [each.entry for each in claims]
        says = np.log1p(self.fresh.sum() / (self.uses + 10)) ** 2.2
        says *= ((hits + 0.3) / (self.uses + 2)) ** 0.4 * lexicon.whole
        says *= np.where(lexicon.qualities | lexicon.adverbs, 0.4, 1)
        bags = [lexicon.used[self.uses_in(each.own[:_SAMPLE])] for each in claims]
        alike = self._meanings.likeness(entries, bags, says, hits)
        shares = np.log10(1 + 100 * self.uses[entries] / len(self.clauses.verdicts)).clip(0, 1)
        alike += _PURE * np.minimum.outer(purity[entries], purity[entries])
        alike -= _COMMON * np.minimum.outer(shares, shares)
        things = lexicon.things[entries]
        alike += _SYNONYMS * np.outer(things, things) * self._meanings.sameness(entries)
        kin = _KIN * kinship([lexicon.bases[entry] for entry in entries])
        sizes = np.array([len(each.own) for each in claims], dtype=float)
        return [[claims[at] for at in group] for group in groups(alike, kin, sizes, _ALIKE)]

    def _about_things(self, group: list[_Claim]) -> list[_Claim]:
        """Other words leave a group whose things they swamp: "avoid" is not about one firm."""
        things = [each for each in group if self.lexicon.things[each.entry]]
        named, whole = (sum(len(each.own) for each in part) for part in (things, group))
        return group if named >= _NAMED * whole else things

    def _gathered(self, group: list[_Claim], chances: Floats) -> Gathered:
        entries, holding, counted, _ = zip(*group, strict=True)
        clauses = np.concatenate(counted)
        distinct = np.unique(clauses[self.fresh[clauses]])
        words, here = np.unique(self.lexicon.used[self.uses_in(distinct)], return_counts=True)
        # "Service" may have lost its clauses to "customer", and still belongs in the name.
        may_name = self.lexicon.things[words] & (
            np.isin(words, entries) | (here > len(distinct) / 2)
        )
        apt = may_name * here**2 / (self.uses[words] + 3)
        best = np.argsort(-apt, kind="stable")[:3]
        best = best[apt[best] >= apt.max() / 3]
        share = here[best].sum() / (self.uses[words[best]].sum() + 4)
        return Gathered(
            weight=float(chances[distinct].sum() * share),
            named=words[best],
            entries=np.repeat(entries, list(map(len, counted))),
            clauses=clauses,
            mentioned=np.concatenate(holding),
        )
