"""An evaluation as lines for a terminal."""

from typing import Any

from han.checkpoint import card
from han.checkpoint.card import accuracy_in_words
from han.display import aligned, counted
from han.evaluation.metrics import baseline_in_words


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
