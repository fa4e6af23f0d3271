"""Deletion curves as shapes: a plot and its key, each with its top left corner at (x, y)."""

import math

from han.display import percent
from han.render.canvas import Canvas, Line
from han.render.colours import INK, MUTED, RGB, RULE
from han.render.figure import Chart, Curve

PLOT_WIDTH, PLOT_HEIGHT, KEY_WIDTH = 400, 180, 150
_KEY_LINE = 18
_LEFT, _TOP, _RIGHT, _BOTTOM = 36, 8, 10, 36  # around the plot's area
_RANDOM = 135, 145, 159
# A colour that reads on a light and on a dark page, and a marker's outline for grey print.
_STYLES: list[tuple[RGB, list[tuple[float, float]]]] = [
    ((8, 145, 209), [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]),
    ((224, 123, 0), [(0, -1.2), (1.2, 1), (-1.2, 1), (0, -1.2)]),
    ((0, 158, 115), [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0), (0, -1.3)]),
    ((190, 80, 190), [(-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1)]),
    ((214, 69, 69), [(0, 1.2), (1.2, -1), (-1.2, -1), (0, 1.2)]),
    ((150, 140, 30), [(-1.3, 0), (1.3, 0), (0, 0), (0, -1.3), (0, 1.3)]),
]


def plot(canvas: Canvas, chart: Chart, x: float, y: float, width: float = PLOT_WIDTH) -> float:
    left, right, bottom = x + _LEFT, x + width - _RIGHT, y + PLOT_HEIGHT - _BOTTOM
    most = chart.removed[-1]

    def place(removed: float, p: float) -> tuple[float, float]:
        return left + (right - left) * removed / most, bottom - (bottom - y - _TOP) * p

    for p in (0, 0.25, 0.5, 0.75, 1):
        canvas.shapes.append(Line([place(0, p), place(most, p)], RULE if p else MUTED, 1))
        canvas.label(f"{p:.0%}", left - 6, place(0, p)[1] + 4, MUTED, 1)
    for removed in range(0, most + 1, _tick_step(most, int((right - left) // 45))):
        across = place(removed, 0)[0]
        canvas.shapes.append(Line([(across, bottom), (across, bottom + 3)], MUTED, 1))
        canvas.label(f"{removed:,}", across, bottom + 15, MUTED, 0.5)
    canvas.label("Words removed", (left + right) / 2, bottom + 31, MUTED, 0.5)
    for at, curve in reversed(list(enumerate(chart.curves))):
        points = list(map(place, chart.removed, curve.probabilities))
        marked = points[:0:-1][at % 3 :: 3] if most > 9 else points[1:]  # curves take turns
        canvas.shapes += _line(curve, points, marked)
    return y + PLOT_HEIGHT


def key(canvas: Canvas, chart: Chart, x: float, y: float, width: float = KEY_WIDTH) -> float:
    canvas.label("Mean", x + width, y + 12, MUTED, 1)
    for at, curve in enumerate(chart.curves, start=1):
        middle = y + 8 + _KEY_LINE * at
        canvas.shapes += _line(curve, [(x + 1, middle), (x + 19, middle)], [(x + 10, middle)])
        canvas.label(curve.name, x + 25, middle + 4, INK)
        canvas.label(percent(curve.mean), x + width, middle + 4, MUTED, 1)
    return y + _KEY_LINE * (len(chart.curves) + 1)


def _line(
    curve: Curve, points: list[tuple[float, float]], marked: list[tuple[float, float]]
) -> list[Line]:
    if curve.style is None:
        return [Line(points, _RANDOM, 1.1)]
    colour, outline = _STYLES[curve.style % len(_STYLES)]
    markers = ([(x + 2.4 * right, y + 2.4 * down) for right, down in outline] for x, y in marked)
    return [Line(points, colour, 1.7), *(Line(each, colour, 1.3) for each in markers)]


def _tick_step(most: int, ticks: int) -> int:
    """1, 2 or 5 times a power of ten, for at most so many ticks after 0."""
    least = most / max(ticks, 1)
    power: int = 10 ** max(0, math.floor(math.log10(least)))
    return min(most, next(power * each for each in (1, 2, 5, 10) if power * each >= least))
