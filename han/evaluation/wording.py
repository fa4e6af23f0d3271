"""An evaluation as lines for a terminal."""

from typing import Any

from han.checkpoint import card
from han.checkpoint.card import accuracy_in_words
from han.display import aligned, counted, one_line
from han.evaluation.metrics import baseline_in_words


def shortened(text: str, most: int = 70) -> str:
    line = one_line(text)
    return line if len(line) <= most else line[: most - 1] + "…"


def first_rows(header: list[str], rows: list[list[str]], total: int) -> list[str]:
    """An indented table of the first rows of a list that has `total`."""
    table = aligned([list(map(shortened, row)) for row in [header, *rows]])
    more = [f"and {total - len(rows):,} more: see --top and --json"] * (total > len(rows))
    return ["", *(f"  {line}" for line in table + more)] if rows else []


def lines(report: dict[str, Any]) -> list[str]:
    found = [f"{report['checkpoint']}:"]
    if "accuracy" in report:
        pairs = zip(report["labels"], report["confusion"], strict=True)
        matrix = [[label, *map(str, row)] for label, row in pairs]
        found = [
            f"{report['checkpoint']}: accuracy {accuracy_in_words(report)} "
            f"on {counted(report['count'], 'review')}; {baseline_in_words(report)}",
            f"Macro F1 {report['macro_f1']:.3f}, calibration error "
            f"{report['calibration_error']:.3f}",
            "",
            *aligned([["true \\ predicted", *report["labels"]], *matrix]),
        ]
    if table := card.explanation_table(report):
        found += ["", *aligned(table)]
    if held := report.get("explanations", {}).get("survival"):
        found += [
            "",
            f"The verdict survives uniform attention in {held['uniform']:.1%} of "
            f"{counted(held['count'], 'review')}, and shuffled attention in {held['shuffled']:.1%}",
        ]
    return found
