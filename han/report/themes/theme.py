"""One theme, as a report shows it: its reviews, its words and its quotes."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from han.display import valid
from han.models.arrays import Integers
from han.report.themes import grammar
from han.report.themes.analysis import Analysis, Section
from han.report.themes.claims import claims
from han.report.themes.clauses import Mask
from han.report.themes.definitions import Definition
from han.report.themes.grouping import Group

QUOTES, LONGEST_QUOTE = 3, 300
_WORDS = 8
_READ = 300  # clauses, for the words
_HEDGES, _LEANS = grammar.listed("hedges"), grammar.listed("leans")


class Quote(NamedTuple):
    row: int
    text: str


@dataclass(frozen=True, eq=False)
class Theme:
    among: str  # its section's key, or TRACKED
    name: str
    hidden: bool
    groups: tuple[Group, ...]  # several where themes were merged
    section: Section
    analysis: Analysis
    selected: Mask  # the reviews that count

    def within(self, selected: Mask) -> "Theme":
        return replace(self, selected=selected)

    def definitions(self, name: str | None) -> list[Definition]:
        """What finds it again, in any file: under this name, or hidden where there is none."""
        texts = self.analysis.clauses.texts
        parts = (
            x.examples or tuple(valid(texts[at][:300]) for at in x.spread) for x in self.groups
        )
        return [Definition(name or self.name, examples, self.among, not name) for examples in parts]

    @cached_property
    def clauses(self) -> Integers:
        """The most typical first."""
        likeness = np.concatenate([group.likeness for group in self.groups])
        ranked = np.concatenate([x.clauses for x in self.groups])[
            (-likeness).argsort(kind="stable")
        ]
        clauses = np.array(list(dict.fromkeys(ranked.tolist())), int)  # two groups may share one
        return np.compress(self.selected[self.analysis.clauses.rows[clauses]], clauses)

    @cached_property
    def rows(self) -> Integers:
        return np.unique(self.analysis.clauses.rows[self.clauses])

    def by_row(self) -> dict[int, list[str]]:
        """Its clauses, in the file's order."""
        clauses, found = self.analysis.clauses, dict[int, list[str]]()
        for at in np.sort(self.clauses):
            found.setdefault(int(clauses.rows[at]), []).append(clauses.texts[at])
        return found

    @property
    def count(self) -> int:
        return len(self.rows)

    @cached_property
    def distinct(self) -> int:
        """The count, less copies of a review."""
        return self.analysis.clauses.distinct_reviews(self.clauses)

    @property
    def mentions(self) -> int:
        """How many reviews speak of its subject, whatever they say."""
        near = np.concatenate([group.near for group in self.groups])
        return int(self.selected[np.unique(self.analysis.clauses.rows[near])].sum())

    @cached_property
    def words(self) -> list[str]:
        """Those that are most specific to it."""
        texts, uses = self.analysis.clauses.texts, self.analysis.space.uses
        found = (dict.fromkeys(grammar.terms(texts[at])) for at in self.clauses[:_READ])
        counts = Counter(word for each in found for word in each)
        scores = {word: count**2 / (max(uses[word], count) + 5) for word, count in counts.items()}
        return sorted(scores, key=lambda word: -scores[word])[:_WORDS]

    @cached_property
    def quotes(self) -> list[Quote]:
        """Typical, clear and short, saying what the name does, and no two alike."""
        chosen = self.clauses[:60]
        texts = [self.analysis.clauses.texts[at] for at in chosen]
        said, named = list(map(claims, texts)), claims(self.name)
        scores = (
            -np.arange(len(chosen)) / max(len(chosen), 12)
            + (self.section.sign * self.analysis.clauses.stances[chosen]).clip(-1, 1.5)
            + 0.4 * self.section.side.support[chosen]
            + [1.5 * len(named & each) / max(len(named), 1) for each in said]
            - [_faults(text, self.name) for text in texts]
        )
        quotes = list[Quote]()
        while len(quotes) < QUOTES and np.isfinite(scores).any():
            best = int(scores.argmax())
            quotes.append(self._quote(chosen[best]))
            shared = [len(said[best] & each) / max(len(said[best] | each), 1) for each in said]
            scores -= np.add(shared, self.analysis.clauses.rows[chosen] == quotes[-1].row)
            scores[[text.casefold() == texts[best].casefold() for text in texts]] = -np.inf
        return quotes

    @property
    def weakest(self) -> list[Quote]:
        """The least typical clauses that still count, the very least last."""
        weakest = {self.analysis.clauses.texts[at]: at for at in self.clauses[-50:][::-1]}
        return [self._quote(at) for at in list(weakest.values())[:QUOTES][::-1]]

    def _quote(self, clause: int) -> Quote:
        clauses = self.analysis.clauses
        return Quote(int(clauses.rows[clause]), clauses.texts[clause][:LONGEST_QUOTE])


def _faults(quote: str, name: str) -> float:
    """How badly it stands alone."""
    words = grammar.words(quote)
    return float(
        1.0 * (grammar.has_denial(quote) > grammar.has_denial(name))
        + 1.0 * (not _HEDGES.isdisjoint(words) or "?" in quote)
        + 0.6 * (words[0] in _LEANS or quote.count("(") != quote.count(")"))
        + 0.6 * (words[-1] in grammar.SMALL and quote[-1] not in ".!")
        + 0.4 * (not set(grammar.terms(name)) <= set(words))
        + 0.4 * (name not in quote.lower())
        + 0.6 * abs(np.log(len(quote) / 45))
    )
