"""Which lines are the page's, going by where they stand, and the page's words on other lines."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from han.text.edited import Edit
from han.text.pasted.lexicon import listed, phrase
from han.text.pasted.lines import LONGEST, MARKS, READ, Kind, Line, may_hold_page, shape_of
from han.text.pasted.wraps import dangles

# A page needs four points, since a reviewer might type any one of these lines but a stamp.
_POINTS = {Kind.STAMP: 4, Kind.BUTTON: 3, Kind.COUNT: 2, Kind.DATE: 2, Kind.VOTE: 1}
_POINTS_ABOVE = _POINTS | {Kind.DATE: 3, Kind.SCORE: 2, Kind.PERSON: 2, Kind.NAME: 1}
_NAMES = (Kind.PERSON, Kind.NAME)
# Shapes of the page's words at the start of a line of prose, at its end, and anywhere in it.
_HEAD = re.compile(r"(?:[NGOVp]{0,3}(?=[PSDC]+[TP]|[TP][TPDC])|(?=[TP]))[TPSDC]+")
_TAIL = re.compile(r"(?:(?<=\.)|(?=Ty*[Tb]))[yb9DC]*T[TDC9yb.]*$")
_WITHIN = re.compile(r"T(?:p:[NGOp9]{1,3})*T")


def is_page(lines: list[Line]) -> bool:
    read = [at for at, line in enumerate(lines) if line.kind in READ]
    if len(read) == len(lines):
        return False
    last = max(read, default=-1)
    body = next((at for at in read if at and not lines[at].is_item), last)
    points: dict[object, int] = {}
    for at, line in enumerate(lines):
        worth = (_POINTS_ABOVE if at < body else _POINTS).get(line.kind, 0)
        if line.kind is Kind.SCORE and "P" in line.shape:
            worth = 4 if at < last else 2
        elif worth and line.kind in MARKS and phrase("{stars}").search(line.text):
            worth = max(worth, 3)
        if at < body and line.kind in MARKS and re.search("[NGSC].*D|D.*[NGSC]", line.shape):
            worth = 4
        key = line.text if line.kind in (Kind.BUTTON, Kind.COUNT) else line.kind
        points[key] = max(points.get(key, 0), worth)
    votes = [line.text.lower() for line in lines[last + 1 :][-8:] if line.kind is Kind.VOTE]
    row = phrase("{stamp}").search(" ".join(votes)) or len(set(votes) - listed("adjective")) > 2
    return sum(points.values()) >= 4 or bool(row)


def mend_wraps(lines: list[Line]) -> None:
    """A line that is part of a wrapped sentence is prose, though it reads "two weeks ago"."""
    for before, line in pairwise(lines):
        if before.kind is Kind.PROSE and line.kind not in READ and line.start - before.end <= 2:
            open_ended = before.text[-1] not in ".!?…" and line.text[0].islower()
            hangs = dangles(before.text) and (
                open_ended or line.kind is Kind.NAME or line.text[-1] in ".!,"
            )
            if line.kind is not Kind.STAMP and (hangs or (open_ended and line.text[-1] in ".!,")):
                line.kind = Kind.PROSE
    for after, line in pairwise(reversed(lines)):
        if after.kind is Kind.PROSE and after.text[0].islower() and dangles(line.text):
            line.kind = Kind.PROSE


def skip_page(lines: list[Line]) -> None:
    """Skip each run of lines with a page's mark in it, but for those that could be the review's."""
    _keep_sections(lines)
    for kinds in ({Kind.LABEL, Kind.NAME}, {Kind.VOTE}):  # "Yum" may be all that was written
        if not any(line.kind in READ for line in lines):
            marked = next((at for at, line in enumerate(lines) if line.kind in MARKS), 0)
            for line in [line for line in lines[marked:] if line.kind in kinds][:1]:
                line.kind = Kind.PROSE
    for is_read, group in groupby(range(len(lines)), lambda at: lines[at].kind in READ):
        if not is_read:
            run = list(group)
            for at in _page_lines(lines, run[0], run[-1] + 1):
                lines[at].skipped = lines[at].skipped or "page"


def _keep_sections(lines: list[Line]) -> None:
    """Under "Pros", a lone "Location" or "Helpful" is the reviewer's."""
    under = first = False
    for line in lines:
        under = under and line.kind not in MARKS and not line.skipped
        if under and line.kind not in READ and (first or line.kind in (Kind.LABEL, Kind.NAME)):
            line.kind = Kind.PROSE
        first = line.kind is Kind.SECTION
        under = under or first


def _page_lines(lines: list[Line], start: int, end: int) -> Iterator[int]:
    """Those from the run's first mark to its last, and outwards as far as is safe."""
    marks = [at for at in range(start, end) if lines[at].kind in MARKS]
    top, bottom = start == 0, end == len(lines)
    if not (marks or top or bottom):
        return
    first = marks[0] if marks else start if top else end
    last = end - 1 if bottom else marks[-1] if marks else start - 1
    above = lines[max(0, start - 2) : start]
    in_list = len(above) == 2 and all(line.is_item and line.kind in READ for line in above)
    ends_list = in_list and lines[start].text.lower() in listed("adjective", "aspect", "page")
    repeated = ends_list and first - start < 2 and first < end and lines[first].kind is Kind.BUTTON
    worded = not top and _is_worded(lines[start]) and (bottom or not lines[start].text.istitle())
    first = start + (bool(worded or (ends_list and not repeated)) and first > start)
    while last + 1 < end and _stands_above(lines, first, last + 1, end):
        last += 1
    yield from (at for at in range(first, last + 1) if bottom or not _may_be_title(lines, at, top))


def _stands_above(lines: list[Line], first: int, at: int, end: int) -> bool:
    """Whether a doubtful line between the page's last mark and the review is the page's."""
    line = lines[at]
    if line.kind is Kind.VOTE:
        return not _is_praise(line)
    if at + 1 < end:
        return True
    if line.shape == "o":
        return end < len(lines) and not lines[end].is_item
    if line.kind is Kind.NAME:  # a second name is a title
        return "," in line.text or not any(each.kind in _NAMES for each in lines[first:at])
    return not _is_worded(line)


def _is_worded(line: Line) -> bool:
    """Whether it is a label that a reviewer might write: "Weekend in Paris", "Food"."""
    return line.kind is Kind.LABEL and bool(re.fullmatch("[^:9]*[NOo][^:9]*|a+", line.shape))


def _is_praise(line: Line) -> bool:
    return line.text.lower() in listed("adjective") | {"love this", "not helpful"}


def _may_be_title(lines: list[Line], at: int, top: bool) -> bool:
    under_score = at > 0 and lines[at - 1].kind is Kind.SCORE
    worded = _is_worded(lines[at]) and set(lines[at].shape) != {"a"}
    return (under_score and worded) or (top and _is_praise(lines[at]))


def within(line: Line, on_page: bool) -> Iterator[Edit]:
    """The page's words on a line of the review: a score before a title, "Read more" after it."""
    text, tail = line.text, max(0, len(line.text) - LONGEST)
    if more := phrase("{cut_short}").search(text, max(0, len(text) - 30)):
        yield Edit(line.start + more.start(), line.end, "", "page")
    if on_page and (stars := phrase(r"{stars} ?(?-i:(?![a-z]))").match(text)):
        yield Edit(line.start, line.start + stars.end(), "", "page")
    if on_page or may_hold_page(text):
        for start, find in ((0, _HEAD.match), (0, _WITHIN.search), (tail, _TAIL.search)):
            shape, spans = shape_of(text[start : start + LONGEST])
            if (found := find(shape)) and found[0]:
                left, right = start + spans[found.start()][0], start + spans[found.end() - 1][1]
                runs_on = text[right:].lstrip(" |·:-–")[:1].islower() or text[left].islower()
                if on_page or len(found[0]) > 1 or not runs_on:
                    yield Edit(line.start + left, line.start + right, "\n", "page")
