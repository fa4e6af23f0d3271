"""An evaluation as lines for a terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from han.data import Corpus
from han.display import aligned, counted
from han.evaluation.listing import first_rows
from han.evaluation.metrics import baseline_in_words
from han.evaluation.paired import paired_in_words
from han.evaluation.run import Finding
from han.evaluation.seen import seen_warning
from han.explain.methods import METHODS
from han.models.checkpoint import unused_name
from han.models.checkpoint.card import accuracy_in_words, method_table


def remarks(done: Sequence[Finding]) -> Iterator[str]:
    """What a reader of the scores should know: rows left out, and rows that were trained on."""
    for each in done:
        if each.scored:
            yield from each.problems.lines(each.record.checkpoint)
            if warning := seen_warning(each.record.checkpoint, each.record.seen):
                yield f"Warning: {warning}"


def lines(done: Sequence[Finding], corpus: Corpus, top: int) -> list[str]:
    """Each checkpoint's scores, then each against the first, with `top` rows gained and lost."""
    names, found = list[str](), list[str]()
    for each in done:
        names.append(name := unused_name(each.record.checkpoint, names))  # two may share a name
        summary = each.scored.summary if each.scored else None
        found += ["", *(_scores(name, summary) if summary else [f"{name}:"])]
        if each.record.explanations:
            found += _explanations(each.record.explanations)
    for name, each in zip(names[1:], done[1:], strict=True):
        found += _against_first((names[0], name), (done[0], each), corpus, top)
    return found[1:]


def _scores(name: str, summary: dict[str, Any]) -> list[str]:
    table = [["true \\ predicted", *summary["labels"], "", "precision", "recall"]]
    for label, counts in zip(summary["labels"], summary["confusion"], strict=True):
        shares = (summary["per_label"][label][measure] for measure in ("precision", "recall"))
        table.append(
            [label, *map(str, counts), "", *("-" if x is None else f"{x:.1%}" for x in shares)]
        )
    return [
        f"{name}: accuracy {accuracy_in_words(summary)} on {counted(summary['count'], 'review')}; "
        f"{baseline_in_words(summary)}",
        f"Macro F1 {summary['macro_f1']:.3f}, calibration error {summary['calibration_error']:.3f}",
        "",
        *aligned(table),
    ]


def _explanations(tested: dict[str, Any]) -> list[str]:
    faithfulness = tested["faithfulness"]
    skipped = faithfulness["skipped"]
    left_out = f" ({skipped:,} more were empty or too long)" if skipped else ""
    found = [
        "",
        f"Explanations of {counted(faithfulness['count'], 'review')}{left_out}, ± 95% intervals:",
        "",
        *aligned(method_table(tested, _with_interval)),
        "",
        "Comprehensiveness is the fall in P(verdict) without the top words: higher is better.",
        "Sufficiency is the fall with only them: lower is better.",
    ]
    if "plausibility" in tested:
        reviews = counted(tested["plausibility"]["count"], "review")
        found.append(f"AUC is the match with the words that people marked in {reviews}.")
    pairs = [
        [" and ".join(METHODS[method].title for method in each["methods"]), _with_interval(each)]
        for each in faithfulness["agreement"]
    ]
    if pairs:
        found += ["", *aligned([["Agreement", "Rank correlation"], *pairs])]
    if held := tested.get("survival"):
        found += [
            "",
            f"The verdict survives uniform attention in {held['uniform']:.1%} of "
            f"{counted(held['count'], 'review')}, and shuffled attention in {held['shuffled']:.1%}",
        ]
    else:
        found += ["", "This model has no attention to change, so survival is not tested."]
    return found


def _with_interval(estimate: dict[str, Any]) -> str:
    if estimate["mean"] is None:
        return "-"
    reach = f" ± {estimate['interval'][1] - estimate['mean']:.3f}" if estimate["interval"] else ""
    return f"{estimate['mean']: .3f}{reach}"


def _against_first(
    names: tuple[str, str], pair: tuple[Finding, Finding], corpus: Corpus, top: int
) -> list[str]:
    first, second = pair[0].scored, pair[1].scored
    if not (first and second):
        return []
    paired = second.against(first)
    wanted = {*paired.gained[:top], *paired.lost[:top]}
    rows = {at: row for at, row in enumerate(corpus.rows()) if at in wanted}
    sides = [(each.predictions.labels, each.predictions.predicted) for each in (first, second)]
    found = ["", *paired_in_words(paired, *names)]
    for title, changed in (("GAINED", paired.gained), ("LOST", paired.lost)):
        cells = [
            [rows[at].place, rows[at].label, *(own[said[at]] for own, said in sides), rows[at].text]
            for at in changed[:top]
        ]
        found += first_rows([title, "LABEL", *names, "TEXT"], cells, len(changed))
    return found
