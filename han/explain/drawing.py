"""Explanations -> a `Figure`: shaded, aligned and safe to show."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Unpack

import numpy as np

from han import labels
from han.display import one_line, visible
from han.explain import wording
from han.explain.agreement import shares
from han.explain.columns import Column, by_method, columns_of, named_apart
from han.explain.explanation_data import ExplanationData
from han.explain.methods import METHODS
from han.explain.notes import notes
from han.explain.options import (
    Options,
    check,
    chosen_sentences,
)
from han.explain.records import GIVEN, RANDOM
from han.explain.shading import Shades, shade
from han.render.figure import (
    Bar,
    Chart,
    Curve,
    Figure,
    Heading,
    Mark,
    ShadedSentence,
    ShadedWord,
    Title,
)

_MOST_BARS = 12
_BLANKS = str.maketrans("\t\n\r", "⇥↵↵")
_SCALE_NOTES = {"document": "Scaled to this text", "absolute": "Absolute scale"}

Tips = Callable[[bool, int], tuple[str, ...]]  # whether it is a word, and its index -> its tooltip


def draw(
    results: Sequence[ExplanationData], words: range | None = None, **options: Unpack[Options]
) -> Figure:
    """`words` limits the figure to some words of the first result: one page of a long text."""
    check(options)
    results, first = named_apart(results), results[0]
    shading, scale = options.get("shading", "paper"), options.get("scale", "document")
    columns, shades = columns_of(results, shading), shade(results, shading, scale)
    sentences = chosen_sentences(len(first.sentence_ends), options.get("sentences"))
    span = span_of(first, sentences)
    if words is not None:
        span = first.edges[2 * words[0]], first.edges[2 * words[-1] + 1]
    if shading == "difference":
        rows = [list(_rows(first, shades, 0, True, span, _difference_tips(*results)))]
    else:
        rows = [
            list(_rows(result, shades, at, signed, span, partial(wording.tip, result)))
            for at, (result, _, signed) in enumerate(columns)
        ]

    titles, headed = [], columns
    if by_method(results):  # they share one verdict
        titles = list(map(_title, columns, shades.tops))
        headed = [max(columns, key=lambda column: column.result.effects is not None)]
    true_labels = _true_labels([column.result for column in headed], options.get("true_label"))
    cautions = (line for each in columns for line in wording.cautions(each.result, not each.signed))
    charts = (_chart(result, named=len(headed) > 1) for result in results)
    return Figure(
        headings=[
            heading(column.result, "effect" if column.signed else shading, true_label)
            for column, true_label in zip(headed, true_labels, strict=True)
        ],
        titles=titles,
        bands=_align(_cut_like_the_others(rows, results)),
        legend=shades.legend,
        scale=_SCALE_NOTES[scale] if shades.legend else "",
        notes=notes(columns),
        cautions=list(dict.fromkeys(cautions)),
        charts=list(dict.fromkeys(filter(None, charts))),
        width=options.get("width"),
        excerpt=wording.excerpt(first, sentences),
    )


def _title(column: Column, tops: tuple[str, ...]) -> Title:
    scale = "Full colour: ±{1} points a word, ±{0} a sentence.".format(*tops) * column.signed
    status = "Computing…" if column.result.pending else scale
    return Title(METHODS[column.name].title, wording.about(column.name), status)


def _chart(result: ExplanationData, named: bool) -> Chart | None:
    """Its deletion curves, the steepest fall first."""
    found = result.curves
    if not (found and result.has_verdict and len(found.removed) > 1):
        return None
    curves = [
        Curve(
            method,
            "Random order" if method == RANDOM else METHODS[method].title,
            p,
            float(np.trapezoid(p, found.removed) / found.removed[-1]),
        )
        for method, p in found.probabilities.items()
    ]
    label = wording.label_name(result, found.label)
    return Chart(
        "Which heatmap to believe" + f", for {one_line(result.checkpoint)}" * named,
        f"The probability of {label} as each method's top words are removed. "
        "The faster it falls, the more the verdict rests on those words.",
        found.removed,
        tuple(sorted(curves, key=lambda curve: curve.mean)),
    )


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


def span_of(result: ExplanationData, sentences: range) -> tuple[int, int]:
    """The characters to draw. At the text's ends, another tokenizer may have found more words."""
    start = result.sentence_span(sentences[0])[0] if sentences.start else 0
    is_last = sentences.stop == len(result.sentence_ends)
    return start, len(result.text) if is_last else result.sentence_span(sentences[-1])[1]


def heading(
    result: ExplanationData, shading: str = "paper", true_label: str | None = None
) -> Heading:
    lines = [] if true_label is None else [f"True label: {one_line(true_label)}"]
    if shading == "effect" and result.effects:
        kind = "Attribution to" if result.method == GIVEN else "Effect on"
        lines.append(f"{kind} {wording.label_name(result, result.effects.label)}")
    single = result.has_verdict and not result.multi_label
    top = (wording.label_name(result), wording.sureness(result)) if single else ("", "")
    name, changes = one_line(result.checkpoint), wording.earlier_verdict(result)
    return Heading(name, wording.verdict(result), *top, changes, tuple(lines), _bars(result))


def _bars(result: ExplanationData) -> list[Bar]:
    if not result.has_verdict:
        return []
    chosen = set(wording.chosen(result))
    bars = [
        Bar(wording.label_name(result, label), p, label in chosen)
        for label, p in result.probabilities.items()
    ]
    if len(bars) <= _MOST_BARS:
        return bars
    bars.sort(key=lambda bar: -bar.probability)
    rest = bars[_MOST_BARS - 1 :]
    others = Bar(f"{len(rest):,} others", sum(bar.probability for bar in rest), False)
    if result.multi_label:
        others = Bar(f"Highest of {others.name}", rest[0].probability, rest[0].chosen)
    return [*bars[: _MOST_BARS - 1], others]


def _difference_tips(first: ExplanationData, second: ExplanationData) -> Tips:
    names = one_line(first.checkpoint), one_line(second.checkpoint)
    words = np.stack([shares(first, first), shares(second, first)], axis=1)
    levels = np.add.reduceat(words, first.firsts[:-1]), words
    return lambda is_word, at: wording.difference_tip(names, *levels[is_word][at].tolist())


def _rows(
    result: ExplanationData,
    shades: Shades,
    column: int,
    signed: bool,
    span: tuple[int, int],
    tips: Tips,
) -> Iterator[ShadedSentence]:
    first = int(np.searchsorted(result.spans[:, 1], span[0], "right"))
    last = int(np.searchsorted(result.spans[:, 0], span[1]))

    def mark(level: str, at: int, edges: Sequence[int], struck: bool) -> Mark:
        is_word = level == "word"
        weight = (result.word_weights if is_word else result.sentence_weights).item(at)
        value = (shades.words if is_word else shades.sentences)[column].item(at)
        effect = result.flat_effects[is_word].item(at) if result.effects else None
        error = result.flat_errors[is_word].item(at) if result.flat_errors else None
        hue = ("minus" if value < 0 else "plus") if signed else level
        facts = ("Struck out",) if struck else tips(is_word, at)
        strength = min(1.0, abs(value))
        return Mark(edges[0], edges[1], weight, effect, error, hue, strength, struck, facts)

    for at in np.unique(result.owners[first:last]).tolist():
        words: list[ShadedWord] = []
        for word in range(max(first, result.firsts[at]), min(last, result.firsts[at + 1])):
            box = mark("word", word, result.edges[2 * word : 2 * word + 2], word in result.struck)
            spaced = bool(words) and words[-1].mark.end < box.start
            text, known = _shown(result.word_text(word)), result.is_known(word)
            words.append(ShadedWord(text, spaced, known, box))
        block = mark("sentence", at, result.sentence_span(at), not result.lengths[at])
        yield ShadedSentence(block, words, result.has_sentence_weights)


def _cut_like_the_others(
    columns: list[list[ShadedSentence]], results: Sequence[ExplanationData]
) -> list[list[ShadedSentence]]:
    """A flat list of tokens has no sentences, so it takes those of a column that has."""
    guide = next((each for each in results if each.has_sentence_weights), None)
    if guide is None or all(each.has_sentence_weights for each in results):
        return columns
    starts = guide.spans[guide.firsts[1:-1], 0].tolist()

    def cut(row: ShadedSentence) -> Iterator[ShadedSentence]:
        for _, group in groupby(row.words, lambda word: bisect_right(starts, word.mark.start)):
            first, *rest = words = list(group)
            mark = row.mark._replace(start=first.mark.start, end=words[-1].mark.end)
            yield ShadedSentence(mark, [first._replace(spaced=False), *rest], barred=False)

    return [
        [part for row in rows for part in ([row] if row.barred else cut(row))] for rows in columns
    ]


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
