"""A waterfall as shapes: a row for each phrase, with each model's bar and number."""

from han.render.canvas import SMALL, Box, Canvas
from han.render.colours import BAR, HUES, INK, MUTED, WASH
from han.render.figure import StepBar, Waterfall
from han.render.shaping import width_of

_NUMBER, _GAP, _NARROWEST_TRACK = 36, 16, 96
_BAR, _PADDING = 11, 4
_MOST_CHARACTERS = 90  # of a phrase


def draw(canvas: Canvas, found: Waterfall, x: float, y: float, room: float) -> float:
    y = canvas.paragraph(found.title, x, y, room, 14, bold=True)
    y = canvas.paragraph(found.summary, x, y + 1, room, 13) + 8
    if not found.steps:
        return y
    count = len(found.names) or 1
    words = room * (0.5 if count == 1 else 0.38)
    beside = (room - words) / count >= _NARROWEST_TRACK  # or each phrase stands over its bars
    each = (room - words * beside) / count
    lefts = [x + words * beside + each * at for at in range(count)]
    if found.names:
        names = zip(found.names, lefts, strict=True)
        y = max(canvas.paragraph(a, at + _GAP, y, each - _GAP, bold=True) for a, at in names) + 2
        canvas.shapes += [Box(at + _GAP, y, each - _GAP - 0.1, 0.8, MUTED) for at in lefts]
    for step in found.steps:
        canvas.breaks += [y] * (count > 1)
        first, bold = len(canvas.shapes), step.kind in ("end", "widest")
        text = step.text[:_MOST_CHARACTERS] + "…" * (len(step.text) > _MOST_CHARACTERS)
        colour = MUTED if step.kind == "pooled" else INK
        under = canvas.paragraph(
            text, x + 3, y + _PADDING, words - 4 if beside else room - 4, 12, colour, bold
        )
        level = beside or (step.kind == "end" and each > _NARROWEST_TRACK)
        top, bottom = (y, under + _PADDING) if level else (under, under + _BAR + 2 * _PADDING)
        for bar, left in zip(step.bars, lefts, strict=True):
            if count == 1 or step.kind != "end":
                _bar(canvas, bar, left + _GAP, each - _GAP - _NUMBER, top, bottom, count == 1)
            canvas.label(bar.number, left + each - 2, (top + bottom) / 2 + 4, INK, 1, bold)
        if step.kind == "widest":
            canvas.shapes.insert(first, Box(x, y + 0.5, room, bottom - y - 1, WASH, 3))
        if step is found.steps[-1]:
            canvas.shapes.append(Box(x, y, room, 1, MUTED))
        y = bottom
    y = canvas.paragraph(found.about, x, y + 4, room, colour=MUTED)
    at = x
    for hue, name in found.key:
        if at > x and at + 13 + width_of(name, SMALL) > x + room:
            at, y = x, y + 16
        canvas.shapes.append(Box(at, y + 3.5, 9, 9, HUES[hue], 2))
        bottom = canvas.paragraph(name, at + 13, y, x + room - at - 12, colour=MUTED)
        at += 27 + width_of(name, SMALL)
    return bottom


def _bar(
    canvas: Canvas, bar: StepBar, x: float, room: float, top: float, bottom: float, steps: bool
) -> None:
    """With `steps`, a thread leads from each bar's end to the next one's start."""
    if room < _GAP:
        return
    start, end, middle = x + room * bar.start, x + room * bar.end, (top + bottom) / 2
    canvas.shapes.append(Box(start - 0.4, top, 0.8, middle - top, BAR))
    canvas.shapes.append(Box((end if steps else start) - 0.4, middle, 0.8, bottom - middle, BAR))
    if bar.hue:
        width = max(abs(end - start), 1.5)
        canvas.shapes.append(Box(min(start, end), middle - _BAR / 2, width, _BAR, HUES[bar.hue], 2))
    elif steps:
        canvas.shapes.append(Box(start - 3.5, middle - 3.5, 7, 7, INK, 3.5))
