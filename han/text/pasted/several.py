"""The score that a page printed, and where each of its reviews starts."""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from han.text.pasted.lexicon import listed, phrase
from han.text.pasted.lines import LONGEST, MARKS, Kind, Line, shape_of

_BARE_SCORE = r"([1-5]\.0|[6-9]\.\d|10\.0)(?:$| ?{stars})|{stars} ?([1-5]\.[05])\b"


class Score(NamedTuple):
    value: float
    out_of: int


def printed_score(lines: list[Line]) -> Score | None:
    """The nearest score above the review's text is its own. Others are the whole product's."""
    body = max((line for line in lines if not line.skipped), key=lambda line: len(line.text)).start
    aspects = {line.start for above, line in pairwise(lines) if _is_aspect(above)}
    lines = [line for line in lines if line.start not in aspects]
    nearest = sorted(lines, key=lambda line: (line.start > body, abs(line.start - body)))
    found = [(score, line.text) for line in nearest[:40] if (score := _score(line))]
    match found:
        # Many sites draw five stars whatever the score, and colour some, so a "4.0" comes first.
        case [((5, 5), drawn), (score, printed), *_] if "5" not in drawn and len(printed) == 3:
            return score
    return found[0][0] if found else None


def _is_aspect(line: Line) -> bool:
    return bool(re.fullmatch("a[ay]*:?", line.shape)) and "overall" not in line.text.lower()


def _score(line: Line) -> Score | None:
    bare = phrase(_BARE_SCORE).match(line.text)
    if line.skipped == "page" and bare:
        value = float(bare[1] or bare[2])
        return Score(value, 10 if value > 5 else 5)
    shape, spans = shape_of(line.text[:LONGEST])
    own = line.kind in MARKS or line.text.lower().startswith("overall")
    fits = "a?[^a]*?([PS])" if line.skipped and own else "[NGOVp]{0,3}(P)|(S)[A-Z]"
    if line.skipped == "reply" or not (found := re.match(fits, shape)):
        return None
    text = line.text[slice(*spans[found.end(found.lastindex or 0) - 1])]
    if numbers := [float(n.replace(",", ".")) for n in re.findall(r"\d+(?:[.,]\d+)?", text)]:
        out_of = numbers[1] if numbers[1:] else 10 if "cored" in text or numbers[0] > 5 else 5
        return Score(numbers[0], int(out_of)) if numbers[0] <= out_of else None
    full, empty = (len(re.findall(each, text)) for each in ("[★⭐🌟✭✮⚫●]", "[☆✩○]"))
    return Score(full + ("½" in text) / 2, 10 if full + empty > 5 else 5) if full else None


def review_starts(lines: list[Line]) -> list[int]:
    """Each review's first line. A page prints the same lines above, or below, every review."""
    places = defaultdict(list)
    for at, line in enumerate(lines):
        if landmark := _landmark(line):
            places[landmark].append(at)
    read = [at for at, line in enumerate(lines) if not line.skipped]
    commonest = sorted(places.values(), key=len, reverse=True)[:8]
    return max((_starts(lines, each, read) for each in commonest), key=len, default=[0])


def _landmark(line: Line) -> str:
    """What is left of a page's line without its names and numbers."""
    scored = line.skipped == "page" and line.kind in MARKS and "S" in line.shape
    if scored or "P" in line.shape[:4]:
        score = _score(line)
        return "" if not score or score.value % 0.5 else "score " + re.sub("[^PS]", "", line.shape)
    if line.skipped != "page" or line.kind not in {*MARKS, Kind.VOTE, Kind.PERSON}:
        return ""
    words = re.findall("[a-z]+", phrase("{date}").sub("", line.text).lower())
    own = listed("page", "button", "vote")
    return " ".join([line.kind.name, *(word.rstrip("s") for word in words if word in own)][:3])


def _starts(lines: list[Line], places: list[int], read: list[int]) -> list[int]:
    """Where reviews start, if a line at `places` stands once in each, in the same position."""
    below = places[-1] > read[-1]
    if below and places[0] < read[0]:
        return [0]
    titled = not below and read[0] < places[0]
    starts = [0]
    for before, place in pairwise(places):
        between = read[bisect_left(read, before) : bisect_left(read, place)]
        if below and between and (lines[place].is_footer or not lines[read[0]].is_item):
            starts.append(min(between[0], before + len(lines) - places[-1]))
        elif not below and len(between) > titled and lines[between[0]].kind is not Kind.NAME:
            footers = [at for at in range(before, place) if lines[at].is_footer]
            starts.append(max(place - places[0], 1 + max([between[-1 - titled], *footers])))
    return starts
