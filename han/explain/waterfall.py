"""Breakdowns -> bars that add up: one model's waterfall, or several models' bars side by side."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from han.display import one_line
from han.explain import answers, wording
from han.explain.columns import breakdown_meaning, by_method
from han.explain.differences import Difference, aligned_phrases
from han.explain.explanation_data import ExplanationData
from han.explain.records import ATTENTION
from han.explain.units import POINTS, Units, units_of
from han.models.arrays import Floats
from han.render.figure import Step, StepBar, Waterfall

MOST_BARS = 8
_NARROWEST = 0.3  # of the rating's range: the least that a track spans, so that small looks small
_MARKED = 3  # gaps


def waterfall(results: Sequence[ExplanationData], struck: bool = False) -> Waterfall | None:
    """Models that are compared get their answer in words even with no breakdown."""
    if any(each.pending == ATTENTION for each in results):
        return None
    if by_method(results):
        results = [max(results, key=lambda each: each.breakdown is not None)]
    results = [each for each in results if each.has_verdict and not each.multi_label]
    phrases, several = aligned_phrases(results) if results else [], len(results) > 1
    if not phrases:
        return Waterfall("", answers.comparison(results, None), "", (), [], []) if several else None
    widest = answers.widest(results, phrases)[:_MARKED]
    shown, rest = _chosen(phrases, widest)
    values = np.array([each.values for each in shown])  # (rows, models)
    if rest:
        values = np.vstack([values, np.sum([each.values for each in rest], axis=0)])
    units = units_of(results[0]) if len(set(map(units_of, results))) == 1 else POINTS
    if np.abs(values).max() * units.span < 2 * 10**-units.digits:
        units = units._replace(digits=units.digits + 1)
    reach = (min(values.min(), 0), max(values.max(), 0)) if several else None
    tracks = [_track(each, values[:, at], units, reach) for at, each in enumerate(results)]
    start, *changes, end = map(list, zip(*tracks, strict=True))  # a row of bars each

    steps = [Step("No text", "end", [], start)]
    for phrase, text, bars in zip(
        shown, _labels(results[0], phrases, shown), changes, strict=False
    ):
        for at, result in enumerate(results):
            if phrase.start >= result.reach:
                bars[at] = bars[at]._replace(number="–", hue="")
        kind = "widest" if phrase in widest else ""
        steps.append(Step(text, kind, [(phrase.start, phrase.end)], bars))
    if rest:
        spans = [(each.start, each.end) for each in rest]
        steps.append(Step(f"{len(rest):,} smaller phrases", "pooled", spans, changes[-1]))
    steps.append(Step("This text", "end", [], end))
    for step in _struck_steps(results[0], phrases) if struck else ():
        at = 1 + sum(each.spans < step.spans for each in steps[1:-1] if each.kind != "pooled")
        places = (bar.start if several else bar.end for bar in steps[at - 1].bars)
        steps.insert(at, step._replace(bars=[StepBar("", "", each, each) for each in places]))

    about, key = _about(results, units, bool(widest)), _key(results)
    if several:
        summary = answers.comparison(results, widest[0] if widest else None)
        return Waterfall("", summary, about, tuple(each.checkpoint for each in results), steps, key)
    top = int(np.abs(values[: len(shown), 0]).argmax())
    summary = answers.largest(results[0], phrases, shown[top], changes[top][0].number)
    title = f"Why {wording.rating(results[0], end[0].number)}"
    return Waterfall(title, summary, about, (), steps, key)


def _chosen(
    phrases: list[Difference], widest: list[Difference]
) -> tuple[list[Difference], list[Difference]]:
    """Those that get a bar of their own, and the rest, both in the text's order."""
    if len(phrases) <= MOST_BARS + 1:  # never a pool of one
        return phrases, []
    by_size = sorted(phrases, key=lambda each: -each.gap - max(map(abs, each.values)))
    chosen = [*dict.fromkeys([*widest, *by_size])][:MOST_BARS]
    return [p for p in phrases if p in chosen], [p for p in phrases if p not in chosen]


def _labels(
    result: ExplanationData, phrases: Sequence[Difference], chosen: list[Difference]
) -> Iterator[str]:
    """Dots mark a phrase whose sentence began in one that is not shown."""
    starts = set(result.spans[result.firsts[:-1], 0].tolist())
    for before, phrase in pairwise([phrases[0], *phrases]):
        if phrase in chosen:
            cut = before not in chosen and phrase.start not in starts
            yield "… " * cut + wording.phrase(result, phrase)


def _struck_steps(result: ExplanationData, phrases: Sequence[Difference]) -> list[Step]:
    """The longest runs of struck words that lie in no phrase."""
    loose = ~result.kept
    for phrase in phrases:
        loose[result.words_in(phrase.start, phrase.end)] = False
    runs: list[list[int]] = []
    for word in np.flatnonzero(loose).tolist():
        if not (word and loose[word - 1] and result.owners[word - 1] == result.owners[word]):
            runs.append([])
        runs[-1].append(word)
    longest = [run for run in sorted(runs, key=len, reverse=True)[:MOST_BARS] if len(run) > 1]
    spans = [(result.edges[2 * run[0]], result.edges[2 * run[-1] + 1]) for run in longest]
    return [Step(one_line(result.text[a:b]), "struck", [(a, b)], []) for a, b in spans]


def _key(results: Sequence[ExplanationData]) -> list[tuple[str, str]]:
    key = []
    for (below, above), (low, high), *_ in map(breakdown_meaning, results):
        key += [(below, f"− {low}"), (above, f"+ {high}")]
    return list(dict.fromkeys(key))


def _about(results: Sequence[ExplanationData], units: Units, marked: bool) -> str:
    if any(units_of(each).name != units.name for each in results):
        line = "What each phrase adds, with every rating scaled from 0% (worst) to 100% (best)."
    elif units.name == POINTS.name:
        line = "What each phrase adds, in percentage points."
    else:
        line = "What each phrase adds to the stars that are expected on average."
    line += " A dash marks what was not read." * any(each.cut_at is not None for each in results)
    return line + " The widest gaps are in bold." * marked


def _track(
    result: ExplanationData, values: Floats, units: Units, reach: tuple[float, float] | None
) -> list[StepBar]:
    """One model's bars, between its two ratings. Each starts where the last one ended, or, where
    `reach` gives the ends of a scale that models share, at zero."""
    found = result.breakdown
    if not found:
        return [StepBar("…")] * (len(values) + 2)
    first, last = map(units_of(result).place, (found.baseline, found.total))
    numbers = _numbers(first, last, values, units)
    if reach is None:
        levels = list(accumulate(values.tolist(), initial=first))
        places = _along(levels, min(levels), max(levels))
        spans = list(zip([places[0], *places], [*places, places[-1]], strict=True))
    else:
        places = _along([0, *values.tolist(), 0], *reach)
        spans = [(places[0], end) for end in places]
    pair = breakdown_meaning(result).hues
    hues = ["", *(pair[value > 0] for value in values.tolist()), ""]
    return [
        StepBar(number, hue, *span) for number, hue, span in zip(numbers, hues, spans, strict=True)
    ]


def _along(levels: list[float], low: float, high: float) -> list[float]:
    return [0.5 + (level - (low + high) / 2) / max(high - low, _NARROWEST) for level in levels]


def _numbers(first: float, last: float, values: Floats, units: Units) -> list[str]:
    """The first rating, the changes and the last rating, as they are printed."""
    ticks = 10**units.digits  # in one unit
    ends = [round((units.lowest + units.span * each) * ticks) for each in (first, last)]
    percent = "%" * (units.name == POINTS.name)
    if percent:  # a model is never certain
        ends = [min(max(each, 1), 100 * ticks - 1) for each in ends]
    changes = _adding_up(values * units.span * ticks, ends[1] - ends[0]).tolist()
    start, end = (f"{each / ticks:.{units.digits}f}{percent}" for each in ends)
    return [start, *(wording.change_of(each / ticks, units.digits) for each in changes), end]


def _adding_up(values: Floats, total: int) -> NDArray[np.int64]:
    """Whole numbers with this sum. Those that lose most by rounding down are rounded up."""
    whole = np.floor(values).astype(np.int64)
    each, extra = divmod(total - int(whole.sum()), len(values))
    whole[np.argsort(whole - values, kind="stable")[:extra]] += 1
    return whole + each
