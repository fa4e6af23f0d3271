"""What a figure says in plain words."""

from collections.abc import Mapping, Sequence

from han.display import counted, one_line, percent, signed
from han.explain.differences import Difference
from han.explain.explanation_data import ExplanationData
from han.explain.methods import METHODS, described
from han.explain.records import ATTENTION, GIVEN, Effects
from han.explain.units import POINTS, Units, units_of

MOSTLY_UNKNOWN = 0.5
_SKIPPED = {
    "page": "page text",
    "reply": "the owner's reply",
    "markup": "markup",
    "unticked": "unticked options",
    "translation": "a translation's original",
}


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
    if result.pending == ATTENTION:
        return "Reading…"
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


def rated_label(result: ExplanationData) -> str:
    """The best label, or else the one whose probability is the rating."""
    if worth := result.label_values:
        return label_name(result, max(worth, key=worth.__getitem__))
    return label_name(result, result.breakdown.label if result.breakdown else None)


def rating(result: ExplanationData, number: str = "") -> str:
    """Such as "4.1 stars" or "93% positive"."""
    if units_of(result) is POINTS:
        only = "only " * bool(result.label_values and result.rating < 0.4)
        return f"{only}{number or percent(result.rating)} {rated_label(result)}"
    return f"{number or format(result.rating, '.1f')} stars"


def change_of(number: float, digits: int) -> str:
    """A true minus is as wide as a plus, so that a column of them lines up."""
    return signed(number, digits).replace("-", "−")


def apart(result: ExplanationData, end: int, start: int) -> bool:
    """Whether a space stands between two words. A tag alone is none: "<b>great</b>,"."""
    gap = result.text[end:start]
    return bool(gap) and (result.text[start].isalnum() or any(map(str.isspace, gap)))


def phrase(result: ExplanationData, part: Difference) -> str:
    """Less what is struck out or skipped."""
    if not (result.struck or result.skipped):
        return one_line(part.text)
    text, last = "", part.start
    words = result.words_in(part.start, part.end)
    for start, end in result.spans[words][result.kept[words]].tolist():
        text, last = text + " " * apart(result, last, start) + result.text[start:end], end
    return one_line(text or part.text)


def effect_units(result: ExplanationData) -> Units:
    return units_of(result) if result.effects and result.effects.target else POINTS


def effects_on(result: ExplanationData, effects: Effects) -> str:
    if effects.target and result.label_values:
        return "Effect on the rating"
    kind = "Attribution to" if effects.method == GIVEN else "Effect on"
    return f"{kind} {label_name(result, effects.label)}"


def sampling(result: ExplanationData) -> str:
    """A method's settings, and how large its sampling error is."""
    if not (result.effects and result.effects.samples):
        return ""
    line = counted(result.effects.samples, METHODS[result.method].sample)
    if result.effects.seed is not None:
        line += f", seed {result.effects.seed}"
    if result.flat_errors:
        units, errors = effect_units(result), result.flat_errors.words[result.kept]
        mean, most = (
            f"{units.shown(e):.{units.digits + 1}f}" for e in (errors.mean(), errors.max())
        )
        line += f". A word's standard error is {mean} {units.name} on average, and {most} at most"
    return f"{line}."


def about(method: str) -> str:
    return f"{described(method).measures} {described(method).misleads}".strip()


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
    if result.reviews:
        lines.append(several(result))
    if result.cut_at is not None:
        rest = quoted(result.text[result.cut_at :].strip())
        lines.append(f"This text is too long for {name}, which did not read it from {rest} on.")
    if result.edited:
        lines.append(f"This attention was edited: it is not what {name} computed.")
    elif shows_attention and not (result.has_attention or result.pending):
        lines.append(f"{name} has no attention to show.")
    return lines


def several(result: ExplanationData) -> str:
    return (
        f"This text seems to hold {len(result.reviews):,} reviews, which are read as one. "
        "Give one at a time for its own verdict."
    )


def unread(results: Sequence[ExplanationData], dimmed: bool) -> str:
    """What kinds of part were skipped."""
    kinds = dict.fromkeys(_SKIPPED[part.reason] for each in results for part in each.skipped)
    opening = "Not read" if dimmed else "Not read, and left out"
    return f"{opening}: {', '.join(kinds)}." if kinds else ""


def quoted(text: str, most: int = 30) -> str:
    text = text.rstrip(".,;:，。；、 ") or text
    if len(text) > most:
        text = text[: most - 1].rsplit(" ", 1)[0] + "…"
    return f"“{one_line(text)}”"
