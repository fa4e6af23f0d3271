"""Which column holds the text and which the label: by name first, then by content."""

import re
from statistics import mean

from han.errors import HanError
from han.labels import key, listing

Sample = dict[str, list[str]]  # column -> its first values that are not blank

_TEXT = {"text", "texts", "review", "reviews", "reviewtext", "fulltext"}
_TEXT_TOO = {"body", "content", "comment", "comments", "feedback", "message", "sentence", "tweet"}
_TEXT_TOO |= {"document", "reviewbody", "reviewcontent", "customerreview", "description"}
_HEADLINE = {"title", "summary", "headline", "subject", "reviewtitle", "reviewheadline"}
_LABELS = (  # a name in an earlier group wins over one in a later
    {"label", "labels", "truelabel"},
    {
        "stars",
        "star",
        "rating",
        "ratings",
        "starrating",
        "sentiment",
        "class",
        "target",
        "polarity",
    },
    {"score", "overall", "category", "topic", "classindex", "reviewrating", "reviewscore"},
)
_NEVER_CHOSEN = re.compile(r"(^|[\W_])(id|date|time|url|index|file)s?($|[\W_])", re.IGNORECASE)


class ColumnError(HanError):
    """The columns must be chosen by hand."""


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def is_text_name(name: str) -> bool:
    return _plain(name) in _TEXT | _TEXT_TOO


def _is_label_name(name: str) -> bool:
    return any(_plain(name) in group for group in _LABELS)


def is_known_name(name: str) -> bool:
    return is_text_name(name) or _is_label_name(name) or _plain(name) in {*_HEADLINE, "id"}


def _named(wanted: str, sample: Sample, file: str, option: str) -> str:
    """A column by its name in any letter case, or by its number from 1."""
    names = list(sample)
    for matches in (
        [name for name in names if name == wanted],
        [name for name in names if name.casefold() == wanted.strip().casefold()],
        [name for number, name in enumerate(names, start=1) if str(number) == wanted],
    ):
        if len(matches) == 1:
            return matches[0]
    raise ColumnError(f'{file} has no column "{wanted}". {option} can be {listing(names)}.')


def _only(groups: list[list[str]], names: list[str], file: str, what: str) -> str:
    """The one candidate of the first group that has any."""
    candidates = next(filter(None, groups), [])
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise ColumnError(
            f"{file} has {len(candidates)} columns that could hold the {what}: "
            f"{listing(candidates)}. Choose one with --{what}-column."
        )
    raise ColumnError(
        f"{file} has no column that looks like the {what}. It has {listing(names)}. "
        f"Add one, or choose it with --{what}-column."
    )


def _is_prose(values: list[str]) -> bool:
    """Several words a value, or a script that has no spaces."""
    words = [len(value.split()) if value.isascii() else len(value) / 4 for value in values]
    return bool(values) and mean(words) >= 2.5


def find_text(sample: Sample, file: str, wanted: str | None, label: str | None) -> str:
    if wanted:
        return _named(wanted, sample, file, "--text-column")
    if len(sample) == 1 and not _is_label_name(only := next(iter(sample))):
        return only
    taken = label and _named(label, sample, file, "--label-column")
    worded = [
        name
        for name, values in sample.items()
        if name != taken
        and 2 * sum(any(map(str.isalpha, value)) for value in values) >= len(values)
    ]
    named = [name for name in worded if _plain(name) in _TEXT]
    likely = [name for name in worded if _plain(name) in _TEXT_TOO]
    others = [name for name in worded if sample[name] and not _NEVER_CHOSEN.search(name)]
    others = [name for name in others if not _is_label_name(name)]
    groups = [
        [name for name in named if _is_prose(sample[name])],
        named,
        likely and [name for name in worded if _plain(name) in _TEXT_TOO | _HEADLINE],
        [name for name in others if _is_prose(sample[name])],
        others,
    ]
    return _only(groups, list(sample), file, "text")


def find_label(sample: Sample, file: str, wanted: str | None, text: str) -> str:
    if wanted:
        if (name := _named(wanted, sample, file, "--label-column")) == text:
            raise ColumnError(f'"{name}" can\'t be both the text and the label. Choose another.')
        return name
    rest = [name for name in sample if name != text]
    kinds = {
        name: len(set(map(key, sample[name])))
        for name in rest
        if sample[name] and not _NEVER_CHOSEN.search(name) and max(map(len, sample[name])) <= 40
    }
    few = 12 if len(rest) == 1 else 5
    repeating = [name for name in kinds if kinds[name] <= max(few, len(sample[name]) / 2)]
    groups = [[name for name in rest if _plain(name) in group] for group in _LABELS]
    groups += [[name for name in repeating if kinds[name] > 1], repeating]
    return _only(groups, list(sample), file, "label")
