"""A figure as LaTeX. Latin text needs only pdflatex and xcolor; other scripts need fonts."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise, starmap

from han.locations import asset
from han.render import fonts, shaping
from han.render.canvas import POINTS, Box, Line, Text
from han.render.colours import PAPER, hexadecimal
from han.render.figure import Figure
from han.render.scene import Scene

_TEXT_WIDTH = 460  # pixels: the 345 pt of an article's line

_ESCAPES = {
    **{special: "\\" + special for special in "#$%&_{}"},
    **{joining: joining + "{}" for joining in "-,"},  # or "--" and ",," would be ligatures
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "−": r"\textminus{}",
}
_TYPESETTABLE = {*map(chr, range(0xA1, 0x17F)), *"ȘșȚț‘’“”„–—…€•™−"} - set("\xadĦħĸĿŀŉŦŧ")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


def latex(figure: Figure) -> str:
    width = figure.width or max(_TEXT_WIDTH, 200 * len(figure.titles or figure.headings))
    scene = Scene(replace(figure, width=width), margin=0)
    others = [each for each in set(fonts.graphemes(scene.text())) if _families(each)]
    engines = "lualatex or xelatex" if others else "pdflatex"
    if any(map(fonts.is_emoji, others)):
        engines = "lualatex"
    return asset("figure.tex") % {
        "program": engines.split()[0],
        "engines": engines,
        "needs": f"xcolor and {engines}" if others else "xcolor, and fontenc with T1",
        "width": math.ceil(width * POINTS),
        "paper_width": width * POINTS + 26,
        "paper_height": min(scene.height * POINTS + 40, 1500),
        "scripts": asset("scripts.tex") if others else "",
        "strips": "\n".join(_strips(scene, figure.language)),
    }


def _strips(scene: Scene, language: str) -> Iterator[str]:
    """One picture for each line of the heatmap, so that a long figure can break across pages."""
    edges = [0, *scene.breaks, scene.height]
    strips: list[list[str]] = [[] for _ in edges[1:]]
    for shape in scene.shapes:
        y = shape.points[0][1] if isinstance(shape, Line) else shape.y
        at = min(bisect_right(edges, y + 0.01), len(strips)) - 1
        if isinstance(shape, Line):
            strips[at].append(_line(shape, edges[at + 1]))
        elif isinstance(shape, Text):
            strips[at].append(_text(shape, edges[at + 1], language))
        elif shape.colour != PAPER:  # a box may cross several strips
            while at < len(strips) and edges[at] < shape.y + shape.height - 0.01:
                strips[at].append(_box(shape, edges[at], edges[at + 1]))
                at += 1
    for (top, bottom), commands in zip(pairwise(edges), strips, strict=True):
        yield rf"\noindent\begin{{picture}}({_pt(scene.width)},{_pt(bottom - top)})"
        yield from commands
        yield r"\end{picture}\par"


def _pt(pixels: float) -> str:
    return f"{pixels * POINTS:.2f}"


def _box(box: Box, top: float, bottom: float) -> str:
    upper, lower = max(box.y, top), min(box.y + box.height, bottom)
    size = f"{{{_pt(box.width)}}}{{{_pt(lower - upper + 0.2)}}}"  # overlap hides viewers' seams
    return rf"\hanbox({_pt(box.x)},{_pt(bottom - lower)}){size}{{{hexadecimal(box.colour)}}}"


def _line(line: Line, bottom: float) -> str:
    """`\\qbezier` draws at any slope, with no package."""
    colour, width = hexadecimal(line.colour), _pt(0.8 * line.width)
    commands = [rf"\color[HTML]{{{colour}}}\linethickness{{{width}\unitlength}}%"]
    for start, end in pairwise(line.points):
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        points = (f"({_pt(x)},{_pt(bottom - y)})" for x, y in (start, middle, end))
        commands.append(rf"\qbezier{''.join(points)}%")
    return "\n".join(commands)


def _text(text: Text, bottom: float, language: str) -> str:
    series, colour = "bx" if text.bold else "m", hexadecimal(text.colour)
    lines = [rf"\hanfont{{{_pt(text.size)}}}{{{series}}}{{{colour}}}%"]
    for piece in text.pieces:
        runs = shaping.runs(piece.text, piece.leftward, partial(_families, language=language))
        place, content = f"({_pt(piece.x)},{_pt(bottom - text.y)})", "".join(starmap(_run, runs))
        if text.boxed:  # centred, since TeX's font is a little narrower than the one measured
            lines.append(rf"\hanword{place}{{{_pt(piece.width)}}}{{{content}}}%")
        else:
            lines.append(rf"\hantext{place}{{{content}}}%")
    return "\n".join(lines)


def _families(grapheme: str, language: str = "") -> tuple[str, ...]:
    """The fonts to try, or none where pdflatex has the character."""
    if all(each.isascii() or each in _TYPESETTABLE for each in fonts.seen(grapheme)):
        return ()
    here = fonts.font_for(grapheme, False, language)
    found = [here.family] if here and re.fullmatch(r"[\w -]+", here.family, re.ASCII) else []
    return tuple(dict.fromkeys([*fonts.families(grapheme, language), *found])) or ("Noto Sans",)


def _run(text: str, leftward: bool, families: tuple[str, ...]) -> str:
    if not families:
        letters = [" " if each.isspace() else fonts.seen(each) for each in fonts.graphemes(text)]
        plain = "".join(letters[::-1]).translate(_MIRRORED) if leftward else "".join(letters)
        return "".join(_ESCAPES.get(each, each) for each in plain)
    # LuaTeX takes U+FFFD in a file for broken UTF-8.
    content = re.sub("[\0-\x7f\ufffd]", lambda each: rf'\char"{ord(each[0]):X} ', text)
    code = f"{ord(fonts.seen(text)[0]):04X}"
    arguments = ",".join(families), code, fonts.script(text), "LR"[leftward], content
    return r"\hanscript" + "".join(f"{{{each}}}" for each in arguments)
