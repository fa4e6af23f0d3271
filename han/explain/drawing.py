"""Explanations -> a `Figure`: shaded, aligned and safe to show."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from han import labels
from han.display import one_line
from han.explain import wording
from han.explain.columns import (
    DIFFERENCE,
    by_method,
    columns_of,
    default_shading,
    difference,
    named_apart,
)
from han.explain.explanation_data import ExplanationData
from han.explain.methods import METHODS, described
from han.explain.notes import notes
from han.explain.options import Options, check, chosen_sentences
from han.explain.records import RANDOM
from han.explain.rows import align, cut_like, rows_of
from han.explain.shading import Shaded, shade
from han.explain.waterfall import waterfall
from han.render.figure import Bar, Chart, Curve, Figure, Heading, Title

_MOST_BARS = 12
_SCALE_NOTES = {"document": "Scaled to this text", "absolute": "Absolute scale"}


def draw(
    results: Sequence[ExplanationData],
    words: range | None = None,
    dim: bool = False,
    **options: Unpack[Options],
) -> Figure:
    """`words` limits the figure to some words of the first result: one page of a long text.
    `dim` is for the page: skipped parts are dimmed, not left out, and struck phrases keep a row."""
    check(options)
    results, first, methods = named_apart(results), results[0], by_method(results)
    shading = options.get("shading", default_shading(results))
    scale = options.get("scale", "document")
    sentences = chosen_sentences(len(first.sentence_ends), options.get("sentences"))
    span = _span(first, words or range(*first.firsts[[sentences.start, sentences.stop]]))
    columns = columns_of(results, shading)
    shaded = shade(columns, shading, scale)
    drawn = shade([difference(results)], shading, scale) if shading == DIFFERENCE else shaded
    rows = [list(rows_of(each, span, dim)) for each in drawn]
    guide = max(results, key=lambda each: len(each.sentence_ends))
    for at, result in enumerate(results[: len(rows)]):
        if len(result.sentence_ends) == 1 and not result.has_sentence_weights:
            rows[at] = list(cut_like(rows[at], guide))

    # Methods share one verdict.
    headed = [max(columns, key=lambda each: bool(each.result.effects))] if methods else columns
    true_labels = _true_labels([column.result for column in headed], options.get("true_label"))
    cautions = (
        line for each in columns for line in wording.cautions(each.result, not each.meaning)
    )
    charts = (_chart(result, named=len(headed) > 1) for result in results)
    legend = list(dict.fromkeys(ramp for each in drawn for ramp in each.legend))
    title = options.get("title")
    if title is None and len(headed) > 1:
        *others, last = (each.checkpoint for each in results)
        title = f"How {', '.join(others)} and {last} read the same text"
    return Figure(
        title=one_line(title or ""),
        headings=[
            heading(column.result, "effect" if column.meaning else shading, true_label)
            for column, true_label in zip(headed, true_labels, strict=True)
        ],
        titles=list(map(_title, shaded)) if methods else [],
        bands=align(rows),
        legend=legend,
        scale=_SCALE_NOTES[scale] if legend else "",
        waterfall=waterfall(results, struck=dim),
        notes=notes(shaded, as_drawn=drawn is shaded),
        cautions=list(dict.fromkeys(cautions)),
        unread=wording.unread(results, dim),
        charts=list(dict.fromkeys(filter(None, charts))),
        width=options.get("width"),
        excerpt=wording.excerpt(first, sentences),
    )


def _title(shaded: Shaded) -> Title:
    method = shaded.column.method
    status = "Computing…" if shaded.column.result.pending else shaded.status
    return Title(described(method).title, wording.about(method), status)


def _chart(result: ExplanationData, named: bool) -> Chart | None:
    """Its deletion curves, the steepest fall first."""
    found = result.curves
    if not (found and result.has_verdict and len(found.removed) > 1):
        return None
    methods, curves = list(dict.fromkeys([*METHODS, *found.probabilities])), []
    for method, p in found.probabilities.items():
        mean = float(np.trapezoid(p, found.removed) / found.removed[-1])
        if method == RANDOM:
            curves.append(Curve(method, "Random order", p, mean, None))
        else:
            curves.append(Curve(method, described(method).title, p, mean, methods.index(method)))
    label = wording.label_name(result, found.label)
    if found.target and len(result.label_values or ()) > 2:
        label = f"the side of {label}"
    return Chart(
        "Which heatmap to believe" + f", for {result.checkpoint}" * named,
        f"The probability of {label} as each method's top words are removed. "
        "The faster it falls, the more the verdict rests on those words.",
        found.removed,
        tuple(sorted(curves, key=lambda curve: curve.mean)),
    )


def _true_labels(results: Sequence[ExplanationData], given: object) -> list[str | None]:
    """Its name for each checkpoint that has the label. One that none has is shown as given."""
    if given is None:
        return [None] * len(results)

    def name_in(result: ExplanationData) -> str | None:
        by_name = {labels.key(name): name for name in result.label_names.values()}
        by_label = {labels.key(label): name for label, name in result.label_names.items()}
        return (by_name | by_label).get(labels.key(str(given)))

    names = list(map(name_in, results))
    return names if any(names) else [str(given)] * len(results)


def _span(result: ExplanationData, words: range) -> tuple[int, int]:
    """The characters to draw. They reach past these words, to what was skipped or what another
    tokenizer found there."""
    start = result.edges[2 * words.start - 1] if words.start else 0
    is_last = words.stop == result.word_count
    return start, len(result.text) if is_last else result.edges[2 * words.stop - 1]


def heading(
    result: ExplanationData, shading: str = "paper", true_label: str | None = None
) -> Heading:
    lines = [] if true_label is None else [f"True label: {one_line(true_label)}"]
    if shading == "effect" and result.effects:
        lines.append(wording.effects_on(result, result.effects))
    elif result.attention_method and result.has_attention:
        lines.append(f"Shaded by {one_line(result.attention_method)}")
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
