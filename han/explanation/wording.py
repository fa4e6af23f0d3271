"""What a figure says in plain words."""

from han.display import one_line, percent
from han.explanation.agreement import Agreement
from han.explanation.records import Record

MOSTLY_UNKNOWN = 0.5


def label_name(result: Record, label: str | None = None) -> str:
    return one_line(result.label_names[label or result.label])


def sureness(result: Record) -> str:
    return percent(result.probabilities[result.label])


def verdict(result: Record) -> str:
    if not result.kept.any():
        return "No verdict"
    return f"{label_name(result)}, {sureness(result)} sure"


def change(before: Record, after: Record) -> str:
    now = f"{label_name(after)} {sureness(after)}" if after.kept.any() else "no words left"
    return f"{label_name(before)} {sureness(before)} → {now}"


def word_tip(result: Record, word: int) -> str:
    return (
        f"Word weight {result.word_weights[word]:.3f}"
        f" · sentence weight {result.sentence_weights[result.owners[word]]:.3f}"
        f" · combined {result.shades[word]:.3f}{'' if result.ids[word] else ' · unknown word'}"
    )


def effect_tip(effect: float | None) -> str:
    return "" if effect is None else f" · effect {100 * effect:+.1f} points"


def cautions(result: Record) -> list[str]:
    name, lines = one_line(result.checkpoint), []
    if result.unknown_share > MOSTLY_UNKNOWN:
        lines.append(
            f"Most of these words are unknown to {name} ({result.unknown_share:.0%}), "
            "so its verdict means little."
        )
    if not result.has_attention:
        lines.append(f"{name} pools by mean or max, so it has no attention to show.")
    return lines


def _how_far(agreement: Agreement, correlation: float) -> str:
    steps = (
        (0.8, "agree closely"),
        (0.5, "mostly agree"),
        (0.2, "partly agree"),
        (-0.2, "hardly agree"),
    )
    verb = next((words for floor, words in steps if round(correlation, 2) >= floor), "disagree")
    return (
        f"{verb}: rank correlation {correlation:.2f}, and they share "
        f"{len(agreement.shared)} of their top {agreement.top} words."
    )


def _quoted(word: str) -> str:
    return f"“{one_line(word if len(word) <= 30 else word[:29] + '…')}”"


def checkpoints_agree(agreement: Agreement) -> str:
    first, second = one_line(agreement.first), one_line(agreement.second)
    if agreement.rank_correlation is None:
        return f"{first} and {second} can't be compared here: one of them ranks no words."
    line = f"{first} and {second} {_how_far(agreement, agreement.rank_correlation)}"
    if agreement.first_favours and agreement.second_favours:
        line += (
            f" They differ most on {_quoted(agreement.first_favours)} (more from {first})"
            f" and {_quoted(agreement.second_favours)} (more from {second})."
        )
    return line


def effects_agree(agreement: Agreement, checkpoint: str) -> str:
    start = f"For {one_line(checkpoint)}, attention and effect"
    if agreement.rank_correlation is None:
        return f"{start} can't be compared on so few words."
    return f"{start} {_how_far(agreement, agreement.rank_correlation)}"
