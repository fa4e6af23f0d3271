"""The steps from a pasted text to the review in it."""

import re
from typing import Literal, NamedTuple

from han.text.edited import Edit, Edited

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
    tags = () if verbatim else re.finditer("</?(?:p|b|strong)>", text)
    plain = Edited(text, (Edit(*tag.span(), "") for tag in tags))
    return Review(plain, tuple(Skipped(edit.start, edit.end, "markup") for edit in plain.edits))
