"""Which column holds the text and which the label: by name first, then by content."""

import re
from statistics import mean

from han.corpus.notes import ColumnError, Note
from han.labels import key, listing

Sample = dict[str, list[str]]  # column -> its first values that are not blank
NUMBER = re.compile(r"[-+]?\d*[.,]?\d[\d.,]*|\d+[-/.]\d+[-/.]\d+([ T]\d.*)?")  # or a date

_TEXT = "texts?|reviews?|reviewtext|fulltext"
_TEXT_TOO = (
    "(review)?(body|content)|comments?|feedback|message|sentence|tweet|document|customerreview"
    "|description"
)
_HEADLINE = "(review)?(title|headline)|summary|subject"
_LABELS = (  # an earlier name wins over a later one
    "labels?|truelabel",
    "stars?|ratings?|starrating|sentiment|class|target|polarity",
    "score|overall|classindex|reviewrating|reviewscore",
)
_TOPIC = "category|topic"
_VERDICT = re.compile(r"-?(\d|10)(\.\d+)?|pos(itiv\w*)?|neg(ativ\w*)?|good|bad|gut|bon|[★☆]+")
_NEVER_CHOSEN = re.compile(r"(?i)(^|[\W_])(id|date|time|timestamp|url|index|file)s?($|[\W_])")
_NO_LABEL = re.compile(
    r"(?i)(^|[\W_])(store|shop|branch|location|city|country|region|product|brand|user|author|"
    r"customer|name|quantity|price|votes?|helpful|age|year|month|verified)([\W_](no|number))?\W*$"
)


def _is(name: str, pattern: str, prefix: str = "$") -> bool:
    """Whether a name fits, in any case and spacing, once a prefix is taken off."""
    return bool(re.fullmatch(pattern, re.sub(r"[\W_]", "", re.sub(prefix, "", name).casefold())))


_PATH = r"^.*[./:](?=\w)"  # reviews.text, review/text
_FIRST_WORDS = r"^.*([./:_ -](?=\w)|[a-z](?=[A-Z]))"  # also customer_rating, userRating


def is_text_name(name: str) -> bool:
    return len(name) < 60 and _is(name, f"{_TEXT}|{_TEXT_TOO}", r"^\w+[./]")


def is_known_name(name: str) -> bool:
    others = "|".join([*_LABELS, _TOPIC, _HEADLINE, "id"])
    return is_text_name(name) or (len(name) < 60 and _is(name, others, r"^\w+[./]"))


def named(wanted: str, sample: Sample, file: str, option: str) -> str:
    """A column by its name in any letter case, or by its number from 1."""
    for matches in (
        [name for name in sample if name == wanted],
        [name for name in sample if name.casefold() == wanted.strip().casefold()],
        [name for number, name in enumerate(sample, start=1) if str(number) == wanted],
    ):
        if len(matches) == 1:
            return matches[0]
    found = f'{file} has no column "{wanted}". It has {listing(list(sample))}.'
    raise ColumnError(Note(found, "Choose one", option))


def only(candidates: list[str], sample: Sample, file: str, what: str) -> str:
    if len(candidates) == 1:
        return candidates[0]
    found = f"no column that looks like the {what}. It has {listing(list(sample))}"
    if candidates:
        found = f"{len(candidates)} columns that could hold the {what}: {listing(candidates)}"
    raise ColumnError(Note(f"{file} has {found}.", "Choose one", f"--{what}-column"))


def _is_prose(values: list[str]) -> bool:
    """Several words a value, or a script that has no spaces."""
    words = [len(value.split()) if value.isascii() else len(value) / 4 for value in values]
    return bool(values) and mean(words) >= 2.5


def text_candidates(sample: Sample) -> list[str]:
    # Fields inside a list of objects are no text: a rating among them would decide the verdict.
    names = [name for name in sample if not any(each[:3] == '[{"' for each in sample[name])]
    lettered = {name: [any(map(str.isalpha, each)) for each in sample[name]] for name in names}
    worded = [name for name in names if 2 * sum(lettered[name]) >= len(lettered[name])]
    free = [name for name in names if not _is(name, "|".join([*_LABELS, _TOPIC]), _PATH)]
    others = [name for name in free if any(lettered[name]) and not _NEVER_CHOSEN.search(name)]
    groups: list[list[str]] = []
    for prefix in (r"(?i)^reviews?[./:_ ](?=\w)", _PATH):
        sure = [name for name in worded if _is(name, _TEXT, prefix)]
        likely = [name for name in worded if _is(name, _TEXT_TOO, prefix)]
        groups += [[name for name in sure if _is_prose(sample[name])], sure]
        groups += [likely and [n for n in worded if _is(n, f"{_TEXT_TOO}|{_HEADLINE}", prefix)]]
    groups += [[n for n in names if _is(n, "text", _PATH) or (is_text_name(n) and n in others)]]
    prose = [name for name in others if _is_prose(sample[name])]
    groups += [[name for name in prose if _is(name, f"{_TEXT}|body|comments?", _FIRST_WORDS)]]
    groups += [prose, [name for name in others if name in worded], others]
    groups += [[n for n in free if len(sample) == 1 and not all(map(NUMBER.fullmatch, sample[n]))]]
    return next(filter(None, groups), [])


def label_candidates(sample: Sample, text: str, needed: bool) -> list[str]:
    """Unless labels are needed, a column with an unknown name must hold ratings or verdicts."""
    names = [name for name in sample if not any(each[:3] == '[{"' for each in sample[name])]
    beside = "^" + re.escape("".join(re.findall(_PATH, text)))  # review.stars, for review.text
    kinds = {
        name: list(dict.fromkeys(map(key, sample[name])))
        for name in names
        if sample[name] and not _NEVER_CHOSEN.search(name) and max(map(len, sample[name])) <= 40
    }
    few = 12 if len(sample) == 1 else 5
    repeating = [name for name in kinds if len(kinds[name]) <= max(few, len(sample[name]) / 2)]
    groups = [[name for name in names if _is(name, each, beside)] for each in _LABELS]
    groups += [[name for name in repeating if _is(name, each, _FIRST_WORDS)] for each in _LABELS]
    if topics := [name for name in names if _is(name, _TOPIC, beside)]:
        groups[2] += topics + groups[4]  # "category" does not win over "user_rating"
    repeating = [name for name in repeating if not _NO_LABEL.search(name)]
    rated = [name for name in repeating if any(map(_VERDICT.fullmatch, kinds[name]))]
    groups += [[name for name in rated if re.search(r"(?i)\b(stars?|rate|rating)\b", name)]]
    guesses = [n for n in repeating if needed or n in rated or re.fullmatch(r"(column )?\d+", n)]
    counters = [list(map(str, range(first, first + 12))) for first in (0, 1)]
    varied = [n for n in guesses if all(kinds[n] != each[: len(sample[n])] for each in counters)]
    groups += [[name for name in varied if len(kinds[name]) > 1], varied, guesses]
    return next(filter(None, groups), [])
