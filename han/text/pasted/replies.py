"""The lines that are someone else's words: a business's reply, and a translation's original."""

import re

from han.text.edited import Edit
from han.text.pasted.lexicon import is_ordinary, is_verdict, listed, phrase
from han.text.pasted.lines import LONGEST, MARKS, READ, Kind, Line, kind_of, words_of

_TRANSLATED = re.compile(
    r"[(\[](?:automatically |machine )?translated(?: by| from| with)?[ \w]{0,30}[)\]]", re.I
)
_ORIGINAL = re.compile(
    r"[(\[]original(?: text| review)?[)\]]|^original(?: text| review)?(?: ?\([\w ]{0,20}\))?(?::|$)",
    re.I | re.M,
)
_UPDATE = re.compile(r"\W*(?:update|edit)\b", re.I)
_OPENING = r"dear|hi|hello|hey|good (?:morning|afternoon|evening)|thank|many thanks|we|i(?:'m| am)|(?:so )?sorry|our|please|\w+,"


def voice(text: str) -> int:
    """How many phrases sound like a business that answers a review."""
    return len(phrase(r"\b{reply_voice}").findall(text[:600].replace("’", "'")))


def _heading(line: Line) -> str | None:
    """If the line announces a reply, whatever follows the announcement on it."""
    text = line.text[:LONGEST].replace("’", "'")
    if not re.search(r"(?i)re[sp]|answer|comment|from|owner|sa[yi]|wrote|\(", text[:80]):
        return None
    if not (found := phrase(r"\W{0,3}{reply_heading}").match(text)):
        return None
    head, *said = re.split(r":(?!\d)| [-–—] (?=[A-Z][a-z]+,? [a-z])", line.text, maxsplit=1)
    beside = words_of(phrase("{date}").sub("", head[found.end() : LONGEST]))
    lower = [word for word in beside if word.islower() and word not in listed("page", "glue")]
    lower = [word for word in lower if is_ordinary(word) and not phrase("{business}").match(word)]
    before = [word.lower() for word in words_of(found[0])]
    if (
        len(head) > LONGEST
        or lower
        or (set(before) | set(beside)) & listed("sentence") - {"has", "our"}
    ):
        return None
    if is_verdict(before[0]) and not phrase("{business}|{replied}|message|note|comment").match(
        before[0]
    ):
        return None  # "Slow response"
    return "" if not said or kind_of(said[0].strip() or "Share") in MARKS else said[0]


def reply_starts(lines: list[Line], on_page: bool) -> set[int]:
    """With no page around it, a reply must sound like one, since reviewers report replies too."""
    starts: set[int] = set()
    first = next((at for at, line in enumerate(lines) if line.kind in READ), len(lines))
    for at, line in enumerate(lines[first + 1 :], first + 1):
        if (said := _heading(line)) is not None:
            reply = " ".join([said, *(each.text[:600] for each in lines[at + 1 : at + 5])])
            formal = not said and line.text[-1] not in ".:" and len(reply.split()) > 3
            formal = formal and bool(phrase("{business}|{date}").search(line.text))
            if voice(reply) or formal or (on_page and (not said or lines[at - 1].kind not in READ)):
                starts.add(at)
        elif phrase(rf"(?:{_OPENING})\b").match(line.text) and lines[at - 1].text[-1] not in ":,":
            reply = " ".join(each.text[:600] for each in lines[at : at + 3])
            if voice(line.text) or (line.is_item and voice(reply)):
                sure = voice(reply) > 1 or phrase(r"your (?:\w+ )?(?:feedback|review)").search(
                    reply
                )
                if sure or lines[at - 1].kind not in READ:
                    starts.add(at)
    return starts


def skip_replies(lines: list[Line], starts: set[int]) -> None:
    """A reply runs to the reviewer's update, or to the page's lines above the next review."""
    replying = spoken = False
    for at, line in enumerate(lines):
        if at in starts:
            replying, spoken = True, bool(_heading(line) or voice(line.text))
        elif _UPDATE.match(line.text) or (spoken and line.kind in MARKS):
            replying = False
        elif replying and line.kind in READ:
            spoken = spoken or not line.is_item
        if replying:
            line.skipped = "reply"
            line.kind = Kind.STAMP if at in starts or line.kind in READ else line.kind


def translations(text: str) -> list[Edit]:
    """The original follows its translation under a heading, or else stands before it."""
    if "ranslated" not in text or not (marks := list(_TRANSLATED.finditer(text))):
        return []
    edits, done = [], 0
    for mark, limit in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=True):
        edits.append(Edit(*mark.span(), "\n", "translation"))
        if original := _ORIGINAL.search(text, mark.end(), limit):
            done = original.end() + _foreign(text[original.end() : limit].splitlines(True), True)
            edits.append(Edit(original.start(), done, "\n", "translation"))
        elif text[mark.end() : limit].strip():
            length = _foreign(text[done : mark.start()].splitlines(True)[::-1], False)
            edits.append(Edit(mark.start() - length, mark.end(), "\n", "translation"))
            done = mark.end()
    return edits


def _foreign(lines: list[str], announced: bool) -> int:
    """The length of the first lines, up to one of a page or one in English."""
    length = 0
    for line in lines:
        words = words_of(line.lower())
        english = sum(is_ordinary(word) and len(word) > 2 for word in words) > len(words) / 2
        if words and not announced and (english or kind_of(line.strip()) in MARKS):
            break
        length, announced = length + len(line), announced and not words
    return length
