"""A figure as LaTeX that pdflatex compiles, needing only xcolor and the T1 encoding."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from han.render.colours import PAPER, hexadecimal
from han.render.figure import Figure
from han.render.scene import Box, Scene, Text
from han.render.typeset import width_of

_POINTS = 0.75  # in a CSS pixel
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
_TYPESETTABLE = {*map(chr, range(0xA1, 0x17F)), *"‘’“”„–—…€•™−"} - set("\xadĦħĸĿŀŉŦŧ")

_TEMPLATE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{\usepackage{fix-cm}}
\usepackage{xcolor}
\usepackage[paperwidth=%(paper_width).0fpt,paperheight=%(paper_height).0fpt,margin=12pt]{geometry}
\pagestyle{empty}
\begin{document}
%% Copy from here into your paper. It needs xcolor, and fontenc with T1.
\begingroup\par\offinterlineskip\setlength{\parskip}{0pt}\setlength{\unitlength}{1pt}
\def\hanbox(#1,#2)#3#4#5{\put(#1,#2){\color[HTML]{#5}\rule{#3pt}{#4pt}}}
\def\hanfont#1#2#3{\fontsize{#1}{#1}\sffamily\fontseries{#2}\selectfont\color[HTML]{#3}}
\def\hantext(#1,#2)#3{\put(#1,#2){#3}}
%(strips)s
\endgroup
%% Copy to here.
\end{document}
"""


def latex(figure: Figure) -> str:
    width = figure.width or max(_TEXT_WIDTH, 200 * len(figure.headings))
    scene = Scene(replace(figure, width=width), margin=0, spell=_typesettable)
    return _TEMPLATE % {
        "paper_width": width * _POINTS + 25,
        "paper_height": min(scene.height * _POINTS + 40, 1500),
        "strips": "\n".join(_strips(scene)),
    }


def _strips(scene: Scene) -> Iterator[str]:
    """One picture for each line of the heatmap, so that a long figure can break across pages."""
    edges = [0, *scene.breaks, scene.height]
    strips: list[list[str]] = [[] for _ in edges[1:]]
    for shape in scene.shapes:
        at = min(bisect_right(edges, shape.y + 0.01), len(strips)) - 1
        if isinstance(shape, Text):
            strips[at].append(_text(shape, edges[at + 1]))
            continue
        while (
            shape.colour != PAPER and at < len(strips) and edges[at] < shape.y + shape.height - 0.01
        ):
            strips[at].append(_box(shape, edges[at], edges[at + 1]))
            at += 1
    for (top, bottom), commands in zip(pairwise(edges), strips, strict=True):
        yield rf"\noindent\begin{{picture}}({_pt(scene.width)},{_pt(bottom - top)})"
        yield from commands
        yield r"\end{picture}\par"


def _pt(pixels: float) -> str:
    return f"{pixels * _POINTS:.2f}"


def _box(box: Box, top: float, bottom: float) -> str:
    upper, lower = max(box.y, top), min(box.y + box.height, bottom)
    size = f"{{{_pt(box.width)}}}{{{_pt(lower - upper + 0.2)}}}"  # overlap hides viewers' seams
    return rf"\hanbox({_pt(box.x)},{_pt(bottom - lower)}){size}{{{hexadecimal(box.colour)}}}"


def _text(text: Text, bottom: float) -> str:
    series, colour = "bx" if text.bold else "m", hexadecimal(text.colour)
    font = rf"\hanfont{{{_pt(text.size)}}}{{{series}}}{{{colour}}}"
    pieces = []
    for x, piece in text.pieces:
        content = _escape(piece.rstrip())
        if text.boxed:  # TeX's font is a little narrower than the box was measured for
            width = width_of(_typesettable(piece.rstrip()), text.size)
            content = rf"\makebox[{_pt(width)}pt]{{{content}}}"
        pieces.append(rf"\hantext({_pt(x)},{_pt(bottom - text.y)}){{{content}}}%")
    return "\n".join([font + "%", *pieces])


def _typesettable(text: str) -> str:
    """A character that pdflatex lacks is marked by its code point: [U+1F44D]."""
    return "".join(
        each if each.isascii() or each in _TYPESETTABLE else f"[U+{ord(each):04X}]"
        for each in unicodedata.normalize("NFC", text)
        if unicodedata.category(each) != "Cf"
    )


def _escape(text: str) -> str:
    return "".join(_ESCAPES.get(each, each) for each in _typesettable(text))
