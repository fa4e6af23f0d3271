"""Which lines are the page's, going by where they stand, and the page's words on other lines."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from han.text.edited import Edit
from han.text.pasted.lexicon import listed, phrase
from han.text.pasted.lines import LONGEST, MARKS, READ, Kind, Line, shape_of
from han.text.pasted.quick import may_hold_page
from han.text.pasted.wraps import dangles, wraps

# A page needs four points, since a reviewer might type any one of these lines but a stamp.
_POINTS = {Kind.STAMP: 4, Kind.BUTTON: 3, Kind.COUNT: 2, Kind.DATE: 2, Kind.VOTE: 1}
_BELOW = (Kind.BUTTON, Kind.VOTE, Kind.COUNT)
_POINTS_ABOVE = _POINTS | {Kind.DATE: 3, Kind.SCORE: 2, Kind.PERSON: 2, Kind.NAME: 1}
_BYLINE = re.compile("^p?[NG]+D|D[NG]+$|[SCb].*D|D.*[SCb]")  # a date with a name or the like
_WORDED = re.compile("[^9]*[NOoV][^9]*|.*[oO].*o.*|a+|[Oa]+:.*|[Oo]o?9o+")
_TYPED_SCORE = re.compile(r"\d\d?(?:\.5)?(?:/10|/5| stars?)")
_SAYS = re.compile("[s.]|^(?!.*p.*p).*[vV]")  # a sentence, or a verdict with few page words
# Shapes of the page's words at the start of a line of prose, at its end, and anywhere in it.
_HEAD = re.compile(r"(?:[NGOVp]{0,3}(?=[PSDC]+[TP]|[TP][TPDC])|(?=[TP]))[TPSDC]+")
_TAIL = re.compile(r"(?:(?<=\.)|(?=Ty*[Tb]))[yb9DC]*T[TDC9yb.]*$")
_WITHIN = re.compile(r"T(?:p:[NGOp9]{1,3})*T")
_LAST_DATE = r"(?:[,·•|–-] ?| (?=\d+/))(?:{date} ?){1,2}$"


def is_page(lines: list[Line]) -> bool:
    read = [at for at, line in enumerate(lines) if line.kind in READ]
    if len(read) == len(lines):
        return False
    last = max(read, default=-1)
    points: dict[object, int] = {}
    for at, line in enumerate(lines):
        worth = (_POINTS_ABOVE if at < last else _POINTS).get(line.kind, 0)
        if line.kind is Kind.SCORE and "P" in line.shape:
            worth = 4 if at < last else 2
        elif worth and line.kind in MARKS and phrase("{stars}").search(line.text):
            worth = max(worth, 3)
        closes = line.kind is Kind.BUTTON and at == len(lines) - 1 and not lines[at - 1].is_item
        if closes or (line.kind in MARKS and _BYLINE.search(line.shape)):
            worth = 4
        key = line.text if line.kind in (Kind.BUTTON, Kind.COUNT) else line.kind
        points[key] = max(points.get(key, 0), worth)
    votes = [line.text.lower() for line in lines[last + 1 :][-8:] if line.kind is Kind.VOTE]
    row = phrase("{stamp}").search(" ".join(votes)) or len(set(votes) - listed("adjective")) > 2
    return sum(points.values()) >= 4 or bool(row)


def mend_wraps(lines: list[Line], text: str) -> None:
    """A line that is part of a wrapped sentence is prose, though it reads "two weeks ago"."""
    joined = {wrap.end for wrap in wraps(text)}
    for before, line, after in zip(lines, lines[1:], [*lines[2:], None], strict=False):
        if before.kind is not Kind.PROSE or before.text[-1] in ".!?" or line.text == "more":
            continue
        lower = line.text[0].islower() and line.kind is not Kind.PERSON
        goes_on = after and after.start in joined and after.text[0].islower()
        ends = line.text[-1] in ".!," and line.kind not in (Kind.STAMP, Kind.PERSON)
        hangs = dangles(before.text) and line.kind not in _BELOW
        plain = lower and line.kind in (Kind.NAME, Kind.LABEL) and not before.is_item
        if plain or (line.start in joined and (goes_on or lower or ends or hangs)):
            line.kind = Kind.PROSE
    for after, line in pairwise(reversed(lines)):
        full = after.start in joined and after.text[0].islower()
        full = full and len(after.text) <= len(line.text) + 20
        labelled = line.kind in {*MARKS, Kind.FIELD}
        if after.kind is Kind.PROSE and (dangles(line.text) or (full and not labelled)):
            line.kind = Kind.PROSE


def skip_page(lines: list[Line]) -> None:
    """Skip each run of lines with a page's mark in it, but for those that could be the review's."""
    _keep_sections(lines)
    _drop_footer(lines)
    for pair in pairwise(lines):  # "Food", then "4" or "Service"
        if re.fullmatch("a+ (a+|9)", " ".join(line.shape for line in pair)):
            for line in pair:
                line.kind = Kind.FIELD if line.kind is Kind.LABEL else line.kind
    for kinds in ({Kind.LABEL, Kind.NAME}, {Kind.VOTE}):  # "Yum" may be all that was written
        if not any(line.kind in READ for line in lines):
            marked = next((at for at, line in enumerate(lines) if line.kind in MARKS), 0)
            for line in [line for line in lines[marked:] if line.kind in kinds][:1]:
                line.kind = Kind.PROSE
    for is_read, group in groupby(range(len(lines)), lambda at: lines[at].kind in READ):
        if not is_read:
            run = list(group)
            above, below = lines[max(0, run[0] - 2) : run[0]], lines[run[-1] + 1 : run[-1] + 2]
            for line in _page_lines([lines[at] for at in run], above, below):
                line.skipped = line.skipped or "page"


def _keep_sections(lines: list[Line]) -> None:
    """Under "Pros", a lone "Location" or "Helpful" is the reviewer's."""
    under = first = False
    for line in lines:
        under = under and line.kind not in MARKS and not line.skipped
        if under and line.kind not in READ and (first or line.kind in (Kind.LABEL, Kind.NAME)):
            line.kind = Kind.PROSE
        first = line.kind is Kind.SECTION
        under = under or first


def _drop_footer(lines: list[Line]) -> None:
    """Below the last buttons, a line that is no sentence and gives no verdict is the page's."""
    said = [at for at, line in enumerate(lines) if line.kind in READ and _SAYS.search(line.shape)]
    below = False
    for line in lines[said[-1] :] if said else ():
        if below and line.kind is Kind.PROSE and line.text.isascii() and len(line.shape) < 12:
            line.kind = Kind.FIELD
        below = below or line.kind is Kind.BUTTON or (line.is_footer and "?" in line.text)


def _page_lines(run: list[Line], above: list[Line], below: list[Line]) -> list[Line]:
    """A run of doubtful lines and marks, less those that stand where the reviewer's words do."""
    if above and below and not any(line.kind in MARKS for line in run):
        return []
    kept = [*_ending(run, above, below), *_titles(run, above, below)]
    for before, line, after in zip(run, run[1:], run[2:], strict=False):  # a text of few words
        between = before.kind in MARKS and not before.is_footer and after.is_footer
        if between and _is_worded(line) and "o" in line.shape:
            kept.append(line)
    starts = {line.start for line in kept}
    return [line for line in run if line.start not in starts]


def _ending(run: list[Line], above: list[Line], below: list[Line]) -> Iterator[Line]:
    """The first lines of a run, where they go on from the review."""
    in_list = len(above) == 2 and all(line.is_item and line.kind in READ for line in above)
    buttons = len(run) == 2 and run[1].kind is Kind.BUTTON  # "Helpful", "Report"
    for line in run if above else ():
        role = below and line.text.istitle()  # under a title, "Senior Engineer"
        last_word = not below and (_TYPED_SCORE.fullmatch(line.text) or _is_cry(line))
        listing = in_list and not buttons and _is_praise(line)
        if role or not (_is_worded(line) or last_word or listing):
            return
        yield line


def _is_cry(line: Line) -> bool:
    """One word, in no name's case: "YUMMM", "xoxo"."""
    return line.kind is Kind.NAME and line.text.isalpha() and not line.text.istitle()


def _titles(run: list[Line], above: list[Line], below: list[Line]) -> Iterator[Line]:
    """A title stands first, under the score or the date, or right above the text."""
    people = [line for line in run if line.kind is not Kind.LABEL and "," not in line.text[:15]]
    named_twice = sum(line.shape[:1] in ("N", "G") for line in people) > 1
    for at, line in enumerate(run if below else ()):
        beside, under = at == len(run) - 1, run[at - 1].kind if at else None
        placed = beside or under is Kind.SCORE or (under is Kind.DATE and "o" in line.shape)
        worded = _is_worded(line) and ":" not in line.shape
        name = line.kind is Kind.NAME and "," not in line.text and named_twice
        item = beside and line.shape == "o" and below[0].is_item
        praise = _is_praise(line) and (beside or not above)
        if (placed and (worded or name)) or item or praise:
            yield line


def _is_worded(line: Line) -> bool:
    """Whether it is a label that a reviewer might write: "Weekend in Paris", "Food"."""
    return line.kind is Kind.LABEL and bool(_WORDED.fullmatch(line.shape))


def _is_praise(line: Line) -> bool:
    return line.text.lower() in listed("adjective") | {"love this", "not helpful"}


def within(line: Line, on_page: bool) -> Iterator[Edit]:
    """The page's words on a line of the review: a score before a title, "Read more" after it."""
    text, tail = line.text, max(0, len(line.text) - LONGEST)
    if not (on_page or may_hold_page(text) or "Verified" in text):
        return
    if more := phrase("{cut_short}").search(text, max(0, len(text) - 30)):
        yield Edit(line.start + more.start(), line.end, "", "page")
    if on_page and (stars := phrase(r"{stars} ?(?-i:(?![a-z]))").match(text)):
        yield Edit(line.start, line.start + stars.end(), "", "page")
    if on_page and (date := phrase(_LAST_DATE).search(text, tail)):
        yield Edit(line.start + date.start(), line.end, "", "page")
    for start, find in ((0, _HEAD.match), (0, _WITHIN.search), (tail, _TAIL.search)):
        shape, spans = shape_of(text[start : start + LONGEST])
        if (found := find(shape)) and found[0]:
            left, right = start + spans[found.start()][0], start + spans[found.end() - 1][1]
            left = 0 if found.start() == start == 0 else left
            right = len(text) - len(text[right:].lstrip(" |·:-–"))
            runs_on = text[right : right + 1].islower() or text[left].islower()
            if on_page or len(found[0]) > 1 or not runs_on:
                yield Edit(line.start + left, line.start + right, "\n", "page")
