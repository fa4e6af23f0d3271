"""The lines under a figure: how far its columns agree, and what a reader should know of them."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from han.display import one_line
from han.explain import wording
from han.explain.agreement import Agreement, agreement, signs_compare
from han.explain.columns import Column, by_method, columns_of
from han.explain.methods import METHODS, described
from han.explain.records import BREAKDOWN
from han.explain.shading import Shaded

_VERBS = {0.8: "agree closely", 0.5: "mostly agree", 0.2: "partly agree", -0.2: "hardly agree"}


def notes(shaded: Sequence[Shaded], as_drawn: bool) -> list[str]:
    """`as_drawn` is false where the picture shows the columns' difference in their place."""
    read = [each for each in shaded if each.column.result.has_verdict]
    methods = by_method([each.column.result for each in shaded])
    if methods:
        lines = _methods_agree([each.column for each in read if each.column.ranks_words])
    else:
        lines = [_models_agree(a, b, as_drawn) for a, b in combinations(read, 2)]
    if len(shaded) == len(read) == 1 and read[0].column.meaning:
        lines += _against_attention(read[0].column)
    lines += [line for each in read for line in _of_one(each.column, methods)]
    return list(dict.fromkeys(filter(None, lines)))


def _models_agree(first: Shaded, second: Shaded, as_drawn: bool) -> str:
    pair = first.column, second.column
    found = agreement(*pair)
    if found.rank_correlation is None:
        return ""
    line = f"The heatmaps of {found.first} and {found.second} {_how_far(found)}"
    if any(each.meaning for each in pair) and not signs_compare(*pair):
        line += " Signs are left out of this."
    if as_drawn and (here := _darker(first, second)) and (there := _darker(second, first)):
        line += (
            f" They differ most on {wording.quoted(here)}, darker for {found.first},"
            f" and {wording.quoted(there)}, darker for {found.second}."
        )
    return line


def _darker(first: Shaded, second: Shaded) -> str | None:
    """The word that is darker in the first picture by most, among those that both have."""
    ours, theirs = first.column.result, second.column.result
    a, b = (each.spans @ [len(each.text) + 1, 1] for each in (ours, theirs))
    _, here, there = np.intersect1d(a, b, return_indices=True)
    lead = np.abs(first.strengths.words[here]) - np.abs(second.strengths.words[there])
    lead *= ours.spans[here, 0] < min(ours.reach, theirs.reach)
    return ours.word_text(here[lead.argmax()]) if lead.max(initial=0) > 1e-6 else None


def _against_attention(effects: Column) -> list[str]:
    result = effects.result
    if not (result.has_attention and effects.ranks_words):
        return []
    found = agreement(columns_of([result], "paper")[0], effects)
    return [f"For {result.checkpoint}, attention and effect {_how_far(found)}"]


def _of_one(column: Column, methods: bool) -> Iterator[str]:
    result, name, effects = column.result, column.result.checkpoint, column.result.effects
    if column.method == BREAKDOWN:
        yield f"{name} has no attention, so each phrase is shaded by what it adds to the rating."
    on_one_label = column.meaning and effects and not (effects.target or result.multi_label)
    if effects and on_one_label and effects.label != result.label:
        on, verdict = wording.label_name(result, effects.label), wording.label_name(result)
        yield f"The effects are on {on}, but the verdict of {name} is {verdict}."
    if column.meaning and column.method in METHODS:
        about = "" if methods else wording.about(column.method)  # or its column's title has it
        if said := f"{about} {wording.sampling(result)}".strip():
            yield f"{METHODS[column.method].title}: {said}"
    if result.multi_label:
        yield f"{name} gives each label a probability of its own, so they need not sum to 100%."
    if result.left_out:
        yield (
            f"Special or blank tokens of {name} are left out: "
            f"{one_line(' '.join(result.left_out.tokens))}. "
            f"They held {result.left_out.share:.0%} of its weight."
        )
    rest = result.text[result.edges[-1] :].strip()
    if rest and not (result.checkpoint_hash or result.skipped):
        yield f"The tokens of {name} end before {wording.quoted(rest)}."


def _methods_agree(columns: Sequence[Column]) -> list[str]:
    pairs = [agreement(*pair) for pair in combinations(columns, 2)]
    ranked = sorted((p for p in pairs if p.rank_correlation is not None), key=_correlation)
    listed = "; ".join(
        f"{described(each.first).title} and {described(each.second).title} {_correlation(each):.2f}"
        for each in reversed(ranked)
    )
    unsigned = not all(each.meaning for each in columns)
    key = " Attention has no sign, so it is compared with the size of each effect." * unsigned
    return [f"How far the methods agree, by rank correlation: {listed}.{key}"] * bool(ranked)


def _correlation(pair: Agreement) -> float:
    return round(pair.rank_correlation or 0, 2) + 0.0  # the sum turns -0.0 into 0.0


def _how_far(pair: Agreement) -> str:
    if pair.rank_correlation is None:
        return "can't be compared on so few words."
    verb = next((verb for floor, verb in _VERBS.items() if _correlation(pair) >= floor), "disagree")
    shared = f"they share {len(pair.shared)} of their top {pair.top} words"
    if pair.top == 1:
        shared = f"their top word {'is the same' if pair.shared else 'differs'}"
    return f"{verb}: rank correlation {_correlation(pair):.2f}, and {shared}."
