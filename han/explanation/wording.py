"""What a figure says in plain words."""

from collections.abc import Mapping

from han.display import counted, one_line, percent, signed
from han.explanation.agreement import Agreement
from han.explanation.records import ExplanationData

MOSTLY_UNKNOWN = 0.5


def label_name(result: ExplanationData, label: str | None = None) -> str:
    return one_line(result.label_names[result.label if label is None else label])


def sureness(result: ExplanationData) -> str:
    return percent(result.probabilities[result.label])


def _top(result: ExplanationData, probabilities: Mapping[str, float]) -> tuple[str, str]:
    label = max(probabilities, key=probabilities.__getitem__)
    return label_name(result, label), percent(probabilities[label])


def verdict(result: ExplanationData) -> str:
    if not result.has_verdict:
        return "Cannot read this text" if result.kept.any() else "No verdict"
    return "{}, {} sure".format(*_top(result, result.probabilities))


def change(before: ExplanationData, after: ExplanationData) -> str:
    """Such as "5 stars 71% → 2 stars 40%"."""

    def brief(result: ExplanationData) -> str:
        if not result.has_verdict:
            return "cannot be read" if result.kept.any() else "no words left"
        return " ".join(_top(result, result.probabilities))

    return f"{brief(before)} → {brief(after)}" if before.readable or after.readable else ""


def earlier_verdict(result: ExplanationData) -> str:
    """What was changed, and the verdict before it where that is known."""
    struck = f"{counted(len(result.struck), 'word')} struck out"
    changes = " and ".join([struck] * bool(result.struck) + ["attention edited"] * result.edited)
    if changes and result.before and result.readable:
        changes += "; before: {}, {} sure".format(*_top(result, result.before))
    return changes[:1].upper() + changes[1:]


def excerpt(result: ExplanationData, sentences: range) -> str:
    count, first, last = len(result.sentence_ends), sentences.start + 1, sentences.stop
    if len(sentences) == count:
        return ""
    which = f"sentence {first:,}" if first == last else f"sentences {first:,} to {last:,}"
    return f"Excerpt: {which} of {count:,}. The model read the whole text."


def tip(result: ExplanationData, is_word: bool, at: int) -> tuple[str, ...]:
    """The facts about one word or sentence."""
    lines = [f"Sentence weight {result.sentence_weights[result.owners[at] if is_word else at]:.3f}"]
    if is_word:
        lines = [f"Word weight {result.word_weights[at]:.3f}", *lines]
        lines.append(f"Combined {result.shades[at]:.3f}")
        if at in result.read_as:
            lines.append(f"Read as {_quoted(result.read_as[at])}")
        elif not result.ids[at]:
            lines.append("Unknown word")
    if result.effects:
        lines.append(f"Effect {signed(100 * result.flat_effects[is_word].item(at), 1)} points")
    return tuple(lines)


def difference_tip(names: tuple[str, str], first: float, second: float) -> tuple[str, ...]:
    lead = round(100 * (first - second), 1)
    gap = f"{abs(lead)} points more from {names[lead < 0]}" if lead else "No difference"
    return f"Attention from {names[0]} {first:.1%}", f"Attention from {names[1]} {second:.1%}", gap


def cautions(result: ExplanationData) -> list[str]:
    name, lines = one_line(result.checkpoint), []
    if not result.readable and result.kept.any():
        lines.append(
            f"{name} cannot read this text, so it gives no verdict. "
            "The text may be in another language, or have no words."
        )
    elif result.unknown_share > MOSTLY_UNKNOWN:
        lines.append(
            f"Most of these words are unknown to {name} ({result.unknown_share:.0%}), "
            "so its verdict means little."
        )
    if result.edited:
        lines.append(f"This attention was edited: it is not what {name} computed.")
    elif not result.has_attention:
        lines.append(f"{name} pools by mean or max, so it has no attention to show.")
    return lines


def whose_effects(result: ExplanationData) -> str:
    """Said where the effects are on another label than the verdict."""
    if not (result.effects and result.has_verdict and result.effects.label != result.label):
        return ""
    return (
        f"The effects are on {label_name(result, result.effects.label)}, "
        f"but the verdict of {one_line(result.checkpoint)} is {label_name(result)}."
    )


def _how_far(agreement: Agreement, correlation: float) -> str:
    steps = (
        (0.8, "agree closely"),
        (0.5, "mostly agree"),
        (0.2, "partly agree"),
        (-0.2, "hardly agree"),
    )
    rounded = round(correlation, 2) + 0.0  # the sum turns -0.0 into 0.0
    verb = next((words for floor, words in steps if rounded >= floor), "disagree")
    shared = f"they share {len(agreement.shared)} of their top {agreement.top} words"
    if agreement.top == 1:
        shared = f"their top word {'is the same' if agreement.shared else 'differs'}"
    return f"{verb}: rank correlation {rounded:.2f}, and {shared}."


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
