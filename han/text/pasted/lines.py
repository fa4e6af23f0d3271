"""What one line is, going by its shape: a date, a score, a name, a button, or prose.

A shape has a letter for each phrase, word or mark. "Dana K. · 3 May 2024" is "NND".

    T  a stamp, such as "3 people found this helpful"    D  a date    C  a count    9  a number
    P  a score as only sites word it    S  any other score
    p  a page's own word    a  an aspect, such as "Food"    b  a button    y  a vote, such as "Cool"
    N  a name    G  a given name that is a word too    V v  a verdict    O o  any other word
    s  a word that makes a sentence    .  a sentence's end    :  a colon
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from han.text.edited import SkipReason
from han.text.pasted.lexicon import is_ordinary, is_verdict, listed, phrase

LONGEST = 160  # characters; a longer line is prose
LINE = re.compile(r"\S[^\r\n\x85\u2028\u2029]*")
_TOKEN = (
    r"(?=\S)(?:(?:(?P<T>{stamp})|(?P<P>{printed_score})|(?P<D>{date})|(?P<S>{score})|(?P<C>{count}))"
    r"(?-i:(?![a-z]))|(?P<N>{handle})|(?P<number>\d+(?:[.,]\d+)*(?-i:[a-z]*))"
    r"|(?P<word>(?-i:[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*)(?:['-](?-i:[a-z]+))*)"
    r"|(?P<colon>:)(?![()])|(?P<stop>[!?]+|(?<=\w{3})\.+(?![\w)])|[:;]-?[()]|[😀-🙏]))"
)
_HANDLE = re.compile(
    r"(?:[Bb]y )?(?:(?:@|u/)\S+|[A-Za-z][\w.-]*?(?:[\d_]|[a-z][A-Z])\S*|[a-z]\*{3}\w \S+)"
)
_INITIAL = re.compile(r"(?:[Bb]y |[-–—] ?)?(?:[^\W\d_][\w'-]+ ){1,2}[A-Za-z]\.?")
_PAGE_SENTENCE = re.compile(
    r"help|useful|funny|like|oh no|review|recommend|verified|reserved|\d (?:out|of|star)|20\d\d|ago"
)
_LISTS = {"sentence": "s", "glue": "", "button": "b", "vote": "y", "aspect": "a", "page": "p"}


class Kind(Enum):
    # These mark a page, and the doubtful lines around them are skipped with them.
    STAMP = auto()
    SCORE = auto()
    DATE = auto()
    COUNT = auto()
    BUTTON = auto()
    # These are doubtful.
    VOTE = auto()  # "Helpful"
    PERSON = auto()  # "Dana K.", "dana_k"
    NAME = auto()  # "Dana", "Portland, OR"
    FIELD = auto()  # "Color: Blue", "Value 4.0", "12"
    LABEL = auto()  # "Deluxe Double Room"
    # These are the review's.
    SECTION = auto()  # "Pros"
    PROSE = auto()


MARKS = {Kind.STAMP, Kind.SCORE, Kind.DATE, Kind.COUNT, Kind.BUTTON}
READ = {Kind.SECTION, Kind.PROSE}
_MOST_LETTERS = 24
_OWN = "[TPSDC9pabyNG:]"
_SHAPES = [  # the first that fits the whole line holds
    (Kind.FIELD, r"(?:p?a[apy]*:?[9SP])+|[9:]*"),  # "Food 4 Service 5", "12"
    (Kind.FIELD, r"p[pa]+:[NGOVpa9]+|p:[NGOV]{2,}|ppp?[NG]+\."),  # "Trip type: Solo"
    (Kind.PROSE, r".*s.*|.*[Oov].*\.|y+[PS]|[PS]:?y+"),
    (Kind.STAMP, rf"(?=.*T)(?:(?:{_OWN}|[O.]|(?<=[:G])V)*+(?:(?<![ON])o)?){{3}}"),
    (Kind.SCORE, rf"(?=.*[PS])(?=.*[DC]){_OWN}*O?{_OWN}*|[NG9pa:]*[PS]+[9p.]*|[PS]N[NG]*"),
    (Kind.DATE, rf"(?=.*D)(?:{_OWN}|O|(?<=[:G])V)*+(?:(?<!O)o)?{_OWN}*"),
    (Kind.COUNT, rf"(?=.*C)o?(?:{_OWN}|O|(?<=G)V)*"),
    (Kind.BUTTON, r"[yp9]*b[byp9]*"),
    (Kind.VOTE, r"y[y9]*"),
    (Kind.NAME, r"[NG][NGOp]{0,3}|GV|[Op][Op]?N[NG]*|o"),
    (Kind.FIELD, r"(?:[paO]{0,2}p[paO]{0,2}:[paNGOo9]{1,6})+|a+:[p9]+"),  # "Color: Blue"
    (Kind.FIELD, r"(?:[VONap][ap]?9)+"),  # "Bedside manner 5.0"
    (Kind.LABEL, r"a[ay]*|VD|[paNO]{1,3}:[paNGOo9y]{1,6}"),
    (Kind.LABEL, r"(?=.*p|[^o]*N[^o]*$)(?!(?:.*o){3})[paNGOo9:]{1,10}"),  # it gives no verdict
]


@dataclass
class Line:
    start: int
    text: str
    kind: Kind
    skipped: SkipReason | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def shape(self) -> str:
        return shape_of(self.text[:LONGEST])[0]

    @property
    def is_footer(self) -> bool:
        """Whether it stands below a review, and not above the next."""
        said = self.kind not in READ and phrase("{footer}").search(self.text)
        return self.skipped == "reply" or self.kind is Kind.BUTTON or bool(said)

    @property
    def is_item(self) -> bool:
        """Whether it could be an item of a list, and not a sentence."""
        return len(self.text.split(None, 3)) <= 3 and self.text[-1] not in ".!?…"


def lines_of(text: str) -> list[Line]:
    """Blank lines are left out."""
    found = ((line.start(), line[0].rstrip()) for line in LINE.finditer(text))
    return [Line(start, line, kind_of(line)) for start, line in found]


def kind_of(line: str) -> Kind:
    if phrase("{notice}").match(line):
        return Kind.STAMP
    if len(line) > LONGEST:
        return Kind.PROSE
    sentence = (len(line) > 30 and line[-1] in ".!") or listed("sentence") & set(line.split())
    if sentence and not _PAGE_SENTENCE.search(line.lower()):
        return Kind.PROSE
    return _kind(" ".join(line.replace("’", "'").split()))


@lru_cache(maxsize=4096)
def _kind(line: str) -> Kind:
    if phrase(r"\W*{section}\W*").fullmatch(line):
        return Kind.SECTION
    if phrase(r"\W*{answer}").fullmatch(line):
        return Kind.VOTE
    shape = shape_of(line)[0]
    listed_item = phrase(r"\W*{section} ?[:·]|[-*•+] ?[^\W\d]").match(line)
    cut_short = phrase("{cut_short}").search(line) and re.match("[^T]*[VvOoN]", shape[:-1])
    nameable = re.fullmatch("[^svVTDSC][^sTDSC]*", shape)
    if nameable and _INITIAL.fullmatch(line):
        return Kind.PERSON
    in_list = listed_item and not re.search("[TD]|^p9p$", shape)
    if in_list or cut_short or len(shape) > _MOST_LETTERS:
        return Kind.PROSE
    kind = next((kind for kind, fits in _SHAPES if re.fullmatch(fits, shape)), Kind.PROSE)
    if kind not in MARKS and _HANDLE.fullmatch(line):
        return Kind.PERSON
    sentence_case = re.search(" [a-z]", line.removeprefix("by "))  # "Quaint room" is a title
    titled = sentence_case and re.fullmatch("o|O[pa]|[Op]o|[VO]9", shape)
    said = kind is Kind.VOTE and line[-1] == "."
    return Kind.PROSE if titled or said else kind


@lru_cache(maxsize=4096)
def shape_of(line: str) -> tuple[str, list[tuple[int, int]]]:
    """A line's shape, and the span of each of its letters."""
    shape: list[str] = []
    spans: list[tuple[int, int]] = []
    for token in phrase(_TOKEN).finditer(line.replace("’", "'")):
        group = token.lastgroup or ""
        letter = {"number": "9", "colon": ":", "stop": "."}.get(group, group)
        if group == "word" and not (letter := _letter(token[0])):
            continue
        glued = spans and spans[-1][1] == token.start()
        if glued and shape[-1] in "VvOoNG" and letter in "VOoNG9p":
            shape[-1], spans[-1] = "N", (spans[-1][0], token.end())  # "HappyCamper12"
        else:
            shape.append(letter)
            spans.append(token.span())
    return "".join(shape), spans


@lru_cache(maxsize=4096)
def _letter(word: str) -> str:
    lower, capital = word.lower(), word[0].isupper()
    if capital and lower in listed("given") and lower not in listed("sentence"):
        return "G"
    if len(word) == 1 and word.isascii() and word not in "aAI":
        return "N"
    for name in ("vote", *_LISTS):
        if lower in listed(name):
            return _LISTS[name]
    if lower in listed("variant") or not is_verdict(lower.rpartition("-")[2]):
        return "o" if not capital else "O" if is_ordinary(lower) else "N"
    return "V" if capital else "v"
