"""The texts that check the models, which no recipe may train on."""

import json
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent
FILES = (
    "tests/verdicts.jsonl",
    "benchmarks/behaviours.jsonl",
    "benchmarks/languages.jsonl",
    "benchmarks/meanings.jsonl",
)
_HEADING = re.compile(r"(?:^|\n|[.;] )([^\n:;?·.]+?)(?=[:?\n]|\.\.\.| [-–—·=] )")


def cases(name: str) -> list[dict[str, str]]:
    return list(map(json.loads, (ROOT / name).read_bytes().splitlines()))


def _key(text: str) -> str:
    return re.sub(r"[\s.,!'’]", "", text.lower())


@cache
def _texts() -> set[str]:
    planted = re.findall(r'"(.*?)"', (ROOT / "benchmarks/complaints.json").read_text("utf-8"))
    return {
        "",
        *map(_key, planted),
        *(_key(each["text"]) for name in FILES for each in cases(name)),
    }


@cache
def _headings() -> set[str]:
    texts = (each["text"] for each in cases(FILES[-1]) if each["kind"] == "an empty section")
    return {_key(heading) for text in texts for heading in _HEADING.findall(text)}


def is_held_out(text: str) -> bool:
    """Whether a check has this text, or one of its headings over an empty section."""
    return _key(text) in _texts() or not _headings().isdisjoint(map(_key, _HEADING.findall(text)))
