"""Which lines are the page's, going by where they stand; its score; and how many reviews it has."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from han.text.edited import Edit
from han.text.pasted.lexicon import listed, phrase
from han.text.pasted.lines import LONGEST, MARKS, READ, STARS, Kind, Line, kind_of, words_of
from han.text.pasted.wraps import dangles

# A page needs four points. A reviewer might type any one of these lines but a stamp.
_POINTS = {Kind.STAMP: 4, Kind.BUTTON: 3, Kind.COUNT: 2, Kind.DATE: 2, Kind.VOTE: 1}
_POINTS_ABOVE = _POINTS | {Kind.DATE: 3, Kind.SCORE: 2, Kind.PERSON: 2, Kind.NAME: 1}
_CUT_SHORT = r"(?:(?:\.\.\.|…) ?(?:{more}|more)|(?<=[.!?]) ?(?:{more}|(?-i:More))|(?-i:(?<=[^A-Z\s]) ?(?=READ)|(?<=\S)(?=[RS][a-z]))(?:{more}))\W{0,3}$"


def is_page(lines: list[Line]) -> bool:
    last = max((at for at, line in enumerate(lines) if line.kind in READ), default=-1)
    above = lines[: max(last, 0)]
    first = next(
        (at for at, line in enumerate(above) if line.kind in READ and not line.is_item), last
    )
    points: dict[object, int] = {}
    for at, line in enumerate(lines):
        key = line.text if line.kind in (Kind.BUTTON, Kind.COUNT) else line.kind
        worth = (_POINTS_ABOVE if at < first or at == 1 < last else _POINTS).get(line.kind, 0)
        if line.kind is Kind.SCORE and phrase("{printed_score}").search(line.text):
            worth = 4 if at < last else 2
        elif line.kind is Kind.SCORE and worth and phrase(STARS).search(line.text):
            worth = 3
        elif line.kind is Kind.DATE and worth == 3 and re.search("[·•|]|[Bb]y |ago$", line.text):
            worth = 4
        points[key] = max(points.get(key, 0), worth)
    votes = " ".join(line.text for line in lines[last + 1 :][-8:] if line.kind is Kind.VOTE)
    buttons = (
        phrase("{stamp}|yes no").search(votes)
        or len(set(votes.lower().split()) - listed("adjective")) > 2
    )
    return sum(points.values()) >= 4 or bool(buttons)


def mend_wraps(lines: list[Line]) -> None:
    """A line that goes on from a sentence is prose, though it reads "two weeks ago"."""
    for before, line in pairwise(lines):
        if before.kind is Kind.PROSE and line.kind not in READ and line.start - before.end <= 2:
            open_ended = before.text[-1].isalpha() and line.text[0].islower()
            if dangles(before.text) or (open_ended and line.text[-1] in ".!,"):
                line.kind = Kind.PROSE
    for line, after in reversed(list(pairwise(lines))):
        if after.kind is Kind.PROSE and after.text[0].islower() and dangles(line.text):
            line.kind = Kind.PROSE


def skip_page(lines: list[Line]) -> None:
    """Skip each run of lines with a page's mark in it, but for those that could be the review's."""
    _keep_sections(lines)
    for kind in (Kind.LABEL, Kind.NAME, Kind.VOTE):  # "Yum" may be all that the reviewer wrote
        if not any(line.kind in READ for line in lines):
            marked = next((at for at, line in enumerate(lines) if line.kind in MARKS), 0)
            for line in [line for line in lines[marked:] if line.kind is kind][:1]:
                line.kind = Kind.PROSE
    for is_read, group in groupby(enumerate(lines), lambda each: each[1].kind in READ):
        if not is_read:
            places = [at for at, _ in group]
            for at in _page_lines(lines, places[0], places[-1] + 1):
                lines[at].skipped = lines[at].skipped or "page"


def _keep_sections(lines: list[Line]) -> None:
    """Under "Pros", a lone "Location" or "Helpful" is the reviewer's."""
    under = first = False
    for line in lines:
        under = under and line.kind not in MARKS and not line.skipped
        if under and line.kind not in READ and (first or line.kind in (Kind.LABEL, Kind.NAME)):
            line.kind = Kind.PROSE
        first = line.kind is Kind.SECTION and bool(phrase(r"\W*{section}\W*").fullmatch(line.text))
        under = under or first


def _page_lines(lines: list[Line], start: int, end: int) -> Iterator[int]:
    marks = [at for at in range(start, end) if lines[at].kind in MARKS]
    top, bottom = start == 0, end == len(lines)
    if not (marks or top or bottom):
        return
    first, last = (marks[0], marks[-1]) if marks else (start, start) if top else (end, end)
    if bottom:
        last = end - 1
    if top:
        first = 0
    if top and not marks:
        last = -1
    in_list = start > 1 and all(
        line.is_item and line.kind in READ for line in lines[start - 2 : start]
    )
    while first > start and _ends_page(lines[first - 1], in_list and first - 1 == start):
        first -= 1
    named = any(line.kind in (Kind.NAME, Kind.PERSON) for line in lines[first : last + 1])
    while last + 1 < end and _opens_page(lines[last + 1], named, end - last - 2):
        last, named = last + 1, named or lines[last + 1].kind in (Kind.NAME, Kind.PERSON)
    for at in range(first, last + 1):
        if not (_may_be_title(lines, at) and not bottom):
            yield at


def _ends_page(line: Line, in_list: bool) -> bool:
    """Whether a doubtful line between the review and the page's next mark is the page's."""
    return not in_list or line.kind is Kind.PERSON or (line.kind is Kind.FIELD and ":" in line.text)


def _opens_page(line: Line, named: bool, further: int) -> bool:
    """Whether a doubtful line between the page's last mark and the review is the page's."""
    if line.kind is Kind.VOTE:
        return line.text.lower() not in listed("adjective") | {"love this", "not helpful"}
    if line.kind is Kind.NAME:
        return not named or bool(further)
    return line.kind is not Kind.LABEL or bool(further) or not _says_more(line)


def _says_more(line: Line) -> bool:
    return not {word.lower() for word in words_of(line.text) if not word[0].isdigit()} <= listed(
        "page", "glue", "aspect"
    )


def _may_be_title(lines: list[Line], at: int) -> bool:
    """A title stands right under the score: "Weekend in Paris"."""
    under_score = at > 0 and lines[at - 1].kind is Kind.SCORE
    return (
        under_score
        and lines[at].kind is Kind.LABEL
        and _says_more(lines[at])
        and ":" not in lines[at].text
    )


def line_ends(line: Line, on_page: bool) -> Iterator[Edit]:
    """The page's words on a line of the review: a score before a title, "Read more" after it."""
    head = rf"(?:{{score}}|{STARS}) ?" if on_page else r"{printed_score} ?(?=(?-i:[A-Z][a-z ]))"
    if (found := phrase(head).match(line.text)) and (not on_page or _is_printed(found[0], line)):
        yield Edit(line.start, line.start + found.end(), "", "page")
    tail = line.text[-LONGEST:]
    for stop in re.finditer(r"[.!?] ?(?=[\dA-Z])", tail):
        if (
            kind_of(tail[stop.end() :]) is Kind.STAMP
            and phrase(r"{helpful}\b").search(tail, stop.end())
            and len(tail) - stop.end() > 9
        ):
            yield Edit(line.end - len(tail) + stop.end(), line.end, "", "page")
    if more := phrase(_CUT_SHORT).search(tail, max(0, len(tail) - 40)):
        yield Edit(line.end - len(tail) + more.start(), line.end, "", "page")


def _is_printed(score: str, line: Line) -> bool:
    shaped = phrase(rf"{{printed_score}}|{STARS}").match(score)
    return bool(shaped) and not line.text[len(score) :][:1].islower()


def printed_score(text: str) -> tuple[float, int] | None:
    """The score in a line of the page, and what it is out of."""
    text = phrase("{date}").sub("", text)
    if found := phrase(r"(?<![\w./$]){score}").search(text):
        given, *most = (
            float(n.replace(",", ".")) for n in re.findall(r"\d+(?:[.,]\d+)?", found[0])
        )
        out_of = int(most[0]) if most else 10 if "cored" in found[0] or given > 5 else 5
        return (given, out_of) if given <= out_of else None
    if found := phrase(STARS).search(text):
        full, empty = (len(re.findall(f"[{each}]", found[0])) for each in ("★⭐🌟✭✮⚫●", "☆✩○"))
        return (full, 10 if full + empty > 5 else 5) if full else None
    return (float(text), 5) if re.fullmatch(r"[1-5]\.0", text) else None


def review_starts(lines: list[Line]) -> list[int]:
    """Each review's first line. A page prints the same lines above, or below, every review."""
    shapes = [_shape(line) for line in lines]
    read = [at for at, line in enumerate(lines) if not line.skipped]
    best: list[int] = [0]
    for shape, count in Counter(filter(None, shapes)).most_common(12):
        places = [at for at, each in enumerate(shapes) if each == shape]
        if count > len(best) and len(starts := _starts(lines, places, read)) > len(best):
            best = starts
    return best


def _shape(line: Line) -> str:
    if line.skipped != "page" and not phrase("{printed_score}").match(line.text):
        return ""
    if line.kind is Kind.SCORE or line.kind in READ:
        return "score"
    own = [word for word in words_of(line.text.lower()) if word in listed("page", "button", "vote")]
    own = [word for word in own if not phrase("(?:day|week|month|year)s?|ago").fullmatch(word)]
    return f"{line.kind.name} {own[:1]}" if line.kind in MARKS or line.kind is Kind.VOTE else ""


def _is_footer(line: Line) -> bool:
    said = line.kind in (Kind.STAMP, Kind.VOTE) and phrase(
        r"{helpful}|{more}|thanks|love this|oh no|cool|^(?:yes|no|like)\b|subjective"
    ).search(line.text)
    return line.skipped == "reply" or line.kind is Kind.BUTTON or bool(said)


def _starts(lines: list[Line], places: list[int], read: list[int]) -> list[int]:
    """Where reviews start, if the lines at `places` stand once in each."""
    below = places[-1] > read[-1]
    if below and not _is_footer(lines[places[-1]]) and len(places) < 3 and lines[read[0]].is_item:
        return [0]  # a title, a date, the text and another date
    titled = not below and 0 < places[0] - read[0] <= 3
    starts = [0]
    for before, place in pairwise(places):
        between = [at for at in range(before, place) if not lines[at].skipped]
        if len(between) > titled:
            start = between[0] if below else between[-1] if titled else place
            while (
                lines[start - 1].skipped and not _is_footer(lines[start - 1]) and start - 1 > before
            ):
                start -= 1
            starts.append(start)
    return starts
