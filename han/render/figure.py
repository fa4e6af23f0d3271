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
    tip: str  # its numbers, joined by " · "


class Cell(NamedTuple):
    text: str
    spaced: bool  # whether a space comes before it
    known: bool
    mark: Mark


class Row(NamedTuple):
    mark: Mark
    cells: list[Cell]


class Bar(NamedTuple):
    name: str
    probability: float
    chosen: bool

    @property
    def number(self) -> str:
        return percent(self.probability)


class Heading(NamedTuple):
    checkpoint: str
    verdict: str
    detail: str
    bars: list[Bar]  # none where there is no verdict


class Ramp(NamedTuple):
    title: str
    hues: tuple[str, ...]  # one hue from white, or two with white between
    low: str
    high: str


@dataclass(frozen=True)
class Figure:
    headings: list[Heading]
    bands: list[list[list[Row]]]  # band -> column -> sentences; a band covers one span of text
    legend: list[Ramp]
    key: str  # the rest of the legend
    notes: list[str]
    cautions: list[str]
    width: int | None
    excerpt: str  # says which part of the text this is, unless it is the whole

    @property
    def columns(self) -> int:
        return len(self.bands[0])

    def sections(self) -> list[tuple[Heading, list[Row]]]:
        """Each heading with its sentences. A difference has two headings over one heatmap."""
        columns = [[row for band in self.bands for row in band[at]] for at in range(self.columns)]
        bare: list[list[Row]] = [[]] * (len(self.headings) - self.columns)
        return list(zip(self.headings, bare + columns, strict=True))

    @cached_property
    def language(self) -> str:
        rows = (row for band in self.bands for row in band[0])
        return fonts.language("".join(cell.text for row in rows for cell in row.cells))
