"""Explanations -> a `Figure`: shaded, aligned and safe to show."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypedDict, Unpack

import numpy as np

from han import labels
from han.display import one_line, visible
from han.errors import HanError
from han.explanation import wording
from han.explanation.agreement import attention_agreement, effect_agreement
from han.explanation.records import Record
from han.explanation.shading import Shades, shade
from han.render.figure import Bar, Cell, Figure, Heading, Mark, Row

SHADINGS = ("paper", "word", "effect", "difference")
SCALES = ("document", "absolute")
NARROWEST, WIDEST = 160, 4000
_SCALE_NOTES = {"document": "Scaled to this text", "absolute": "Absolute scale"}


class Options(TypedDict, total=False):
    shading: str  # one of SHADINGS
    scale: str  # one of SCALES
    width: int | None  # in CSS pixels, 96 to the inch
    sentences: range | slice | tuple[int, int] | None  # counted from 0, the end left out
    true_label: str | None


def draw(
    results: Sequence[Record], words: range | None = None, **options: Unpack[Options]
) -> Figure:
    """`words` limits the figure to some words of the first result: one page of a long text."""
    _check(options)
    shading, scale = options.get("shading", "paper"), options.get("scale", "document")
    shades = shade(results, shading, scale)
    span = chosen_span(results[0], options.get("sentences"))
    if words is not None:
        span = results[0].edges[2 * words[0]], results[0].edges[2 * words[-1] + 1]
    columns = [list(_rows(results[at], shades, at, span)) for at in range(len(shades.words))]

    notes = [
        wording.checkpoints_agree(attention_agreement(*two)) for two in combinations(results, 2)
    ]
    if shading == "effect":
        notes = [
            wording.effects_agree(effect_agreement(result), result.checkpoint)
            for result in results
            if result.has_attention
        ]
    key = [_SCALE_NOTES[scale]] if shades.legend else []
    if any(not cell.known for rows in columns for row in rows for cell in row.cells):
        key.append("Dotted words are unknown to the model")
    return Figure(
        [heading(result, shading, options.get("true_label")) for result in results],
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


def chosen_span(result: Record, sentences: object) -> tuple[int, int]:
    """The characters to draw."""
    count = len(result.sentence_ends)
    match sentences:
        case None:
            return 0, len(result.text)
        case range(step=1) | slice(step=None | 1):
            chosen = range(count)[sentences.start : sentences.stop]
        case (int(first), int(last)):
            chosen = range(count)[first:last]
        case _:
            raise HanError(f"`sentences` is a range such as range(0, 3), not {sentences!r}.")
    if not chosen:
        raise HanError(f"That range holds none of the text's {count} sentences.")
    return result.sentence_span(chosen[0])[0], result.sentence_span(chosen[-1])[1]


def heading(result: Record, shading: str = "paper", true_label: str | None = None) -> Heading:
    details = []
    if true_label is not None:
        names = {labels.key(label): name for label, name in result.label_names.items()}
        name = names.get(labels.key(str(true_label)), str(true_label))
        details.append(f"True label: {one_line(name)}")
    if shading == "effect" and result.effects:
        details.append(f"Effect on {wording.label_name(result, result.effects.label)}")
    bars = [
        Bar(wording.label_name(result, label), p, label == result.label)
        for label, p in result.probabilities.items()
    ]
    return Heading(one_line(result.checkpoint), wording.verdict(result), " · ".join(details), bars)


def _rows(result: Record, shades: Shades, column: int, span: tuple[int, int]) -> Iterator[Row]:
    first = int(np.searchsorted(result.spans[:, 1], span[0], "right"))
    last = int(np.searchsorted(result.spans[:, 0], span[1]))

    def mark(level: str, at: int, edges: Sequence[int], struck: bool, tip: str) -> Mark:
        is_word = level == "word"
        weight = (result.word_weights if is_word else result.sentence_weights).item(at)
        value = (shades.words if is_word else shades.sentences)[column].item(at)
        effect = result.flat_effects[is_word].item(at) if result.effects else None
        hue = ("minus" if value < 0 else "plus") if shades.signed else level
        tip = "Struck out" if struck else tip + wording.effect_tip(effect)
        return Mark(edges[0], edges[1], weight, effect, hue, min(1.0, abs(value)), struck, tip)

    for at in np.unique(result.owners[first:last]).tolist():
        cells: list[Cell] = []
        for word in range(max(first, result.firsts[at]), min(last, result.firsts[at + 1])):
            edges, tip = result.edges[2 * word : 2 * word + 2], wording.word_tip(result, word)
            box = mark("word", word, edges, word in result.struck, tip)
            spaced = bool(cells) and cells[-1].mark.end < box.start
            cells.append(Cell(visible(result.word_text(word)), spaced, result.ids[word] != 0, box))
        tip = f"Sentence weight {result.sentence_weights[at]:.3f}"
        yield Row(
            mark("sentence", at, result.sentence_span(at), not result.lengths[at], tip), cells
        )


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
