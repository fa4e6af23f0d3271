"""What a column's name says that it holds."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple


class Role(Enum):
    """Each value matches a name in lower case with no spaces."""

    TEXT = "texts?|reviews?|reviewtext|fulltext"
    BODY = (
        "(review)?(body|content)|comments?|feedback|message|sentence|tweet|document|customerreview"
    )
    HEADLINE = "(review)?(title|headline)|summary|subject"
    SIDE = "pros|cons|(dis)?(likes|liked|advantages)|(positive|negative)(s|reviews?|text)"
    DESCRIPTION = "description"  # as often a product's as a review
    LABEL = "labels?|truelabel"
    RATING = "stars?|ratings?|starrating|class|target"
    RECOMMENDS = (
        "(is|do|does|would)?recommend(s|ed|ation)?(ind|tofriend)?|votedup|thumbs?up|ispositive"
    )
    SENTIMENT = "sentiment|polarity"  # as often a program's as the reviewer's
    SCORE = "score|overall|classindex|reviewrating|reviewscore"
    TOPIC = "category|topic"
    KEY = "(id|date|time|timestamp|url|index|file|unnamed)s?"
    ENTITY = (  # who, where and what a review is about
        "(store|shop|branch|location|city|cities|country|countries|region|address|product|item|sku"
        "|brand|user|author|customer|reviewer|name|email|quantity|price|vote|helpful|age|year"
        "|month|verified)(e?s)?(type|name|no|number|code|count)?"
    )


TEXTS = {Role.TEXT, Role.BODY, Role.DESCRIPTION}
LABELS = {Role.LABEL, Role.RATING, Role.SENTIMENT, Role.SCORE, Role.TOPIC}
_NO_SIGN = {Role.ENTITY, Role.SIDE, Role.RECOMMENDS}  # "Recommended" is a review too


class Name(NamedTuple):
    """For "reviews.user_rating": the path "reviews", and the roles of "user" and "rating"."""

    path: str
    field: str
    role: Role | None  # of the whole field
    words: tuple[Role | None, ...]

    @property
    def last(self) -> Role | None:
        return self.role or self.words[-1]


@lru_cache(1000)
def _role(word: str) -> Role | None:
    return next((role for role in Role if re.fullmatch(role.value, word)), None)


def parse(name: str) -> Name:
    path, field = re.findall(r"(?s)^(?:(.*)[./:](?=\w))?(.*)", name[:200])[0]
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", field).casefold()) or [""]
    return Name(path.casefold(), field.casefold(), _role("".join(words)), tuple(map(_role, words)))


def header_role(cell: str) -> Role | None:
    """The role of a cell that may be a column's name, or may be a review."""
    name = parse(cell)
    return None if " " in name.path or len(cell) >= 60 or name.role in _NO_SIGN else name.role
