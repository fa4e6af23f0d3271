"""A `Figure`: what every format draws. Its text is safe to show, and its colours are decided."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from han.display import percent
from han.render import fonts


class Mark(NamedTuple):
    """A word's box, or a sentence's block."""

    start: int
    end: int
    weight: float
    effect: float | None
    hue: str
    strength: float  # 0 to 1
    struck: bool
    facts: tuple[str, ...]  # the lines of its tooltip


class ShadedWord(NamedTuple):
    text: str
    spaced: bool  # whether a space comes before it
    known: bool
    mark: Mark


class ShadedSentence(NamedTuple):
    mark: Mark
    words: list[ShadedWord]


class Bar(NamedTuple):
    name: str
    probability: float
    chosen: bool

    @property
    def number(self) -> str:
        return percent(self.probability)


class Heading(NamedTuple):
    checkpoint: str
    verdict: str  # the label and the sureness, or why there are none
    label: str
    sureness: str
    changes: str  # what was struck or edited, and the verdict before that
    notes: tuple[str, ...]  # the true label, and the label that effects are on
    bars: list[Bar]  # none where there is no verdict

    @property
    def detail(self) -> str:
        return " · ".join(filter(None, [self.changes, *self.notes]))


class Ramp(NamedTuple):
    title: str
    hues: tuple[str, ...]  # one hue from white, or two with white between
    low: str
    high: str


@dataclass(frozen=True)
class Figure:
    headings: list[Heading]
    bands: list[
        list[list[ShadedSentence]]
    ]  # band -> column -> sentences; a band covers one span of text
    legend: list[Ramp]
    scale: str  # what the legend's ends are set by
    notes: list[str]
    cautions: list[str]
    width: int | None
    excerpt: str  # says which part of the text this is, unless it is the whole

    @property
    def columns(self) -> int:
        return len(self.bands[0])

    def sections(self) -> list[tuple[Heading, list[ShadedSentence]]]:
        """Each heading with its sentences. A difference has two headings over one heatmap."""
        columns = [[row for band in self.bands for row in band[at]] for at in range(self.columns)]
        bare: list[list[ShadedSentence]] = [[]] * (len(self.headings) - self.columns)
        return list(zip(self.headings, bare + columns, strict=True))

    def key(self, unknown: str = "Dotted") -> str:
        """The rest of the legend. `unknown` is how the format marks unknown words."""
        rows = (row for band in self.bands for rows in band for row in rows)
        marked = any(not word.known for row in rows for word in row.words)
        parts = self.scale, f"{unknown} words are unknown to the model" * marked
        return " · ".join(filter(None, parts))

    @cached_property
    def language(self) -> str:
        rows = (row for band in self.bands for row in band[0])
        return fonts.language("".join(word.text for row in rows for word in row.words))
