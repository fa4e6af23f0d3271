"""A figure as text for a terminal, in colour or plain."""

from han.display import aligned, percent, signed
from han.render.colours import INK, tint
from han.render.figure import (
    Chart,
    Figure,
    Heading,
    Mark,
    ShadedSentence,
    ShadedWord,
    StepBar,
    Title,
    Waterfall,
)

_TRACK = 24  # characters, for all of a row's bars together
_SIGNS = {"plus": "+", "minus": "-", "towards": "+", "away": "-"}
_STRONG = 0.5  # without colour, words at least this dark are listed


def terminal(figure: Figure, colour: bool) -> str:
    found, lines = figure.waterfall, [figure.title] * bool(figure.title)
    if found and found.names:
        lines += _waterfall(found, colour)
    for heading, rows in figure.sections():
        lines += [*_heading(heading, colour), *(_row(row, colour) for row in rows)]
        lines += [""] * bool(rows)
    if colour:
        for ramp in figure.legend:
            swatch = "".join(_paint("  ", hue, 1) for hue in ramp.hues)
            lines.append(f"{ramp.title}: {ramp.low} {swatch} {ramp.high}")
        lines.append(figure.key(unknown="Underlined"))
    if found and not found.names:
        lines += [""] * colour + _waterfall(found, colour)
    lines += filter(None, [figure.excerpt, figure.unread, *figure.notes, *figure.cautions])
    lines += [line for chart in figure.charts for line in _table(chart)]
    return "\n".join(lines).rstrip() + "\n"


def _waterfall(found: Waterfall, colour: bool) -> list[str]:
    width = max([_TRACK // (len(found.names) or 1), *(len(name) - 6 for name in found.names)])
    lines = [*filter(None, [found.title, found.summary]), ""]
    if not found.steps:
        return lines
    lines += ["".join(f"{name:<{width + 8}}" for name in found.names).rstrip()] * bool(found.names)
    for step in found.steps:
        cells = "".join(f"{bar.number:>5} {_bar(bar, width, colour)}  " for bar in step.bars)
        lines.append(cells + (f"**{step.text}**" if step.kind == "widest" else step.text))
    return [*lines, f"{found.about} {', '.join(name for _, name in found.key)}.", ""]


def _bar(bar: StepBar, width: int, colour: bool) -> str:
    left, right = sorted(round(edge * width) for edge in (bar.start, bar.end))
    left = min(left, width - 1)
    cells = "█" * (right - left) or ("▏" if bar.hue else "│")
    ink = ";".join(map(str, tint(bar.hue, 1)))
    painted = f"\x1b[38;2;{ink}m{cells}\x1b[0m" if colour and bar.hue else cells
    return " " * left + painted + " " * (width - left - len(cells))


def _table(chart: Chart) -> list[str]:
    rows = [[each.name, *map(percent, (*each.probabilities, each.mean))] for each in chart.curves]
    top = ["Words removed", *map(str, chart.removed), "Mean"]
    return ["", chart.title, chart.about, *aligned([top, *rows])]


def _heading(heading: Heading | Title, colour: bool) -> list[str]:
    if isinstance(heading, Title):
        status = [heading.status] if colour and heading.status else []
        return [f"{heading.name}. {heading.about}", *status, ""]
    verdict = f"\x1b[1m{heading.verdict}\x1b[0m" if colour else heading.verdict
    bars = " · ".join(f"{bar.name} {bar.number}" for bar in heading.bars)
    return [f"{heading.checkpoint}: {verdict}", *filter(None, [heading.detail, bars]), ""]


def _row(row: ShadedSentence, colour: bool) -> str:
    number = f"{row.mark.weight:.2f}"
    if row.mark.effect is not None:
        number += f" {signed(row.mark.effect, 3):>6}"
    if colour:
        words = "".join(" " * word.spaced + _word(word) for word in row.words)
        return f"{number} {_paint('  ', row.mark.hue, row.mark.strength)} " * row.barred + words
    words = "".join(
        " " * word.spaced + (f"~~{word.text}~~" if word.mark.struck else word.text)
        for word in row.words
    )
    strong = [_sign(word.mark) + word.text for word in row.words if word.mark.strength >= _STRONG]
    return f"{number}  " * row.barred + words + (f"   [{', '.join(strong)}]" if strong else "")


def _sign(mark: Mark) -> str:
    """That of its effect, where a colour would say whether it is for the better."""
    return "+-"[mark.effect < 0] if mark.effect and mark.hue in _SIGNS else _SIGNS.get(mark.hue, "")


def _word(word: ShadedWord) -> str:
    if word.unread:
        return f"\x1b[2m{word.text}\x1b[0m"
    style = "\x1b[9m" if word.mark.struck else "" if word.known else "\x1b[4m"
    return style + _paint(word.text, word.mark.hue, word.mark.strength)


def _paint(text: str, hue: str, strength: float) -> str:
    ink, paper = (";".join(map(str, colour)) for colour in (INK, tint(hue, strength)))
    return f"\x1b[38;2;{ink}m\x1b[48;2;{paper}m{text}\x1b[0m"
