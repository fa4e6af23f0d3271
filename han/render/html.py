"""A figure as HTML, for the page, a notebook and a file alike. It holds no script."""

from functools import cache
from html import escape
from pathlib import Path

from han.locations import asset
from han.render import chart, svg
from han.render.colours import INK, MUTED, RGB, RULE
from han.render.figure import Chart, Figure, Heading, Mark, Ramp, ShadedSentence, ShadedWord
from han.render.shapes import Shape

_SHORT_LABEL = 12  # characters; with longer ones, headings take more rows before they get tight
_THEMED = {INK: "var(--ink)", MUTED: "var(--muted)", RULE: "var(--rule)"}


@cache
def stylesheet() -> str:
    return asset("heatmap.css") + Path(__file__).with_name("methods.css").read_text("utf-8")


def document(figure: Figure) -> str:
    title = " | ".join(f"{each.checkpoint}: {each.verdict}" for each in figure.headings)
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title></head>\n<body>{snippet(figure)}</body></html>\n"
    )


def snippet(figure: Figure) -> str:
    """The whole figure with its styles, which touch nothing outside it."""
    width = figure.width or 360 * (1 + figure.columns)
    headings = "".join(map(_heading, figure.headings))
    long = any(len(bar.name) > _SHORT_LABEL for each in figure.headings for bar in each.bars)
    return (
        f"<style>{stylesheet()}</style>"
        # Jupyter would otherwise typeset "$12 ... $5" as mathematics.
        f'<div class="han han-sheet tex2jax_ignore mathjax_ignore" style="max-width:{width}px">'
        f'<div class="han-headings{" han-long" * long}">{headings}</div>'
        f"{heatmap(figure)}{curves(figure)}</div>"
    )


def heatmap(figure: Figure) -> str:
    """The cautions, the legend, the shaded text and the notes."""
    ramps = "".join(map(_ramp, figure.legend))
    columns = "".join(_column(figure, column) for column in range(figure.columns))
    cautions = "".join(f'<p class="han-caution">{_text(line)}</p>' for line in figure.cautions)
    notes = "".join(f'<p class="han-note">{_text(line)}</p>' for line in figure.notes)
    excerpt = f'<p class="han-excerpt">{_text(figure.excerpt)}</p>' * bool(figure.excerpt)
    language = f' lang="{figure.language}"' * bool(figure.language)
    return (
        f'{cautions}<div class="han-legend">{ramps}<span class="han-key">{figure.key()}</span>'
        f"</div>{excerpt}"
        f'<div class="han-grid"{language} data-columns="{figure.columns}" '
        f'style="--columns:{figure.columns};--bands:{len(figure.bands) + 1}">{columns}</div>{notes}'
    )


def curves(figure: Figure) -> str:
    """The deletion curves. They need the stylesheet, and a parent of the class "han"."""
    return "".join(map(_chart, figure.charts))


def _chart(one: Chart) -> str:
    def picture(shapes: list[Shape], width: float, height: float) -> str:
        return (
            f'<svg viewBox="0 0 {width} {height}" style="width:{1.1 * width:.0f}px" '
            f'aria-hidden="true">{svg.elements(shapes, _paint)}</svg>'
        )

    plot = picture(chart.plot(one, 0, 0, chart.PLOT_WIDTH), chart.PLOT_WIDTH, chart.PLOT_HEIGHT)
    key = picture(chart.key(one, 0, 0), chart.KEY_WIDTH, chart.key_height(one))
    means = ", ".join(f"{curve.name} {curve.mean:.0%}" for curve in one.curves)
    return (
        f'<div class="han-chart"><b>{_text(one.title)}</b><p>{_text(one.about)}</p>'
        f'<div role="img" aria-label="Mean probability: {means}">{plot}{key}</div></div>'
    )


def _paint(colour: RGB) -> str:
    return _THEMED.get(colour) or svg.paint(colour)


def _text(text: str) -> str:
    return escape(text, quote=False)


def bars(heading: Heading) -> str:
    """The probabilities. They need the stylesheet, and a parent of the class "han"."""
    rows = "".join(
        f'<span>{_text(bar.name)}</span><span class="han-bar{" han-top" * bar.chosen}">'
        f'<i style="width:{bar.probability:.1%}"></i></span><span>{_text(bar.number)}</span>'
        for bar in heading.bars
    )
    return f'<div class="han-bars">{rows}</div>'


def _heading(heading: Heading) -> str:
    return (
        f'<div><div class="han-name">{_text(heading.checkpoint)}</div>'
        f'<div class="han-verdict">{_text(heading.verdict)}</div>'
        f'<div class="han-detail">{_text(heading.detail)}</div>{bars(heading)}</div>'
    )


def _ramp(ramp: Ramp) -> str:
    return (
        f'<span class="han-ramp"><b>{_text(ramp.title)}</b> {_text(ramp.low)} '
        f'<i class="han-{ramp.hues[-1]}"></i> {_text(ramp.high)}</span>'
    )


def _column(figure: Figure, column: int) -> str:
    name, kind = (
        _column_name(figure, column),
        "han-name han-method" if figure.titles else "han-name",
    )
    bands = "".join(
        f'<div class="han-band">{"".join(map(_row, band[column]))}</div>' for band in figure.bands
    )
    return f'<div class="han-column"><div class="{kind}">{name}</div>{bands}</div>'


def _column_name(figure: Figure, column: int) -> str:
    if figure.titles:
        name, about, status = map(_text, figure.titles[column])
        return f"<b>{name}</b><span>{about}</span><span>{status}</span>"
    heading = figure.headings[column]
    return _text(
        " · ".join(filter(None, [heading.checkpoint, heading.detail])) * (figure.columns > 1)
    )


def _row(row: ShadedSentence) -> str:
    words = "".join(" " * word.spaced + _word(word) for word in row.words)
    block = f"<span {_attributes(row.mark, 'han-block')}></span>" * row.barred
    return (
        f'<div class="han-row" data-sentence-weight="{row.mark.weight:.6g}">'
        f'{block}<p dir="auto">{words}</p></div>\n'
    )


def _word(word: ShadedWord) -> str:
    attributes = _attributes(word.mark, "han-box" if word.known else "han-box han-unknown")
    return f'<span {attributes} data-word-weight="{word.mark.weight:.6g}">{_text(word.text)}</span>'


def _attributes(mark: Mark, kind: str) -> str:
    tip = "&#10;".join(map(escape, mark.facts))
    numbers = "" if mark.effect is None else f' data-effect="{mark.effect:.6g}"'
    numbers += "" if mark.error is None else f' data-error="{mark.error:.3g}"'
    return (
        f'class="{kind}{" han-struck" * mark.struck} han-{mark.hue}" '
        f'style="--s:{mark.strength:.3f}" tabindex="0" '
        f'data-span="{mark.start}-{mark.end}" data-tip="{tip}"{numbers}'
    )
