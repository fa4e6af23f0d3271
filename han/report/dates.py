"""A column of dates, as people write them -> months. One format reads the whole column."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from typing import NamedTuple

Format = Callable[[str], date | None]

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
_SAMPLE, _ENOUGH = 50, 0.8


class Months(NamedTuple):
    of: dict[str, str]  # "2024-03" for each value that is a date
    note: str


def find_months(column: str, values: Sequence[str]) -> Months | None:
    """Given a column's distinct values, none of them blank. None unless nearly all are dates."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", column).casefold().strip()
    if not values or _OTHER_NAME.search(name):
        return None
    named = bool(_DATE_NAME.search(name))
    sample = [_fields(value, named) for value in values[:: 1 + len(values) // _SAMPLE]]
    if sum(map(bool, sample)) < _ENOUGH * len(sample):
        return None

    seen = [order for order in (*_ORDERS, *_PLAIN) if any(_parsed(x, order) for x in sample)]
    formats: dict[str, Format] = {order: partial(_in_order, order) for order in seen}
    formats |= {"digits": _run_together, "epoch": _since_1970, "serial": _excel_serial}
    fits = [key for key, read in formats.items() if _share_read(read, sample) >= _ENOUGH]
    if not fits:
        return None
    if "." in values[0][:3]:  # dots go with the day first
        fits.sort(key=lambda key: _ORDERS.get(key) != "day first")
    fields = {value: _fields(value, named) for value in values}
    distinct = set(fields.values())
    readings = {key: {x: day for x in distinct if (day := formats[key](x))} for key in fits}
    best = min(readings, key=lambda key: (-len(readings[key]), _oddness(readings[key])))
    dates, note = readings[best], ""
    if any(len(other) == len(dates) and other != dates for other in readings.values()):
        example = _TIME.sub("", values[0]).strip(" ,")
        read_as = _ORDERS.get(best, "as numbers")
        note = f"Dates such as {example} could be either way, and are read {read_as}."
    return Months({value: f"{dates[x]:%Y-%m}" for value, x in fields.items() if x in dates}, note)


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


def _share_read(read: Format, sample: list[str]) -> float:
    return sum(bool(read(each)) for each in sample) / len(sample)


def _oddness(dates: dict[str, date]) -> int:
    """Reviews are recent, close together and not from the future. That settles 24-03-27."""
    first, last = min(dates.values()).year, max(dates.values()).year
    age = date.today().year - last
    return 3 * (last - first) + (age if age >= 0 else 100)


def _parsed(text: str, pattern: str) -> date | None:
    with suppress(ValueError):
        if 1900 <= (day := datetime.strptime(text, pattern).date()).year < 2100:
            return day
    return None


def _in_order(order: str, fields: str) -> date | None:
    return next(filter(None, (_parsed(fields, each) for each in (order, *_PLAIN))), None)


def _run_together(number: str) -> date | None:
    """201411, 20141103, and so on to the second."""
    digits = number.removesuffix(".0")
    if len(digits) not in (6, 8, 10, 12, 14):
        return None
    return _parsed(digits, "%Y%m%d%H%M%S"[: len(digits) - 2])


def _since_1970(number: str) -> date | None:
    """Seconds, or thousandths, millionths or billionths of one, from 1995 to 2033."""
    whole = _whole_part(number)
    seconds = (each for step in range(4) if 8e8 <= (each := whole // 1000**step) < 2e9)
    return next((date(1970, 1, 1) + timedelta(seconds=each) for each in seconds), None)


def _excel_serial(number: str) -> date | None:
    """Days, from 1995 to 2036."""
    days = _whole_part(number)
    return date(1899, 12, 30) + timedelta(days) if 35_000 <= days < 50_000 else None


def _whole_part(number: str) -> int:
    return int(re.split("[.,]", number)[0]) if _NUMBER.fullmatch(number) else 0
