"""Explanations -> a `Figure`: shaded, aligned and safe to show."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import TypedDict, Unpack

import numpy as np

from han import labels
from han.display import counted, one_line, visible
from han.errors import HanError
from han.explanation import wording
from han.explanation.agreement import attention_agreement, effect_agreement, shares
from han.explanation.records import ExplanationData
from han.explanation.shading import Shades, shade
from han.render.figure import Bar, Figure, Heading, Mark, ShadedSentence, ShadedWord

SHADINGS = ("paper", "word", "effect", "difference")
SCALES = ("document", "absolute")
NARROWEST, WIDEST = 160, 4000
_MOST_BARS = 12
_BLANKS = str.maketrans("\t\n\r", "⇥↵↵")
_SCALE_NOTES = {"document": "Scaled to this text", "absolute": "Absolute scale"}

Tips = Callable[[bool, int], tuple[str, ...]]  # whether it is a word, and its index -> its tooltip


class Options(TypedDict, total=False):
    shading: str  # one of SHADINGS
    scale: str  # one of SCALES
    width: int | None  # in CSS pixels, 96 to the inch
    sentences: range | slice | tuple[int, int] | None  # counted from 0, the end left out
    true_label: str | None


def draw(
    results: Sequence[ExplanationData], words: range | None = None, **options: Unpack[Options]
) -> Figure:
    """`words` limits the figure to some words of the first result: one page of a long text."""
    _check(options)
    results, first = _named_apart(results), results[0]
    shading, scale = options.get("shading", "paper"), options.get("scale", "document")
    shades = shade(results, shading, scale)
    sentences = chosen_sentences(first, options.get("sentences"))
    span = span_of(first, sentences)
    if words is not None:
        span = first.edges[2 * words[0]], first.edges[2 * words[-1] + 1]
    tips: list[Tips] = [partial(wording.tip, result) for result in results]
    if shading == "difference":
        tips = [_difference_tips(*results)]
    columns = [list(_rows(results[at], shades, at, span, tip)) for at, tip in enumerate(tips)]
    true_labels = _true_labels(results, options.get("true_label"))
    return Figure(
        [heading(result, shading, true) for result, true in zip(results, true_labels, strict=True)],
        _align(columns),
        shades.legend,
        _SCALE_NOTES[scale] if shades.legend else "",
        _notes(results, shading),
        [line for result in results for line in wording.cautions(result)],
        options.get("width"),
        wording.excerpt(first, sentences),
    )


def _named_apart(results: Sequence[ExplanationData]) -> list[ExplanationData]:
    names = [result.checkpoint for result in results]
    return [
        replace(result, checkpoint=f"{name} ({at + 1})") if names.count(name) > 1 else result
        for at, (name, result) in enumerate(zip(names, results, strict=True))
    ]


def _notes(results: Sequence[ExplanationData], shading: str) -> list[str]:
    results = [result for result in results if result.kept.any()]
    if shading != "effect":
        pairs = combinations(results, 2)
        return [wording.checkpoints_agree(attention_agreement(*pair)) for pair in pairs]
    return [*filter(None, map(wording.whose_effects, results))] + [
        wording.effects_agree(effect_agreement(result), result.checkpoint)
        for result in results
        if result.has_attention
    ]


def _true_labels(results: Sequence[ExplanationData], given: object) -> list[str | None]:
    """Its name for each checkpoint that has the label. One that none has is shown as given."""
    if given is None:
        return [None] * len(results)
    wanted = labels.key(str(given))
    names = [
        {
            labels.key(each): pair[1] for pair in result.label_names.items() for each in pair[::-1]
        }.get(wanted)
        for result in results
    ]
    return names if any(names) else [str(given)] * len(results)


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


def chosen_sentences(result: ExplanationData, sentences: object) -> range:
    every = range(len(result.sentence_ends))
    match sentences:
        case None:
            return every
        case range(step=1) | slice(step=None | 1):
            chosen = every[sentences.start : sentences.stop]
        case (int(first), int(last)):
            chosen = every[first:last]
        case _:
            raise HanError(f"`sentences` is a range such as range(0, 3), not {sentences!r}.")
    if not chosen:
        raise HanError(f"That range holds none of the text's {counted(len(every), 'sentence')}.")
    return chosen


def span_of(result: ExplanationData, sentences: range) -> tuple[int, int]:
    """The characters to draw. At the text's ends, another tokenizer may have found more words."""
    start = result.sentence_span(sentences[0])[0] if sentences.start else 0
    is_last = sentences.stop == len(result.sentence_ends)
    return start, len(result.text) if is_last else result.sentence_span(sentences[-1])[1]


def heading(
    result: ExplanationData, shading: str = "paper", true_label: str | None = None
) -> Heading:
    notes = () if true_label is None else (f"True label: {one_line(true_label)}",)
    if shading == "effect" and result.effects:
        notes += (f"Effect on {wording.label_name(result, result.effects.label)}",)
    top = (wording.label_name(result), wording.sureness(result)) if result.has_verdict else ("", "")
    name, changes = one_line(result.checkpoint), wording.earlier_verdict(result)
    return Heading(name, wording.verdict(result), *top, changes, notes, _bars(result))


def _bars(result: ExplanationData) -> list[Bar]:
    if not result.has_verdict:
        return []
    top = result.label
    bars = [
        Bar(wording.label_name(result, label), p, label == top)
        for label, p in result.probabilities.items()
    ]
    if len(bars) <= _MOST_BARS:
        return bars
    bars.sort(key=lambda bar: -bar.probability)
    rest = bars[_MOST_BARS - 1 :]
    others = Bar(f"{len(rest):,} others", sum(bar.probability for bar in rest), False)
    return [*bars[: _MOST_BARS - 1], others]


def _difference_tips(first: ExplanationData, second: ExplanationData) -> Tips:
    names = one_line(first.checkpoint), one_line(second.checkpoint)
    words = np.stack([shares(first, first), shares(second, first)], axis=1)
    levels = np.add.reduceat(words, first.firsts[:-1]), words
    return lambda is_word, at: wording.difference_tip(names, *levels[is_word][at].tolist())


def _rows(
    result: ExplanationData, shades: Shades, column: int, span: tuple[int, int], tips: Tips
) -> Iterator[ShadedSentence]:
    first = int(np.searchsorted(result.spans[:, 1], span[0], "right"))
    last = int(np.searchsorted(result.spans[:, 0], span[1]))

    def mark(level: str, at: int, edges: Sequence[int], struck: bool) -> Mark:
        is_word = level == "word"
        weight = (result.word_weights if is_word else result.sentence_weights).item(at)
        value = (shades.words if is_word else shades.sentences)[column].item(at)
        effect = result.flat_effects[is_word].item(at) if result.effects else None
        hue = ("minus" if value < 0 else "plus") if shades.signed else level
        tip = ("Struck out",) if struck else tips(is_word, at)
        return Mark(edges[0], edges[1], weight, effect, hue, min(1.0, abs(value)), struck, tip)

    for at in np.unique(result.owners[first:last]).tolist():
        cells: list[ShadedWord] = []
        for word in range(max(first, result.firsts[at]), min(last, result.firsts[at + 1])):
            box = mark("word", word, result.edges[2 * word : 2 * word + 2], word in result.struck)
            spaced = bool(cells) and cells[-1].mark.end < box.start
            cells.append(
                ShadedWord(_shown(result.word_text(word)), spaced, result.ids[word] != 0, box)
            )
        yield ShadedSentence(
            mark("sentence", at, result.sentence_span(at), not result.lengths[at]), cells
        )


def _shown(word: str) -> str:
    """Another model's token may be a line break, a space, or nothing that can be seen."""
    return visible(word).translate(_BLANKS).strip() or "␣"


def _align(columns: list[list[ShadedSentence]]) -> list[list[list[ShadedSentence]]]:
    """Group sentences into bands, starting a new one wherever every column has a break."""
    placed = [(row, column) for column, rows in enumerate(columns) for row in rows]
    bands: list[list[list[ShadedSentence]]] = []
    reach = 0
    for row, column in sorted(placed, key=lambda pair: pair[0].mark.start):
        if row.mark.start >= reach:
            bands.append([[] for _ in columns])
        bands[-1][column].append(row)
        reach = max(reach, row.mark.end)
    return bands
