"""The steps from a pasted text to the review in it."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from han.text.edited import Edit, Edited, SkippedPart
from han.text.pasted.layout import is_page, mend_wraps, skip_page, within
from han.text.pasted.lexicon import phrase
from han.text.pasted.lines import READ, lines_of
from han.text.pasted.markup import checklist, markup
from han.text.pasted.quick import has_reply, is_plain
from han.text.pasted.replies import skip_replies, translations
from han.text.pasted.several import Score, printed_score, review_starts
from han.text.pasted.wraps import wraps

_LINE_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)
_DECIMAL = re.compile(r"\.0(?<=\d\.0)(?![\w/]|[.,]\d)")
_WORDLIKE = re.compile(r"[^\W_]|[\u2600-\u27bf\U0001f300-\U0001faff]")


class Review(NamedTuple):
    """What a text holds. Every span is of the text as typed."""

    plain: Edited  # `plain.text` is what a model reads
    skipped: tuple[SkippedPart, ...] = ()  # in order, and apart
    score: Score | None = None  # that the site printed
    several: tuple[tuple[int, int], ...] = ()  # each review with its page, if there are two or more


def find_review(text: str, verbatim: bool = False) -> Review:
    """The reviewer's own words. With `verbatim`, nothing is skipped."""
    typed = without_tags(text)
    review = Review(Edited(typed))
    if not is_plain(typed):
        found = review if verbatim else _without_page(typed)
        # What is nothing but a page's words is read whole.
        if _WORDLIKE.search(html.unescape(found.plain.text)):
            review = found
        review = review._replace(plain=Edited(review.plain, wraps(review.plain.text)))
    if "0" in typed and ".0" in typed:
        review = review._replace(plain=Edited(review.plain, _whole_scores(review.plain.text)))
    return review


def _whole_scores(text: str) -> Iterator[Edit]:
    """A score of 5.0 reads as 5. "Android 4.0" is no score."""
    for zero in _DECIMAL.finditer(text):
        before = phrase("{before_score}").search(text, max(0, zero.start() - 30), zero.start())
        if before or phrase("{after_score}").match(text, zero.end()):
            yield Edit(zero.start() - 1, zero.end(), text[zero.start() - 1])


def without_tags(text: str) -> str:
    """Turn each <br> into a line break, padded so that no offset moves."""
    if "<" in text:
        text = text.replace("<br />", "\n     ")  # the commonest, and much faster so
    return _LINE_BREAK_TAG.sub(lambda tag: "\n".ljust(len(tag[0])), text) if "<" in text else text


def _without_page(typed: str) -> Review:
    text = Edited(phrase("{before_reply}").sub("\n", typed) if has_reply(typed) else typed)
    parts: list[SkippedPart] = []
    for step in (markup, checklist, translations):
        if edits := list(step(text.text)):
            text = Edited(text, edits)
            parts += text.skipped()
    lines = lines_of(text.text)
    if on_page := any(line.kind not in READ for line in lines):
        mend_wraps(lines, text.text)
        on_page = is_page(lines)
    on_page |= skip_replies(lines, on_page)  # a reply is a sign of a page
    if on_page:
        skip_page(lines)
    edits = [Edit(line.start, line.end, "", line.skipped) for line in lines if line.skipped]
    read = [line for line in lines if not line.skipped]
    for line in read if on_page else read[:: max(1, len(read) - 1)]:  # the first and the last
        edits += within(line, on_page)
    if not (edits and read):
        return Review(text, _merged(parts, typed))
    plain = Edited(text, edits)
    review = Review(plain, _merged(parts + plain.skipped(), typed))
    if later := review_starts(lines)[1:]:
        cuts = text.as_typed([edge for at in later for edge in (lines[at].start, lines[at].end)])
        return review._replace(several=tuple(pairwise([0, *cuts[::2], len(typed)])))
    return review._replace(score=printed_score(lines))


def _merged(parts: list[SkippedPart], typed: str) -> tuple[SkippedPart, ...]:
    """Neighbours with one reason become one part, and a part takes in those inside it."""
    merged: list[SkippedPart] = []
    for start, end, reason in sorted(parts, key=lambda part: (part.start, -part.end)):
        last = merged[-1] if merged else None
        if last and (
            start < last.end or (reason == last.reason and not typed[last.end : start].strip())
        ):
            merged[-1] = last._replace(end=max(end, last.end))
        else:
            merged.append(SkippedPart(start, end, reason))
    return tuple(merged)
