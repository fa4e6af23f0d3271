"""What one line is, going by its shape: a date, a score, a name, a button, or prose."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from han.text.pasted.lexicon import is_ordinary, is_verdict, listed, phrase

LONGEST = 160  # characters; a longer line is prose
LINE = re.compile(r"\S[^\r\n\x85\u2028\u2029]*")
STARS = r"[★⭐🌟☆✩✭✮⚫●○]\ufe0f?(?: ?[★⭐🌟☆✩✭✮⚫●○]\ufe0f?){0,9}"
_WORD = re.compile(r"[^\W_]+(?:['._-][^\W_]+)*_*")
_GLUED = re.compile(r"(?<=[a-z)])(?=[A-Z][a-z]{2}|\d+ [A-Za-z])|(?<=\d)(?=[A-Z][a-z]{2})")
_HANDLE = re.compile(r"(?:@|u/)[\w.-]+|[A-Za-z][\w.-]*?(?:[\d_]|[a-z][A-Z])[\w.-]*")
_INITIAL = re.compile(r"(?:[Bb]y |[-–—] ?)?(?:[^\W\d_][\w'-]+ ){1,2}[A-HJ-Z]\.?")
_PLACE = re.compile(r"[A-Z][\w .'-]+, ?(?:[A-Z][\w .'-]+, ?)?[A-Z][\w .]+")
_FIELD = re.compile(r"([A-Za-z][\w /&'-]{1,30}):(?!\d\d)\s*\S")


class Kind(Enum):
    # These mark a page, and the doubtful lines around them are skipped with them.
    STAMP = auto()  # "3 people found this helpful"
    DATE = auto()
    SCORE = auto()
    COUNT = auto()  # "31 reviews"
    BUTTON = auto()  # "Share"
    # These are doubtful.
    VOTE = auto()  # "Helpful"
    PERSON = auto()  # "Dana K.", "dana_k", "Portland, OR"
    NAME = auto()  # "Dana"
    FIELD = auto()  # "Color: Blue", "Value 4.0", "12"
    LABEL = auto()  # "Deluxe Double Room"
    # These are the review's.
    SECTION = auto()  # "Pros"
    PROSE = auto()


MARKS = {Kind.STAMP, Kind.DATE, Kind.SCORE, Kind.COUNT, Kind.BUTTON}
READ = {Kind.SECTION, Kind.PROSE}
_PARTS = {
    Kind.STAMP: r"(?<!\w)(?:{stamp})(?![a-z])",
    Kind.DATE: r"(?<![\w.])(?:{date})(?!\w)",
    Kind.SCORE: rf"(?<![\w./$])(?:{{score}})(?!\w)|{STARS}",
    Kind.COUNT: r"\b{number} (?:\w+ )?{counted}\b|\b{counted}:? \(?{number}\)?$",
}


@dataclass
class Line:
    start: int
    text: str
    kind: Kind
    skipped: str = ""  # the reason

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_item(self) -> bool:
        """Whether it could be an item of a list, and not a sentence."""
        return len(self.text.split(None, 3)) <= 3 and self.text[-1] not in ".!?…"


def lines_of(text: str) -> list[Line]:
    """Blank lines are left out."""
    found = ((line.start(), line[0].rstrip()) for line in LINE.finditer(text))
    return [Line(start, line, kind_of(line)) for start, line in found]


def words_of(line: str) -> list[str]:
    return _WORD.findall(line.replace("’", "'"))


def kind_of(line: str) -> Kind:
    if phrase("{notice}").match(line):
        return Kind.STAMP
    return Kind.PROSE if len(line) > LONGEST else _kind(" ".join(line.replace("’", "'").split()))


@lru_cache(maxsize=4096)
def _kind(line: str) -> Kind:
    if phrase(r"\W*{section}(?: ?[:·?]|\W*$)").match(line):
        return Kind.SECTION if line.count(" ") < 3 or line.endswith("?") else Kind.PROSE
    if phrase(r"\W*{answer}\W*").fullmatch(line):
        return Kind.VOTE
    if phrase(r"(?:\W*(?:{aspect}|of|for|and|to)\b)+\W*(?:{score}|{value}|%s)\W*" % STARS).match(
        line
    ) and _is_ratings(line):
        return Kind.FIELD
    rest, marks = _GLUED.sub(" ", line), []
    for kind, pattern in _PARTS.items():
        rest, count = phrase(pattern).subn(" | ", rest)
        marks += [kind] * count
    words = [word for word in words_of(rest) if not word[0].isdigit()]
    if marks:
        return marks[0] if _go_with(marks, words, rest) else Kind.PROSE
    return _unmarked(line, words)


def _is_ratings(line: str) -> bool:
    words = {word.lower() for word in re.findall("[A-Za-z]+", line)}
    return words <= listed("aspect", "glue") | {"star", "stars"}


def _others(words: list[str]) -> list[str]:
    """Those that are not a page's own."""
    own = listed("page", "aspect", "glue", "button", "vote")
    return [word for word in words if word.lower() not in own]


def _go_with(marks: list[Kind], words: list[str], rest: str) -> bool:
    """Whether a page would print these words beside a stamp, a date, a score or a count."""
    others, stamped = _others(words), Kind.STAMP in marks
    if any(word.lower() in listed("sentence") and word not in ("No", "US") for word in others):
        return False
    if (
        not stamped
        and marks[0] is not Kind.COUNT
        and {"no", "like", *listed("adjective")} & {w.lower() for w in words}
    ):
        return Kind.DATE in marks and any(word.lower() in listed("button") for word in words)
    ordinary = [word for word in others if len(word) > 2 and is_ordinary(word.lower())]
    if marks == [Kind.SCORE]:  # "Plot 3/5" is the reviewer's, and so is a title after the stars
        return not ordinary and not (
            others and rest.lstrip()[0] == "|" and len(others) < len(words)
        )
    named = bool(re.search(r"\b[Bb]y |: ", rest)) or (stamped and rest.lstrip()[0] != "|")
    if any(is_verdict(word.lower()) and not (named and word[0].isupper()) for word in ordinary):
        return False
    return sum(word.islower() for word in others) <= 1 + stamped and len(ordinary) <= 2 + 2 * named


def _unmarked(line: str, words: list[str]) -> Kind:
    lower, others = {word.lower() for word in words}, _others(words)
    if not words:  # a price or a face on its own line may be the reviewer's
        return (
            Kind.FIELD
            if not re.search(r"[:;]-?[()]|<3|[!?\U0001f600-\U0001f64f]", line)
            and not line[0].isalpha()
            and not re.search(r"\d[a-z]{3}", line)
            else Kind.PROSE
        )
    if not others and line[-1] not in ".!":
        if (
            lower & listed("button")
            and lower <= listed("button", "vote", "page")
            and line[0] not in "-*•+"
            and (
                len(words) == 1
                or not lower & listed("adjective")
                or all(w[0].isupper() for w in words)
            )
        ):
            return Kind.BUTTON
        if lower <= listed("vote"):
            return Kind.VOTE
    if _HANDLE.fullmatch(line):
        return Kind.PERSON
    judges = any(is_verdict(word.lower()) for word in others) or bool(lower & listed("vote"))
    names = [word for word in others if not is_ordinary(word.lower())]
    if (
        _INITIAL.fullmatch(line)
        and line.lstrip("-–— by")[0].isupper()
        and (len(names) > 1 or not judges or line[-1] == ".")
    ):
        return (
            Kind.PERSON if not {w for w in lower if len(w) > 2} & listed("sentence") else Kind.PROSE
        )
    if _PLACE.fullmatch(line) and names and not judges and all(w[0].isupper() for w in others):
        return Kind.PERSON
    field = _FIELD.match(line)
    if (
        field
        and not _others(words_of(field[1]))
        and not set(field[1].lower().split()) <= listed("aspect") - listed("page")
    ):
        said = {word.lower() for word in _others(words_of(line[field.end(1) :]))}
        if len(said) <= 5 and not said & listed("sentence") and not any(map(_judges_a_field, said)):
            return Kind.FIELD
    if (
        judges
        or lower & listed("sentence") - {"us"}
        or len(words) > 8
        or line[-1] in "!?"
        or line[0] in "-*•+"
    ):
        return Kind.PROSE
    if line[-1] == "." and len(words[-1]) > 3:
        return Kind.PROSE
    if (
        names
        and len(words) <= 4
        and all(word[0].isupper() for word in others)
        and words[0] in others
    ):
        return Kind.NAME
    if len(words) == 1 and names and line.isascii():
        return Kind.NAME
    plain = [word for word in others if word not in names or not word[0].isupper()]
    titled = all(word[0].isupper() for word in plain)
    own = len(lower - listed("glue")) - len(plain)
    return Kind.LABEL if own >= max(1, 0 if titled else len(plain) + 1) else Kind.PROSE


def _judges_a_field(word: str) -> bool:
    return is_verdict(word) and word not in listed("variant")
