"""A figure as text for a terminal, in colour or plain."""

from han.display import aligned, percent, signed
from han.render.colours import INK, tint
from han.render.figure import Chart, Figure, Heading, ShadedSentence, ShadedWord, Title

_SIGNS = {"plus": "+", "minus": "-"}
_STRONG = 0.5  # without colour, words at least this dark are listed


def terminal(figure: Figure, colour: bool) -> str:
    lines = []
    for heading, rows in figure.sections():
        lines += [*_heading(heading, colour), *(_row(row, colour) for row in rows)]
        lines += [""] * bool(rows)
    if colour:
        for ramp in figure.legend:
            swatch = "".join(_paint("  ", hue, 1) for hue in ramp.hues)
            lines.append(f"{ramp.title}: {ramp.low} {swatch} {ramp.high}")
        lines.append(figure.key(unknown="Underlined"))
    lines += filter(None, [figure.excerpt, *figure.notes, *figure.cautions])
    lines += [line for chart in figure.charts for line in _table(chart)]
    return "\n".join(lines).rstrip() + "\n"


def _table(chart: Chart) -> list[str]:
    rows = [[each.name, *map(percent, (*each.probabilities, each.mean))] for each in chart.curves]
    top = ["Words removed", *map(str, chart.removed), "Mean"]
    return ["", chart.title, chart.about, *aligned([top, *rows])]


def _heading(heading: Heading | Title, colour: bool) -> list[str]:
    if isinstance(heading, Title):
        return [
            f"{heading.name}. {heading.about}",
            *[heading.status] * bool(colour and heading.status),
            "",
        ]
    verdict = f"\x1b[1m{heading.verdict}\x1b[0m" if colour else heading.verdict
    bars = " · ".join(f"{bar.name} {bar.number}" for bar in heading.bars)
    return [f"{heading.checkpoint}: {verdict}", *filter(None, [heading.detail, bars]), ""]


def _row(row: ShadedSentence, colour: bool) -> str:
    number = f"{row.mark.weight:.2f}"
    if row.mark.effect is not None:
        number += f" {signed(100 * row.mark.effect, 1):>5}"
    if colour:
        words = "".join(" " * word.spaced + _word(word) for word in row.words)
        return f"{number} {_paint('  ', row.mark.hue, row.mark.strength)} " * row.barred + words
    words = "".join(
        " " * word.spaced + (f"~~{word.text}~~" if word.mark.struck else word.text)
        for word in row.words
    )
    strong = [
        _SIGNS.get(word.mark.hue, "") + word.text
        for word in row.words
        if word.mark.strength >= _STRONG
    ]
    return f"{number}  " * row.barred + words + (f"   [{', '.join(strong)}]" if strong else "")


def _word(word: ShadedWord) -> str:
    style = "\x1b[9m" if word.mark.struck else "" if word.known else "\x1b[4m"
    return style + _paint(word.text, word.mark.hue, word.mark.strength)


def _paint(text: str, hue: str, strength: float) -> str:
    ink, paper = (";".join(map(str, colour)) for colour in (INK, tint(hue, strength)))
    return f"\x1b[38;2;{ink}m\x1b[48;2;{paper}m{text}\x1b[0m"
