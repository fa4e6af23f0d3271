"""A figure as HTML, for the page, a notebook and a file alike. It holds no script."""

from functools import cache
from html import escape

from han.locations import asset
from han.render.figure import Figure, Heading, Mark, Ramp, ShadedSentence, ShadedWord

_SHORT_LABEL = 12  # characters; with longer ones, headings take more rows before they get tight


@cache
def stylesheet() -> str:
    return asset("heatmap.css")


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
        f'<div class="han-headings{" han-long" * long}">{headings}</div>{heatmap(figure)}</div>'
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
    heading = figure.headings[column]
    name = " · ".join(filter(None, [heading.checkpoint, heading.detail])) * (figure.columns > 1)
    bands = "".join(
        f'<div class="han-band">{"".join(map(_row, band[column]))}</div>' for band in figure.bands
    )
    return f'<div class="han-column"><div class="han-name">{_text(name)}</div>{bands}</div>'


def _row(row: ShadedSentence) -> str:
    words = "".join(" " * word.spaced + _word(word) for word in row.words)
    block = _attributes(row.mark, "han-block")
    return (
        f'<div class="han-row" data-sentence-weight="{row.mark.weight:.6g}">'
        f'<span {block}></span><p dir="auto">{words}</p></div>\n'
    )


def _word(word: ShadedWord) -> str:
    attributes = _attributes(word.mark, "han-box" if word.known else "han-box han-unknown")
    return f'<span {attributes} data-word-weight="{word.mark.weight:.6g}">{_text(word.text)}</span>'


def _attributes(mark: Mark, kind: str) -> str:
    tip = "&#10;".join(map(escape, mark.facts))
    return (
        f'class="{kind}{" han-struck" * mark.struck} han-{mark.hue}" '
        f'style="--s:{mark.strength:.3f}" tabindex="0" '
        f'data-span="{mark.start}-{mark.end}" data-tip="{tip}"'
    )
