"""A column of dates, as people write them -> months. One format reads the whole column."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache, partial
from statistics import fmean
from typing import NamedTuple

_TIME = re.compile(r"(?i)T?(?<![\d:])\d\d?:\d\d[\d:.]*\s*([ap]m\b)?\s*(Z|[-+]\d\d:?(\d\d)?)?")
_MONTH = (
    r"\b(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ber)|ch|il|e|y|ust|t)?\b"
)
_FIELD = re.compile(rf"(?i){_MONTH}|(\d+)")
_NUMERIC = re.compile(r"\d+([-/.年月, ]+\d+){1,2}[.日, ]*( [A-Z]{3,4})?")
_NUMBER = re.compile(r"\d{5,19}([.,]\d+)?")
_DATE_NAME = re.compile(
    r"date|(time|stamp)\b|\b(day|month|at|on|when|ts|datum|fecha|zeit)\b"
    r"|creat(ed|ion)|(post|publish|submitt|modifi|review)ed"
)
_OTHER_NAME = re.compile(r"\b(id|version|build|number|no|code)$")

# The orders that no other can be taken for. A column may have them beside its own.
_PLAIN = "%Y %m %d", "%b %d %Y", "%d %b %Y"
_ORDERS = {
    **dict.fromkeys(("%m %d %Y", "%m %d %y"), "month first"),
    **dict.fromkeys(("%d %m %Y", "%d %m %y", "%d %b %y"), "day first"),
    **dict.fromkeys(("%y %m %d", "%Y %b %d", "%Y %m"), "year first"),
    **dict.fromkeys(("%b %d %y", "%m %Y", "%b %Y", "%b %y"), "month first"),
}
_SWAPPED = {"%m %d %Y": "%d %m %Y", "%m %d %y": "%d %m %y"}
_SWAPPED |= {other: one for one, other in _SWAPPED.items()}
_SAMPLE = 50


class Months(NamedTuple):
    of: dict[str, str]  # "2024-03" for each value that is a date
    note: str = ""
    question: str = ""  # where the months depend on an order that nothing settles


def find_months(column: str, values: Sequence[str], day_first: bool | None = None) -> Months | None:
    """Given a column's distinct values, none of them blank. None unless nearly all are dates."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", column).casefold().strip()
    if not values or _OTHER_NAME.search(name):
        return None
    named = bool(_DATE_NAME.search(name))
    sample = [_fields(value, named) for value in values[:: 1 + len(values) // _SAMPLE]]
    if not _nearly_all(sample):
        return None

    seen = [x for x in (*_ORDERS, *_PLAIN) if any(_in_order(x, each, ()) for each in sample)]
    formats: dict[str, Callable[[str], date | None]] = {x: partial(_in_order, x) for x in seen}
    formats |= {"digits": _run_together, "count": _counted}
    fits = [key for key, read in formats.items() if _nearly_all(map(read, sample))]
    if not fits:
        return None
    fields = {value: _fields(value, named) for value in values}
    distinct = set(fields.values())
    readings = {key: {x: day for x in distinct if (day := formats[key](x))} for key in fits}
    best = min(readings, key=lambda key: (-len(readings[key]), _oddness(readings[key])))
    note = question = ""
    if best in _SWAPPED:
        best, note, question = _day_or_month(best, fields, day_first)
    elif any(len(x) == len(readings[best]) and x != readings[best] for x in readings.values()):
        read_as = _ORDERS.get(best, "as numbers")
        note = f"Dates such as {_bare(values[0])} could be either way, and are read {read_as}."
    months = {
        value: f"{readings[best][x]:%Y-%m}" for value, x in fields.items() if x in readings[best]
    }
    return Months(months, note, question)


def _day_or_month(
    order: str, fields: dict[str, str], day_first: bool | None
) -> tuple[str, str, str]:
    """The order to read 03/04/2024 in, a note and a question. 13/04/2024 has only one reading."""
    orders, kinds = sorted([order, _SWAPPED[order]]), dict[tuple[bool, bool], str]()
    for value, each in fields.items():
        by_day, by_month = (_parsed(each, x) for x in orders)
        if by_day != by_month:
            kinds.setdefault((bool(by_day), bool(by_month)), _bare(value))
    day, month, either = map(kinds.get, [(True, False), (False, True), (True, True)])
    note = f"The day is first in {day}, and the month in {month}." if day and month else ""
    if day_first is None and either and bool(day) == bool(month) and len(set(fields.values())) > 1:
        return order, note, f"{note} Does {either} have the day first, or the month?".strip()
    return orders[not (day if day_first is None else day_first)], note, ""


def _nearly_all(found: Iterable[object]) -> bool:
    return fmean(map(bool, found)) >= 0.8


def _bare(value: str) -> str:
    return _TIME.sub("", value).strip(" ,")


def _fields(value: str, named: bool) -> str:
    """The date's numbers and month, less the time: "Nov 03 2014". "" where it can't be a date.

    A bare number, or one such as 10.1.12, could be an id or a version unless its column is `named`.
    """
    if _NUMBER.fullmatch(value):
        return value if named else ""
    bare = _TIME.sub(" ", value[-80:]).strip()
    found = _FIELD.findall(bare)
    if any(month for month, _ in found):
        could_be_a_day = len(found) == 2 and re.search(r"[a-z.] \d\d?$", bare)  # "March 14"
        sure = not could_be_a_day
    else:
        like_a_version = re.fullmatch(r"([1-9]\d?\.){2}\d\d?|\d+\.\d+", value)
        sure = bool(_NUMERIC.fullmatch(bare)) and (named or not like_a_version)
    return " ".join(map("".join, found)) if sure else ""


def _oddness(dates: dict[str, date]) -> int:
    """Reviews are recent, close together and not from the future. That settles 24-03-27."""
    first, last = min(dates.values()).year, max(dates.values()).year
    age = date.today().year - last
    return 3 * (last - first) + (age if age >= 0 else 100)


@lru_cache(maxsize=20_000)
def _parsed(text: str, pattern: str) -> date | None:
    with suppress(ValueError):
        if 1900 <= (day := datetime.strptime(text, pattern).date()).year < 2100:
            return day
    return None


def _in_order(order: str, fields: str, others: Sequence[str] = _PLAIN) -> date | None:
    orders = order, _SWAPPED.get(order, order), *others
    return next(filter(None, (_parsed(fields, each) for each in orders)), None)


def _run_together(number: str) -> date | None:
    """201411, 20141103, and so on to the second."""
    digits = number.removesuffix(".0")
    if len(digits) not in (6, 8, 10, 12, 14):
        return None
    return _parsed(digits, "%Y%m%d%H%M%S"[: len(digits) - 2])


def _counted(number: str) -> date | None:
    """Excel's days, or Unix time in seconds to billionths of one, from 1995 to the 2030s."""
    whole = int(re.split("[.,]", number)[0]) if _NUMBER.fullmatch(number) else 0
    if 35_000 <= whole < 50_000:
        return date(1899, 12, 30) + timedelta(whole)
    seconds = (each for step in range(4) if 8e8 <= (each := whole // 1000**step) < 2e9)
    return next((date(1970, 1, 1) + timedelta(seconds=each) for each in seconds), None)
