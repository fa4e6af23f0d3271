"""The steps from a pasted text to the review in it."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple, cast

from han.text.edited import Edit, Edited
from han.text.pasted.layout import (
    is_page,
    line_ends,
    mend_wraps,
    printed_score,
    review_starts,
    skip_page,
)
from han.text.pasted.lexicon import phrase
from han.text.pasted.lines import MARKS, READ, Line, kind_of, lines_of
from han.text.pasted.markup import checklist, markup
from han.text.pasted.replies import reply_starts, skip_replies, translations
from han.text.pasted.wraps import wraps

_LINE_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)
_SIGNS = (*"\n\r<[*_`~", "&lt;", ".0", "ranslated", "( )")
_HEAD = re.compile(r"\s*(?:[#>\d]|(?:rated|rating|score))", re.IGNORECASE)
_TAIL = re.compile(r"(?:more|less|review|reading)\W{0,3}$|this (?:\w+ )?(?:helpful|useful)")
_WORDLIKE = re.compile(r"[^\W_]|[\u2600-\u27bf\U0001f300-\U0001faff]")
# "Android 4.0" is no score.
_WHOLE_SCORE = (
    r"(?:(?<![\w.,$-])(?=\d\d?\.0(?: ?(?:out of|of 5|stars?|★|rating|points|from me|for me)|-star))"
    r"|(?:^|\n|\b(?:rated|rating|score|overall|solid|(?:it|this|them)(?: an?)?|is a|its a|it's a)(?: is| of)?:? ))"
    r"(?P<score>(?:10|\d)\.0)(?![\w/]|[.,]\d)"
)

Reason = Literal["page", "reply", "markup", "unticked", "translation"]


class Skipped(NamedTuple):
    start: int
    end: int
    reason: Reason


class Score(NamedTuple):
    value: float
    out_of: int


class Review(NamedTuple):
    """What a text holds. Every span is of the text as typed."""

    plain: Edited  # `plain.text` is what a model reads
    skipped: tuple[Skipped, ...] = ()  # in order, and apart
    score: Score | None = None  # that the site printed
    several: tuple[tuple[int, int], ...] = ()  # each review with its page, if there are two or more


def find_review(text: str, verbatim: bool = False) -> Review:
    """The reviewer's own words. With `verbatim`, nothing is skipped."""
    typed = without_tags(text)
    if _is_plain(typed):
        return Review(Edited(typed))
    review = Review(Edited(typed)) if verbatim else _without_page(typed)
    if review.skipped and not _WORDLIKE.search(review.plain.text):
        review = Review(Edited(typed))  # it is all page, so it is all that there is to read
    plain = Edited(review.plain, wraps(review.plain.text))
    if ".0" in typed:
        scores = phrase(_WHOLE_SCORE).finditer(plain.text)
        plain = Edited(plain, (Edit(*each.span("score"), each["score"][:-2]) for each in scores))
    return review._replace(plain=plain)


def without_tags(text: str) -> str:
    """Turn each <br> into a line break, padded so that no offset moves."""
    return _LINE_BREAK_TAG.sub(lambda tag: "\n".ljust(len(tag[0])), text) if "<" in text else text


def _is_plain(text: str) -> bool:
    """A quick yes for one paragraph with no sign of a page, as most reviews are."""
    return text.isascii() and not (
        any(map(text.__contains__, _SIGNS)) or _HEAD.match(text) or _TAIL.search(text[-40:].lower())
    )


def _without_page(typed: str) -> Review:
    plain, parts = Edited(typed), []
    for step in (markup, checklist, translations):
        parts += _apply(plain := Edited(plain, step(plain.text)))
    lines = lines_of(plain.text)
    mend_wraps(lines)
    on_page = is_page(lines)
    replies = reply_starts(lines, on_page)
    skip_replies(lines, replies)
    if on_page or replies:
        skip_page(lines)
    edits = [Edit(line.start, line.end, "", line.skipped) for line in lines if line.skipped]
    for line in lines:
        if not line.skipped and line.kind in READ:
            edits += line_ends(line, on_page)
    before, plain = plain, Edited(plain, edits)
    parts += _apply(plain)
    read = [line for line in lines if not line.skipped]
    if not (plain.edits and read):
        return Review(plain, _merged(parts, typed))
    if len(starts := review_starts(lines)) > 1:
        cuts = [0, *before.as_typed([lines[at].start for at in starts[1:] for _ in "ab"])[::2]]
        return Review(plain, _merged(parts, typed), None, tuple(pairwise([*cuts, len(typed)])))
    return Review(plain, _merged(parts, typed), _score(before.text, plain.edits, read))


def _apply(edited: Edited) -> list[Skipped]:
    edges = edited.edits_as_typed()
    reasons = (cast(Reason, edit.reason) for edit in edited.edits)
    return list(map(Skipped, edges[::2], edges[1::2], reasons))


def _merged(parts: list[Skipped], typed: str) -> tuple[Skipped, ...]:
    """Neighbours with one reason become one part, and a part takes in those inside it."""
    merged: list[Skipped] = []
    for start, end, reason in sorted(parts, key=lambda part: (part.start, -part.end)):
        last = merged[-1] if merged else None
        if last and (
            start < last.end or (reason == last.reason and not typed[last.end : start].strip())
        ):
            merged[-1] = last._replace(end=max(end, last.end))
        else:
            merged.append(Skipped(start, end, reason))
    return tuple(merged)


def _score(text: str, edits: list[Edit], read: list[Line]) -> Score | None:
    """The nearest score above the review's text is its own. Others are the whole product's."""
    body = max(read, key=lambda line: len(line.text)).start
    pages = [edit for edit in edits if edit.reason == "page"]
    for edit in sorted(pages, key=lambda edit: (edit.start > body, abs(edit.start - body))):
        line = text[edit.start : edit.end].strip()
        if (kind_of(line) in MARKS or line[:1].isdigit()) and (found := printed_score(line)):
            return Score(*found)
    return None
