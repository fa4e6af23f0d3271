"""A column of dates, as people write them -> months."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from dateutil import parser

_YEAR_FIRST = re.compile(r"((?:19|20)\d\d)[-/.年] ?(\d\d?)(?!\d)(?:$|[-/.月])")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:$|[ ,T])")
_IN_WORDS = re.compile(
    r"(?i)(?:\d\d?\w{0,2}[ -])?[a-z]{3,9}\.?[ -](?:\d\d?\w{0,2},? )?\d\d(?:\d\d)?\b(?!:)"
)
_NAMED = re.compile(r"(?i)date|time|day|creat|post|publish")
_TWO_DEFAULTS = datetime(2001, 1, 1), datetime(2002, 2, 1)
_SAMPLE, _ENOUGH = 50, 0.8


class Months(NamedTuple):
    of: dict[str, str]  # "2024-03" for each value that is a date
    note: str


def find_months(column: str, values: Sequence[str]) -> Months | None:
    """Given a column's distinct values, none of them blank. None unless nearly all are dates."""
    numeric = [found for value in values if (found := _YEAR_LAST.match(value))]
    days_first, days_second = (sum(int(each[at]) > 12 for each in numeric) for at in (1, 3))
    day_first, note = days_first > days_second, ""
    if numeric and days_first == days_second:
        day_first = numeric[0][2] == "."
        order = "day first" if day_first else "month first"
        note = (
            f"Dates such as {numeric[0][0].strip(' ,T')} could be either way, and are read {order}."
        )
    named, in_words = bool(_NAMED.search(column)), dict[str, str]()

    def month(value: str) -> str:
        if found := _YEAR_FIRST.match(value):
            return _month(int(found[1]), int(found[2]))
        if found := _YEAR_LAST.match(value):
            year = int(found[4]) + 2000 * (len(found[4]) == 2)
            return _month(year, int(found[3 if day_first else 1]))
        if value.isdecimal():
            return _from_digits(value) if named else ""
        for words in _IN_WORDS.findall(value[-80:]):
            if words not in in_words:
                in_words[words] = _from_words(words)
            if in_words[words]:
                return in_words[words]
        return ""

    sample = values[:: 1 + len(values) // _SAMPLE]
    if not sample or sum(bool(month(value)) for value in sample) < _ENOUGH * len(sample):
        return None
    return Months({value: name for value in values if (name := month(value))}, note)


def _month(year: int, month: int) -> str:
    return f"{year}-{month:02}" if 1900 <= year < 2100 and 1 <= month <= 12 else ""


def _from_digits(digits: str) -> str:
    """20240304, or seconds or milliseconds since 1970."""
    if len(digits) == 8:
        return _month(int(digits[:4]), int(digits[4:6]))
    if len(digits) in (9, 10, 12, 13):
        moment = datetime.fromtimestamp(int(digits) // (1000 if len(digits) > 10 else 1), UTC)
        return _month(moment.year, moment.month)
    return ""


def _from_words(words: str) -> str:
    try:  # a part that the text lacks would come from the default
        first, second = (parser.parse(words, default=each, ignoretz=True) for each in _TWO_DEFAULTS)
    except (ValueError, OverflowError):
        return ""
    return _month(first.year, first.month) if first == second else ""
