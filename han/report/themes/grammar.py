"""The lists of assets/grammar.toml, and the words of a clause."""

import tomllib
from itertools import pairwise

import regex

from han import locations
from han.text.unspaced import is_unspaced
from han.text.words import UNSPACED

_LISTS = tomllib.loads(locations.asset("grammar.toml"))
_LETTERS = rf"[^\W_{UNSPACED}]+"
WORD = regex.compile(rf"[{UNSPACED}]|{_LETTERS}(?:['’-]{_LETTERS})*")
SCALES: list[list[str]] = _LISTS["scales"]


def listed(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


SMALL, DENIALS = listed("small"), listed("denials")
_FILLERS, _NOTS, _WORRIES = map(listed, ("fillers", "nots", "worries"))
_UN = regex.compile(r"(?i)\bun(?!der|i[tfvoq]|ex)(?=\w{3,}(?:ing|ble|ive|ful)\b|happy|even\b)")


def words(text: str) -> list[str]:
    """In lower case, with no punctuation. In Chinese and Japanese, each character is one."""
    found: list[str] = WORD.findall(text.lower().replace("’", "'"))
    return found


def terms(text: str) -> list[str]:
    """The words that say something. In Chinese, most words are a pair of characters."""
    found = ["" if word in SMALL or word[0].isdigit() else word for word in words(text)]
    pairs = [a + b for a, b in pairwise(found) if a and b and is_unspaced(a + b)]
    return [*pairs, *filter(None, found)]


def spelled_out(text: str) -> str:
    """With "not flattering" for "unflattering"."""
    return str(_UN.sub("not ", text))


def gist(text: str) -> str:
    """For the encoder: "The zip really doesn't close!" becomes "zip not close"."""
    said = words(spelled_out(text))
    kept = ("not" if word in _NOTS else word for word in said if word not in _FILLERS)
    return " ".join(kept) or text


def has_denial(text: str) -> bool:
    return not DENIALS.isdisjoint(words(text))


def says_something(clause: list[str]) -> bool:
    """False for "it was not", for "5'4, 130 lbs", and for "I was afraid it would itch"."""
    if not _WORRIES.isdisjoint(clause) and {"was", "would"} <= set(clause):
        return False
    others = [word for word in clause if not word[0].isdigit()]
    numbers = len(clause) - len(others)
    return (numbers < 2 or 2 * numbers < len(others)) and not SMALL.issuperset(others)
