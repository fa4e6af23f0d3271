"""Making anyone's text safe to show: it must not steer a terminal, an XML parser or a reader."""

import re

_PICTURED = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"}
_STEERING = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_INVALID = re.compile("[\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """Control characters become their pictures (␛), and direction overrides are dropped."""
    if text.isprintable():
        return text
    return valid(_STEERING.sub("", text.translate(_PICTURED)))


def valid(text: str) -> str:
    """With U+FFFD for each code point that no file can hold."""
    return text if text.isascii() else _INVALID.sub("\ufffd", text)


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def percent(probability: float) -> str:
    """A model is never certain, so rounding must not say that it is."""
    if probability >= 0.995:
        return ">99%"
    return "<1%" if probability < 0.005 else f"{probability:.0%}"


def signed(number: float, digits: int) -> str:
    """With its sign, unless it rounds to zero."""
    return f"{number:+.{digits}f}" if round(number, digits) else f"{0:.{digits}f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
