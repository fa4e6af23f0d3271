"""What a figure says in plain words."""

from collections.abc import Mapping

from han.display import counted, one_line, percent, signed
from han.explain.explanation_data import ExplanationData
from han.explain.methods import METHODS
from han.explain.records import GIVEN, Effects

MOSTLY_UNKNOWN = 0.5


def label_name(result: ExplanationData, label: str | None = None) -> str:
    return one_line(result.label_names[result.label if label is None else label])


def sureness(result: ExplanationData) -> str:
    return percent(result.probabilities[result.label])


def _top(result: ExplanationData, probabilities: Mapping[str, float]) -> tuple[str, str]:
    label = max(probabilities, key=probabilities.__getitem__)
    return label_name(result, label), percent(probabilities[label])


def chosen(result: ExplanationData) -> list[str]:
    """The labels that the model gives the text."""
    if not result.multi_label:
        return [result.label]
    return [label for label, p in result.probabilities.items() if p >= 0.5]


def verdict(result: ExplanationData) -> str:
    if not result.has_verdict:
        return "Cannot read this text" if result.kept.any() else "No verdict"
    if result.multi_label:
        likely = sorted(chosen(result), key=result.probabilities.__getitem__, reverse=True)
        parts = [
            f"{label_name(result, each)} {percent(result.probabilities[each])}" for each in likely
        ]
        return ", ".join(parts) or "No label reaches 50%"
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
    lines = []
    if result.method != GIVEN and result.has_sentence_weights:
        p_s = result.sentence_weights.item(result.owners.item(at) if is_word else at)
        lines = [f"Sentence weight {p_s:.3f}"]
        if is_word:
            p_w, shade = result.word_weights.item(at), result.shades.item(at)
            lines = [f"Word weight {p_w:.3f}", *lines, f"Combined {shade:.3f}"]
    elif result.method != GIVEN and is_word:
        lines = [f"Word weight {result.shades.item(at):.3f}"]
    if is_word and at in result.read_as:
        lines.append(f"Read as {quoted(result.read_as[at])}")
    elif is_word and not result.is_known(at):
        lines.append("Unknown word")
    if result.effects:
        lines.append(_effect_tip(result, result.effects, is_word, at))
    return tuple(lines)


def _effect_tip(result: ExplanationData, effects: Effects, is_word: bool, at: int) -> str:
    value = result.flat_effects[is_word].item(at)
    if effects.method == GIVEN:
        return f"Attribution {value:+.3g} {one_line(effects.units or '')}".rstrip()
    error = f" ± {100 * result.flat_errors[is_word].item(at):.1f}" if result.flat_errors else ""
    return f"Effect {signed(100 * value, 1)}{error} points"


def sampling(result: ExplanationData) -> str:
    """A method's settings, and how large its sampling error is."""
    if result.pending:
        return "Computing…"
    if not (result.effects and result.effects.samples):
        return ""
    line = counted(result.effects.samples, METHODS[result.method].sample)
    if result.effects.seed is not None:
        line += f", seed {result.effects.seed}"
    if result.flat_errors:
        errors = 100 * result.flat_errors[1][result.kept]
        line += f". A word's standard error is {errors.mean():.1f} points on average"
        line += f", and {errors.max():.1f} at most"
    return f"{line}."


def about(method: str) -> str:
    return f"{METHODS[method].measures} {METHODS[method].misleads}"


def difference_tip(names: tuple[str, str], first: float, second: float) -> tuple[str, ...]:
    lead = round(100 * (first - second), 1)
    gap = f"{abs(lead)} points more from {names[lead < 0]}" if lead else "No difference"
    return f"Attention from {names[0]} {first:.1%}", f"Attention from {names[1]} {second:.1%}", gap


def cautions(result: ExplanationData, shows_attention: bool = True) -> list[str]:
    name, lines = one_line(result.checkpoint), []
    if not result.readable and result.kept.any():
        lines.append(
            f"{name} cannot read this text, so it gives no verdict. "
            "It knows too few of the words, which may be in another language."
        )
    elif result.unknown_share > MOSTLY_UNKNOWN:
        lines.append(
            f"Most of these words are unknown to {name} ({result.unknown_share:.0%}), "
            "so its verdict means little."
        )
    if result.edited:
        lines.append(f"This attention was edited: it is not what {name} computed.")
    elif shows_attention and not result.has_attention:
        lines.append(f"{name} pools by mean or max, so it has no attention to show.")
    return lines


def quoted(word: str) -> str:
    return f"“{one_line(word if len(word) <= 30 else word[:29] + '…')}”"
