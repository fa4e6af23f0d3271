"""Explanations -> a `Figure`: what every format draws, shaded, aligned and safe to show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, Unpack

import numpy as np

from han import labels
from han.analysis.comparison import attention_agreement, effect_agreement
from han.analysis.table import WordTable
from han.display import one_line, visible
from han.errors import HanError
from han.explanation import Explanation
from han.exportable import SCALES, SHADINGS, Options
from han.render import wording
from han.render.shading import Ramp, Shades, shade

NARROWEST, WIDEST = 160, 4000
_SCALE_NOTES = {"document": "Scaled to this text", "absolute": "Absolute scale"}


class Mark(NamedTuple):
    """A word's box, or a sentence's block."""

    start: int
    end: int
    weight: float
    effect: float | None
    hue: str
    strength: float  # 0 to 1
    struck: bool


class Cell(NamedTuple):
    text: str
    spaced: bool  # whether a space comes before it
    known: bool
    mark: Mark


class Row(NamedTuple):
    mark: Mark
    cells: list[Cell]


class Heading(NamedTuple):
    checkpoint: str
    verdict: str
    detail: str
    bars: list[tuple[str, float]]


@dataclass(frozen=True)
class Figure:
    headings: list[Heading]
    bands: list[list[list[Row]]]  # band -> column -> sentences; a band covers one span of text
    legend: list[Ramp]
    key: str  # the rest of the legend
    notes: list[str]
    cautions: list[str]
    width: int | None

    @property
    def columns(self) -> int:
        return len(self.bands[0])


def draw(
    results: Sequence[Explanation], words: range | None = None, **options: Unpack[Options]
) -> Figure:
    """`words` limits the figure to some words of the first result: one page of a long text."""
    _check(options)
    shading, scale = options.get("shading", "paper"), options.get("scale", "document")
    tables = [WordTable(result) for result in results]
    shades = shade(tables, shading, scale)
    span = _span(tables[0], options.get("sentences"), words)
    columns = [list(_rows(tables[at], shades, at, span)) for at in range(len(shades.words))]

    notes = [
        wording.checkpoints_agree(attention_agreement(*two)) for two in combinations(tables, 2)
    ]
    if shading == "effect":
        notes = [
            wording.effects_agree(effect_agreement(table), table.result.checkpoint)
            for table in tables
            if table.result.has_attention
        ]
    key = [_SCALE_NOTES[scale]] if shades.legend else []
    if any(not cell.known for rows in columns for row in rows for cell in row.cells):
        key.append("Dotted words are unknown to the model")
    return Figure(
        [_heading(result, shading, options.get("true_label")) for result in results],
        _align(columns),
        shades.legend,
        " · ".join(key),
        notes,
        [line for result in results for line in wording.cautions(result)],
        options.get("width"),
    )


def _check(options: Options) -> None:
    if unknown := sorted(options.keys() - Options.__optional_keys__):
        known = ", ".join(sorted(Options.__optional_keys__))
        raise HanError(f'There is no option "{unknown[0]}". The options are {known}.')
    for name, choices in (("shading", SHADINGS), ("scale", SCALES)):
        if (value := options.get(name, choices[0])) not in choices:
            raise HanError(f'There is no {name} "{value}". Choose from {", ".join(choices)}.')
    width = options.get("width")
    if width is not None and not (isinstance(width, int | float) and NARROWEST <= width <= WIDEST):
        raise HanError(f"The width is in pixels, from {NARROWEST} to {WIDEST}, not {width!r}.")


def _span(table: WordTable, sentences: object, words: range | None) -> tuple[int, int]:
    """The characters to draw."""
    count = len(table.lengths)
    if words is not None:
        return int(table.starts[words[0]]), int(table.ends[words[-1]])
    match sentences:
        case None:
            return 0, len(table.result.text)
        case range(step=1) | slice(step=None | 1):
            chosen = range(count)[sentences.start : sentences.stop]
        case (int(first), int(last)):
            chosen = range(count)[first:last]
        case _:
            raise HanError(f"`sentences` is a range such as range(0, 3), not {sentences!r}.")
    if not chosen:
        raise HanError(f"That range holds none of the text's {count} sentences.")
    return table.sentence_span(chosen[0])[0], table.sentence_span(chosen[-1])[1]


def _heading(result: Explanation, shading: str, true_label: str | None) -> Heading:
    details = []
    if true_label is not None:
        names = {labels.key(label): name for label, name in result.label_names.items()}
        name = names.get(labels.key(str(true_label)), str(true_label))
        details.append(f"True label: {one_line(name)}")
    if shading == "effect" and result.effects:
        details.append(f"Effect on {wording.label_name(result, result.effects.label)}")
    bars = [(wording.label_name(result, label), p) for label, p in result.probabilities.items()]
    return Heading(one_line(result.checkpoint), wording.verdict(result), " · ".join(details), bars)


def _rows(table: WordTable, shades: Shades, column: int, span: tuple[int, int]) -> Iterator[Row]:
    result = table.result
    first = int(np.searchsorted(table.ends, span[0], "right"))
    last = int(np.searchsorted(table.starts, span[1]))

    def mark(level: str, edges: tuple[int, int], numbers: Sequence[float], struck: bool) -> Mark:
        weight, effect, value = numbers
        hue = ("minus" if value < 0 else "plus") if shades.signed else level
        known = effect if result.effects else None
        return Mark(*edges, weight, known, hue, min(1.0, abs(value)), struck)

    sentences = np.column_stack(
        [table.sentence_weights, table.effects[0], shades.sentences[column]]
    )
    words = np.column_stack([table.weights, table.effects[1], shades.words[column]])
    for sentence in np.unique(table.owners[first:last]).tolist():
        cells: list[Cell] = []
        for word in range(
            max(first, table.firsts[sentence]), min(last, table.firsts[sentence + 1])
        ):
            start, end = result.arrays.edges[2 * word : 2 * word + 2]
            spaced = bool(cells) and cells[-1].mark.end < start
            box = mark("word", (start, end), words[word].tolist(), word in result.arrays.struck)
            cells.append(
                Cell(visible(result.text[start:end]), spaced, result.arrays.ids[word] != 0, box)
            )
        edges, struck = table.sentence_span(sentence), not table.lengths[sentence]
        yield Row(mark("sentence", edges, sentences[sentence].tolist(), struck), cells)


def _align(columns: list[list[Row]]) -> list[list[list[Row]]]:
    """Group sentences into bands, starting a new one wherever every column has a break."""
    placed = [(row, column) for column, rows in enumerate(columns) for row in rows]
    bands: list[list[list[Row]]] = []
    reach = 0
    for row, column in sorted(placed, key=lambda pair: pair[0].mark.start):
        if row.mark.start >= reach:
            bands.append([[] for _ in columns])
        bands[-1][column].append(row)
        reach = max(reach, row.mark.end)
    return bands
