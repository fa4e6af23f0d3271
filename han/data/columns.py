"""Which column holds the text and which the label: by name first, then by content.

Each search lists groups of columns, the likeliest first. The first group that is not empty holds
the candidates, and more than one candidate is a question for the user.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse

from han.data import names
from han.data.names import LABELS, Role
from han.data.notes import ColumnError, Note
from han.labels import LabelMap, key, listing, missing

Sample = dict[str, list[str]]  # column -> its first values that are not blank
NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*|\d+[-/.]\d+[-/.]\d+([ T]\d.*)?")  # or a date
VERDICT = re.compile(r"-?(\d|10)(\.\d+)?|pos(itiv\w*)?|neg(ativ\w*)?|good|bad|gut|bon")

# What other people made of a review.
_SECOND_HAND = re.compile(r"(?i)helpful|useful|funny|vote(?!d)|weighted|avg|average")
_ANSWERS = {"true": "false", "yes": "no", "y": "n", "1": "0", "recommended": "not recommended"}
_WRAPPER = re.compile(r"\.(label|value|\$t|#text)$")  # a feed's {"rating": {"label": "5"}}


@dataclass(frozen=True)
class _Column:
    title: str
    name: names.Name
    values: list[str]

    @property
    def unnamed(self) -> bool:
        return bool(re.fullmatch(r"(column )?\d+", self.title))

    @cached_property
    def lettered(self) -> int:
        """How many values have a letter."""
        return sum(any(map(str.isalpha, each)) for each in self.values)

    @property
    def worded(self) -> bool:
        return 2 * self.lettered >= len(self.values)

    @property
    def proper(self) -> bool:
        return all(each.istitle() and " " in each for each in self.values)

    @cached_property
    def prose(self) -> bool:
        """Several words a value, or a script with no spaces. Proper names are not prose."""
        values = (each for each in self.values if not each.istitle())
        words = sum(len(each.split()) if each.isascii() else len(each) / 4 for each in values)
        return words >= 2.5 * len(self.values) and self.lettered > 0

    @cached_property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(map(key, self.values)))

    @property
    def rated(self) -> bool:
        return any(map(VERDICT.fullmatch, self.kinds))

    @property
    def starred(self) -> bool:
        return bool(self.kinds) and all(re.fullmatch(r"[1-9](\.5)?|10", x) for x in self.kinds)

    @property
    def recommends(self) -> bool:
        return self.name.role is Role.RECOMMENDS and self.yes_or_no

    @property
    def yes_or_no(self) -> bool:
        answers = set(filterfalse(missing, self.kinds))
        return bool(answers) and answers <= {*_ANSWERS, *_ANSWERS.values()}

    @property
    def counts_rows(self) -> bool:
        rows = range(len(self.values))
        return any(self.kinds == [str(first + at) for at in rows] for first in (0, 1))


def _columns(sample: Sample) -> list[_Column]:
    """Objects are left out: a rating inside one would decide the verdict."""
    wrapped = sum(bool(_WRAPPER.search(title)) for title in sample) > 1
    return [
        _Column(title, names.parse(_WRAPPER.sub("", title) if wrapped else title), values)
        for title, values in sample.items()
        if not any(each.startswith(('[{"', '{"')) for each in values)
    ]


def sides(sample: Sample, label: str | None) -> list[str]:
    """A review in parts: its pros and cons, with any column of comments beside them."""
    worded = [c for c in _columns(sample) if c.title != label and c.lettered and c.worded]
    parts = [c for c in worded if c.name.role is Role.SIDE and not c.yes_or_no]
    comments = [c for c in worded if c.name.role in (Role.TEXT, Role.BODY)]
    return [c.title for c in worded if c in parts + comments] if len(parts) > 1 else []


def verdict_map(sample: Sample, label: str) -> LabelMap:
    """From the answers in a column such as "recommended" to the two sides; none for any other."""
    columns = [c for c in _columns({label: sample[label]}) if c.recommends]
    used = [pair for pair in _ANSWERS.items() if any({*pair} & {*c.kinds} for c in columns)]
    return tuple(each for yes, no in used for each in ((yes, "positive"), (no, "negative")))


def text_candidates(sample: Sample, label: str | None) -> list[str]:
    columns = [c for c in _columns(sample) if c.title != label]
    worded = [c for c in columns if c.worded]
    groups: list[list[_Column]] = []
    for near in ([c for c in worded if c.name.path in ("", "review", "reviews")], worded):
        texts = [c for c in near if c.name.role is Role.TEXT]
        parts = [c for c in near if c.name.role is Role.BODY]
        if any(c.name.field != "content" for c in parts):  # a body is only half of its review
            parts = [c for c in near if c.name.role in (Role.BODY, Role.HEADLINE)]
        groups += [[c for c in texts if c.prose], texts, parts]
    groups += [[c for c in columns if c.name.role in (Role.TEXT, Role.BODY) and c.lettered]]
    groups += [[c for c in columns if c.title.casefold() == "text"]]

    free = [
        c
        for c in columns
        if c.lettered and c.name.role not in LABELS and Role.KEY not in c.name.words
        if not c.recommends and (c.name.last is not Role.ENTITY or _is_sentence(c.title))
    ]
    hinted = [c for c in free if c.name.last in (Role.TEXT, Role.BODY)]  # "Customer Comment"
    groups += [[c for c in hinted if c.prose]]
    if any(c.name.last is Role.DESCRIPTION for c in free):
        groups += [[c for c in free if c.prose or (c.worded and 2 * len(c.kinds) > len(c.values))]]
    groups += [[c for c in free if c.prose], hinted]
    # Short texts can't be told from names, so the table must be one of reviews by other signs.
    labelled = label or any(c.name.last in LABELS for c in columns)
    short = [
        c
        for c in free
        if labelled or c.unnamed or _is_sentence(c.title) or (len(sample) < 3 and not c.proper)
    ]
    groups += [[c for c in short if c.worded], short]
    if len(sample) == 1 + bool(label):
        lone = [c for c in columns if c.name.role not in LABELS]
        groups += [[c for c in lone if not all(map(NUMBER.fullmatch, c.values))]]
    return _first(groups)


def label_candidates(sample: Sample, texts: list[str], needed: bool) -> list[str]:
    """Unless labels are needed, a column with an unknown name must hold ratings or verdicts."""
    columns = [c for c in _columns(sample) if c.title not in texts]
    few = 12 if len(columns) == 1 else 5
    columns = [c for c in columns if c.worded or c.yes_or_no or not _SECOND_HAND.search(c.title)]
    repeating = [
        c
        for c in columns
        if c.values and Role.KEY not in c.name.words and max(map(len, c.values)) <= 40
        if len(c.kinds) <= max(few, len(c.values) / 2)
    ]
    paths = "", names.parse(texts[-1]).path  # review.stars, for review.text
    beside = [c for c in columns if c.name.path in paths]
    ranked = Role.LABEL, Role.RATING, Role.SENTIMENT, Role.SCORE
    label, rating, sentiment, score = ([c for c in beside if c.name.role is x] for x in ranked)
    endings = [[c for c in repeating if c.name.last is role] for role in ranked]
    stars = [c for c in score if c.starred] or [c for c in endings[1] if c.starred]
    topics = [c for c in beside if c.name.role is Role.TOPIC]
    doubt = topics + endings[1] if topics else []  # "category" does not win over "user_rating"
    # The reviewer's own verdict comes before a sentiment or a score that a program may have given.
    own = [] if topics and not sentiment else stars or [c for c in columns if c.recommends]
    rivals = [c for c in sentiment if rating and c.worded]
    groups = [label, rating + rivals, own, sentiment, score + doubt, *endings]

    rated = [c for c in repeating if c.rated]
    groups += [[c for c in rated if re.search(r"(?i)\b(stars?|rate|rating)\b", c.title)]]
    guesses = [
        c
        for c in repeating
        if (needed or c.rated or c.unnamed) and c.name.last is not Role.ENTITY
        if c.rated or Role.ENTITY not in c.name.words  # "product_quality", not "product_line"
    ]
    uncounted = [c for c in guesses if not c.counts_rows]
    varied = [c for c in uncounted if len(c.kinds) > 1]
    return _first(
        [*groups, [c for c in varied if c.unnamed and c.rated], varied, uncounted, guesses]
    )


def _is_sentence(title: str) -> bool:
    """A survey's question, whose last word says nothing of its answers."""
    return title.endswith("?") or len(title.split()) > 3


def _first(groups: list[list[_Column]]) -> list[str]:
    return [column.title for column in next(filter(None, groups), [])]


def named(wanted: str, columns: Collection[str], file: str, flag: str) -> str:
    """A column by its name in any letter case, or by its number from 1."""
    for matches in (
        [name for name in columns if name == wanted],
        [name for name in columns if name.casefold() == wanted.strip().casefold()],
        [name for number, name in enumerate(columns, start=1) if str(number) == wanted],
    ):
        if len(matches) == 1:
            return matches[0]
    found = f'{file} has no column "{wanted}". It has {listing(list(columns))}.'
    raise ColumnError(Note(found, "Choose one", flag))


def only(candidates: list[str], columns: list[str], file: str, what: str) -> str:
    if len(candidates) == 1:
        return candidates[0]
    found = f"no column that looks like the {what}. It has {listing(columns)}"
    if candidates:
        found = f"{len(candidates)} columns that could hold the {what}: {listing(candidates)}"
    raise ColumnError(Note(f"{file} has {found}.", "Choose one", f"--{what}-column"))
