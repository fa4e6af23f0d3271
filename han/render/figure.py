"""A `Figure`: what every format draws. Its text is safe to show, and its colours are decided."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from han.display import percent
from han.render import fonts


class Mark(NamedTuple):
    """A word's box, or a sentence's block."""

    start: int
    end: int
    weight: float = 0
    hue: str = ""  # none for text that is not one of the model's words
    strength: float = 0  # 0 to 1
    struck: bool = False
    effect: float | None = None
    error: float | None = None  # the effect's standard error
    facts: tuple[str, ...] = ()  # the lines of its tooltip


class ShadedWord(NamedTuple):
    text: str
    mark: Mark
    known: bool = True
    unread: str = ""  # why the model did not read it
    spaced: bool = False  # whether a space comes before it


class ShadedSentence(NamedTuple):
    mark: Mark
    words: list[ShadedWord]
    barred: bool = True  # False for a model that weighs no sentences


class Bar(NamedTuple):
    name: str
    probability: float
    chosen: bool

    @property
    def number(self) -> str:
        return percent(self.probability)


class Heading(NamedTuple):
    checkpoint: str
    verdict: str  # in full; `label` and `sureness` are its parts, if it has one label
    label: str
    sureness: str
    changes: str  # what was struck or edited, and the verdict before that
    notes: tuple[str, ...]  # the true label, and the label that effects are on
    bars: list[Bar]  # none where there is no verdict

    @property
    def detail(self) -> str:
        return " · ".join(filter(None, [self.changes, *self.notes]))


class Title(NamedTuple):
    """Over a method's column."""

    name: str
    about: str
    status: str  # its colour scale, or that it is still being computed


class Curve(NamedTuple):
    method: str
    name: str
    probabilities: tuple[float, ...]
    mean: float  # its height, averaged along the chart
    style: int | None  # which colour and marker it has; None for the random order


class Chart(NamedTuple):
    title: str
    about: str
    removed: tuple[int, ...]  # words, from 0 upwards
    curves: tuple[Curve, ...]


class Ramp(NamedTuple):
    title: str
    hues: tuple[str, ...]  # one hue from white, or two with white between
    low: str
    high: str


class StepBar(NamedTuple):
    number: str
    hue: str = ""  # none for a rating, which is a point
    start: float = 0.5  # along its track, from 0 to 1
    end: float = 0.5


class Step(NamedTuple):
    text: str
    kind: str  # "end" for a rating, "pooled", "widest", "struck", or ""
    spans: list[tuple[int, int]]  # of its phrases
    bars: list[StepBar]  # one for each model


class Waterfall(NamedTuple):
    """From the rating of no text to that of this text. Several models' bars start from an axis."""

    title: str
    summary: str
    about: str
    names: tuple[str, ...]  # of the models, where there are several
    steps: list[Step]
    key: list[tuple[str, str]]  # each hue, and what it means


@dataclass(frozen=True)
class Figure:
    title: str
    headings: list[Heading]
    titles: list[Title]  # one for each column where methods share one heading, or none
    bands: list[list[list[ShadedSentence]]]  # a span of the text -> a column -> its sentences
    legend: list[Ramp]
    scale: str  # what the legend's ends are set by
    waterfall: Waterfall | None
    notes: list[str]
    cautions: list[str]
    unread: str  # what kinds of part were skipped
    charts: list[Chart]
    width: int | None
    excerpt: str  # says which part of the text this is, unless it is the whole

    @property
    def columns(self) -> int:
        return len(self.bands[0])

    @property
    def caption(self) -> str:
        title = self.title and f"{self.title.rstrip('.')}."
        summary = self.waterfall and self.waterfall.summary
        return " ".join(filter(None, [title, summary, *self.cautions, self.unread, *self.notes]))

    def sections(self) -> list[tuple[Heading | Title, list[ShadedSentence]]]:
        """The figure from top to bottom. A heading that shares a heatmap has no sentences."""
        columns = [[row for band in self.bands for row in band[at]] for at in range(self.columns)]
        tops: list[Heading | Title] = [*self.headings, *self.titles]
        bare: list[list[ShadedSentence]] = [[]] * (len(tops) - self.columns)
        return list(zip(tops, bare + columns, strict=True))

    def words(self) -> Iterator[ShadedWord]:
        return (word for band in self.bands for rows in band for row in rows for word in row.words)

    def key(self, unknown: str = "Dotted") -> str:
        """The rest of the legend. `unknown` is how the format marks unknown words."""
        marked = not all(word.known for word in self.words())
        parts = self.scale, f"{unknown} words are unknown to the model" * marked
        return " · ".join(filter(None, parts))

    @cached_property
    def language(self) -> str:
        return fonts.language("".join(word.text for word in self.words()))
