"""A figure as HTML, for the page, a notebook and a file alike. It holds no script."""

from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path

from han.locations import asset
from han.render import chart, svg
from han.render.canvas import Canvas
from han.render.colours import INK, MUTED, RGB, RULE
from han.render.figure import Chart, Figure, Heading, Mark, Ramp, ShadedSentence, ShadedWord, Step

_SHORT_LABEL = 12  # characters; with longer ones, headings take more rows before they get tight
_THEMED = {INK: "var(--ink)", MUTED: "var(--muted)", RULE: "var(--rule)"}


@cache
def stylesheet() -> str:
    here = Path(__file__).parent
    parts = (here.joinpath(name).read_text("utf-8") for name in ("methods.css", "waterfall.css"))
    return asset("heatmap.css") + "".join(parts)


def document(figure: Figure) -> str:
    title = " | ".join(f"{each.checkpoint}: {each.verdict}" for each in figure.headings)
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title></head>\n<body>{snippet(figure)}</body></html>\n"
    )


def snippet(figure: Figure) -> str:
    """The whole figure with its styles, which touch nothing outside it."""
    width = figure.width or 360 * max(1 + figure.columns, 3 * bool(figure.waterfall))
    long = any(len(bar.name) > _SHORT_LABEL for each in figure.headings for bar in each.bars)
    headings = _tag("div", "han-headings" + " han-long" * long, *map(_heading, figure.headings))
    return (
        f"<style>{stylesheet()}</style>"
        # Jupyter would otherwise typeset "$12 ... $5" as mathematics.
        f'<div class="han han-sheet tex2jax_ignore mathjax_ignore" style="max-width:{width}px">'
        f"{_line('han-title', figure.title)}{pair(figure, headings)}{curves(figure)}</div>"
    )


def pair(figure: Figure, headings: str = "") -> str:
    """The heatmap, with its waterfall beside it where there is room."""
    text = f"{headings}<div>{heatmap(figure)}</div>"  # the legend sticks within its parent
    if not figure.waterfall:
        return text
    kind = "han-pair" + " han-several" * bool(figure.waterfall.names)
    why = _tag("div", "han-why", breakdown(figure))
    return _tag("div", kind, _tag("div", "han-text", text), why)


def heatmap(figure: Figure) -> str:
    """The cautions, the shaded text, the legend and the notes."""
    cautions = "".join(_line("han-caution", line) for line in figure.cautions)
    columns = "".join(_column(figure, column) for column in range(figure.columns))
    language = f' lang="{figure.language}"' * bool(figure.language)
    key = _tag("span", "han-key", figure.key())
    notes = "".join(_line("han-note", line) for line in figure.notes)
    if notes and len(figure.headings) > 1:
        notes = _tag("details", "han-details", "<summary>Details</summary>", notes)
    return (
        f"{cautions}{_line('han-unread', figure.unread, ' data-skipped')}"
        f"{_line('han-excerpt', figure.excerpt)}"
        f'<div class="han-grid"{language} data-columns="{figure.columns}" '
        f'style="--columns:{figure.columns};--bands:{len(figure.bands) + 1 + bool(figure.titles)}">'
        f"{columns}</div>{_tag('div', 'han-legend', *map(_ramp, figure.legend), key)}{notes}"
    )


def breakdown(figure: Figure) -> str:
    """One model's waterfall, or where several part."""
    if not (found := figure.waterfall):
        return ""
    parts = [_line("han-title", found.title), _line("han-summary", found.summary)]
    if found.steps:
        names = _tag("div", "han-models", *(f"<b>{_text(name)}</b>" for name in found.names))
        key = "".join(
            f' <span><i class="han-{hue}"></i>{_text(name)}</span>' for hue, name in found.key
        )
        parts += [names * bool(found.names), *map(_step, found.steps)]
        parts.append(_tag("p", "han-about", _text(found.about), f"<span>{key}</span>"))
    style = f' data-models="{len(found.names) or 1}" style="--models:{len(found.names) or 1}"'
    return _tag("div", "han-breakdown", *parts, more=style)


def _step(step: Step) -> str:
    cells = "".join(
        f'<span class="han-track" style="--a:{bar.start:.1%};--b:{bar.end:.1%}">'
        f'<i class="han-{bar.hue or "point"}"></i></span>'
        f'<span class="han-number">{bar.number}</span>'
        for bar in step.bars
    )
    spans = " ".join(f"{start}-{end}" for start, end in step.spans)
    more = f' data-phrase="{spans}" tabindex="0" title="{escape(step.text)}"' * bool(spans)
    phrase = _tag("span", "han-phrase", f"<bdi>{_text(step.text)}</bdi>")
    return _tag("div", "han-step" + f" han-{step.kind}" * bool(step.kind), phrase, cells, more=more)


def _tag(name: str, kind: str, *markup: str, more: str = "") -> str:
    return f'<{name} class="{kind}"{more}>{"".join(markup)}</{name}>'


def _line(kind: str, text: str, more: str = "") -> str:
    return _tag("p", kind, _text(text), more=more) * bool(text)


def curves(figure: Figure) -> str:
    """The deletion curves. They need the stylesheet, and a parent of the class "han"."""
    return "".join(map(_chart, figure.charts))


def _chart(one: Chart) -> str:
    def picture(draw: Callable[[Canvas, Chart, float, float], float], width: float) -> str:
        height = draw(canvas := Canvas(), one, 0, 0)
        return (
            f'<svg viewBox="0 0 {width} {height}" style="width:{1.1 * width:.0f}px" '
            f'aria-hidden="true">{svg.elements(canvas.shapes, _paint)}</svg>'
        )

    plot, key = picture(chart.plot, chart.PLOT_WIDTH), picture(chart.key, chart.KEY_WIDTH)
    means = ", ".join(f"{curve.name} {curve.mean:.0%}" for curve in one.curves)
    return (
        f'<div class="han-chart"><b>{_text(one.title)}</b><p>{_text(one.about)}</p>'
        f'<div role="img" aria-label="Mean probability: {escape(means)}">{plot}{key}</div></div>'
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
        f'<span class="han-ramp{" han-signed" * (len(ramp.hues) > 1)}"><b>{_text(ramp.title)}</b> '
        f'{_text(ramp.low)} <i class="han-{ramp.hues[-1]}"></i> {_text(ramp.high)}</span>'
    )


def _column(figure: Figure, column: int) -> str:
    """On a phone the columns' bands take turns, in their `--band`, each under its name."""
    if figure.titles:
        name, about, status = figure.titles[column]
        head = _tag("div", "han-name han-method", f"<b>{_text(name)}</b>")
        lines = f"<span>{_text(about)}</span><span>{_text(status)}</span>"
        head += _tag("div", "han-method-about", lines)
    else:
        heading = figure.headings[column]
        name = heading.checkpoint * (figure.columns > 1)
        detail = f" · {heading.detail}" if name and heading.detail else ""
        head = _tag("div", "han-name", _text(name + detail))
    named = f' data-name="{escape(name)}"' * bool(name)
    bands = (
        _tag("div", "han-band", *map(_row, band[column]), more=f'{named} style="--band:{at}"')
        for at, band in enumerate(figure.bands, start=1)
    )
    return _tag("div", "han-column", head, *bands)


def _row(row: ShadedSentence) -> str:
    words = "".join(" " * word.spaced + _word(word) for word in row.words)
    if not row.mark.hue:
        return _tag("div", "han-aside" + " han-indented" * row.barred, f'<p dir="auto">{words}</p>')
    block = f"<span {_attributes(row.mark, 'han-block')}></span>" * row.barred
    return (
        f'<div class="han-row" data-sentence-weight="{row.mark.weight:.6g}">'
        f'{block}<p dir="auto">{words}</p></div>\n'
    )


def _word(word: ShadedWord) -> str:
    if word.unread:
        return _tag("span", "han-skipped", _text(word.text), more=f' data-reason="{word.unread}"')
    if not word.mark.hue:
        return _text(word.text)
    attributes = _attributes(word.mark, "han-box" if word.known else "han-box han-unknown")
    return f'<span {attributes} data-word-weight="{word.mark.weight:.6g}">{_text(word.text)}</span>'


def _attributes(mark: Mark, kind: str) -> str:
    tip = escape("\n".join(mark.facts)).replace("\n", "&#10;")
    numbers = "" if mark.effect is None else f' data-effect="{mark.effect:.6g}"'
    numbers += "" if mark.error is None else f' data-error="{mark.error:.3g}"'
    return (
        f'class="{kind}{" han-struck" * mark.struck} han-{mark.hue}" '
        f'style="--s:{mark.strength:.3f}" tabindex="0" '
        f'data-span="{mark.start}-{mark.end}" data-tip="{tip}"{numbers}'
    )
