"""The words and phrases in assets/pages.toml and assets/ordinary.txt, each read on first use."""

import re
import tomllib
from functools import cache
from typing import Any

from han.locations import asset

_NAMED = re.compile(r"\{([a-z_]+)\}")


@cache
def _pages() -> dict[str, Any]:
    return tomllib.loads(asset("pages.toml"))


@cache
def listed(*names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in _pages()["words"][name].split())


def _expand(pattern: str) -> str:
    def alternatives(named: re.Match[str]) -> str:
        lines = _pages()["phrases"].get(named[1], "").splitlines() or sorted(listed(named[1]))
        return f"(?:{_expand('|'.join(lines))})"

    return _NAMED.sub(alternatives, pattern)


@cache
def phrase(pattern: str) -> re.Pattern[str]:
    """A regular expression that ignores case, in which {name} stands for a phrase or a list."""
    return re.compile(_expand(pattern), re.IGNORECASE)


@cache
def _ordinary() -> tuple[frozenset[str], frozenset[str]]:
    plain, verdicts = re.sub("#.*", "", asset("ordinary.txt")).strip().split("\n\n")
    return frozenset(f"{plain} {verdicts}".split()), frozenset(verdicts.split()) | listed("verdict")


def is_ordinary(word: str) -> bool:
    """Whether a word in lower case is plain English, and no name."""
    return word in _ordinary()[0]


def is_verdict(word: str) -> bool:
    return word in _ordinary()[1]
