"""The texts that check the models, which no recipe may train on."""

import json
import re
from collections import Counter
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
_SMALL = "a an the and but of to in on at for it i my we our was is that this with they you me so"
_RETOLD = 0.6  # the share of a check's other words that makes a text a retelling of it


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


def _words(text: str) -> set[str]:
    return set(re.findall("[a-z']+", text.lower())).difference(_SMALL.split())


@cache
def _sentences_by_word() -> dict[str, list[frozenset[str]]]:
    kinds, found = ("sarcasm", "sincere, in sarcasm's words", "an implied opinion"), {}
    for case in [*cases(FILES[0]), *cases(FILES[-1])]:
        if case["kind"] in kinds and len(words := frozenset(_words(case["text"]))) > 2:
            for word in words:
                found.setdefault(word, []).append(words)
    return found


def is_held_out(text: str) -> bool:
    """Whether a check has this text, most of its words, or its heading over an empty section."""
    shared = Counter(each for word in _words(text) for each in _sentences_by_word().get(word, ()))
    return (
        _key(text) in _texts()
        or any(count >= _RETOLD * len(words) for words, count in shared.items())
        or not _headings().isdisjoint(map(_key, _HEADING.findall(text)))
    )
