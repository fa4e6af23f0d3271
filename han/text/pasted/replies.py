"""The lines that are someone else's words: a business's reply, and a translation's original."""

import re

from han.text.edited import Edit
from han.text.english import looks_foreign
from han.text.pasted.lexicon import is_ordinary, phrase
from han.text.pasted.lines import LONGEST, MARKS, READ, Kind, Line, kind_of, shape_of
from han.text.pasted.quick import REPLY

_WE_AND_YOU = (r"\b(?:we|our|us)\b", r"\byour?\b")
_HEARD = 600  # characters of a line, in which a reply shows its voice


def _voice(lines: list[Line]) -> list[str]:
    """The phrases that sound like a business that answers a review."""
    text = " ".join(line.text[:_HEARD] for line in lines).replace("’", "'")
    return phrase(r"\b{reply_voice}").findall(text)


def _heading(line: Line) -> str | None:
    """If the line announces a reply, whatever is said after the announcement."""
    text = line.text[:LONGEST].replace("’", "'")
    if not (found := phrase(r"\W{0,3}{reply_heading}").match(text)):
        return None
    head, *said = re.split(
        r":(?!\d)|(?: [-–—]|(?<= ago)) (?=[A-Z][a-z]+,? [a-z])", text, maxsplit=1
    )
    shape = shape_of(phrase(r"\b(?:{business}|{replied}|has|our)\b").sub("", head))[0]
    if found.end() > len(head) or re.search(r"[sv]|o.*o|^V$|o\.$", shape):  # "Slow response"
        return None
    return "".join(each for each in map(str.strip, said) if each and kind_of(each) in READ)


def _starts_reply(lines: list[Line], at: int, on_page: bool) -> bool:
    """With no page around it, a reply must sound like one, since reviewers report replies too."""
    line, before, after = lines[at], lines[at - 1], lines[at + 1 : at + 2]
    if (said := _heading(line)) is not None:
        said = said or "".join(each.text for each in after)
        speech = said.count(" ") > 2 and not phrase(r"\W*(?:they|he|she|no)\b").match(said)
        formal = phrase(r"{date}|^(?:{replied} (?:from|by)|{business}(?:'s)? {replied}$)")
        if on_page and (speech or not _heading(line) or before.kind not in READ):
            return True
        if phrase(r"{replied} (?:from|by) [^:]*{date}").fullmatch(line.text):  # only sites say so
            return True
        return bool(speech and formal.search(line.text)) or bool(_voice(lines[at : at + 5]))
    if after and after[0].kind is Kind.DATE and before.kind not in READ:
        scored = any(each.kind is Kind.SCORE for each in lines[at - 2 : at + 4])
        if not scored and phrase("{signature}").match(line.text):
            return True
    greets = before.text[-1] not in ":," and phrase(r"{greeting}\b").match(line.text)
    if before.kind is Kind.DATE and any(each.is_footer for each in lines[max(0, at - 4) : at]):
        addresses = greets and all(phrase(each).search(line.text) for each in _WE_AND_YOU)
        return bool(_voice([line]) or (addresses and not line.text.startswith("We ")))
    if not (greets and _voice(lines[at : at + 1 + line.is_item])):
        return False
    voice = _voice(lines[at : at + 4])
    thanks = phrase(r"your (?:\w+ ){0,2}(?:feedback|review|comments|rating)").search(voice[0])
    return len(voice) > 1 or bool(thanks) or before.is_footer


def skip_replies(lines: list[Line], on_page: bool) -> bool:
    """A reply runs to the reviewer's update, or to the page's lines above the next review."""
    reviewed = replying = spoken = found = False
    for at, line in enumerate(lines):
        possible = reviewed and not replying and (on_page or REPLY.search(line.text[:50].lower()))
        if possible and _starts_reply(lines, at, on_page):
            replying = found = True
            heading = _heading(line)
            spoken = bool(heading) or (line.text[-1] in ".!" and len(line.text) > 30)
            # A reply with no heading has the business's name and a date above it.
            signed = heading is None and lines[at - 1].kind is Kind.DATE
            named = signed and at > 2 and lines[at - 3].is_footer
            for each in lines[at - signed - named : at + 1]:
                each.kind, each.skipped = Kind.STAMP, "reply"
        elif replying:
            update = phrase(r"\W*(?:update|edit)\b").match(line.text)
            ends = spoken and (line.kind in MARKS or _opens_review(lines[at : at + 6]))
            replying = not (update or ends)
            if replying:
                spoken = spoken or (line.kind in READ and not line.is_item)
                line.kind, line.skipped = Kind.STAMP, "reply"
        reviewed = reviewed or line.kind in READ
    return found


def _opens_review(lines: list[Line]) -> bool:
    """Whether the first line is a name or a title, with a review's date or score under it."""
    mark = next((line for line in lines[1:-1] if line.kind in MARKS | READ), lines[0])
    return lines[0].text.count(" ") < 8 and mark.kind in MARKS and not mark.is_footer


def translations(text: str) -> list[Edit]:
    """The original follows its translation under a heading, or else stands before it."""
    if "ranslated" not in text or not (marks := list(phrase("{translated}").finditer(text))):
        return []
    edits, done = [], 0
    for mark, limit in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=True):
        start = mark.start()
        if original := phrase("{original}").search(text, mark.end(), limit):
            done = original.end() + _foreign(text[original.end() : limit].splitlines(True), True)
            edits.append(Edit(original.start(), done, "\n", "translation"))
        elif mark[0][0] in "([" and text[mark.end() : limit].strip():
            start -= _foreign(text[done:start].splitlines(True)[::-1], False)
        edits.append(Edit(start, mark.end(), "\n", "translation"))
        done = max(done, mark.end())
    return edits


def _foreign(lines: list[str], announced: bool) -> int:
    """The length of the first lines, up to one of a page or one in English."""
    length = 0
    for line in lines:
        words = re.findall(r"\w+", line.lower())
        english = sum(is_ordinary(word) and len(word) > 2 for word in words) > len(words) / 2
        english = english and not looks_foreign(words, ())
        if words and not announced and (english or kind_of(line.strip()) in MARKS):
            break
        length, announced = length + len(line), announced and not words
    return length
