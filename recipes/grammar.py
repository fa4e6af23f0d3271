"""Short labelled texts as they were written, and from templates.txt filled by slots.txt."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random

HERE = Path(__file__).parent
_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\{(\w+[+-]?)\}")
_PAIR = re.compile(r"\[([^|]*)\|([^|]*)\]")
_SWAP = {"+}": "-}", "-}": "+}"}
_SIDES = {"1": "-", "2": "-", "4": "+", "5": "+"}
_WRITTEN = ("sentences.txt", "headlines.txt", "facts.txt")
_NO_EVENTS = ("sarcasm", "twists")
_FROM_CORPORA = ("event+", "event-", "word+", "word-")
_PLAIN_KINDS = ("verdict", "negated praise", "implied by facts")


def sections(name: str) -> Iterator[tuple[str, list[str]]]:
    for part in (HERE / name).read_text("utf-8").split("\n## ")[1:]:
        heading, *lines = filter(None, part.splitlines())
        yield heading, lines


def written() -> Iterator[tuple[str, str, str]]:
    """Each text that was written whole, its label and its kind."""
    for heading, lines in chain(*map(sections, _WRITTEN)):
        label, kind = heading.split(" ", 1)
        yield from ((line, label, kind) for line in lines)


def _both(line: str) -> tuple[str, str]:
    return _PAIR.sub(r"\1", line), _PAIR.sub(r"\2", line)


def written_pairs() -> Iterator[tuple[str, str, str]]:
    """The file, the complaint and the praise of each line in written/."""
    for path in sorted(HERE.glob("written/*.txt")):
        for _, lines in sections(f"written/{path.name}"):
            yield from ((path.stem, *_both(line)) for line in lines)


def pairs() -> Iterator[tuple[str, str, str]]:
    """The slot, the complaint and the praise of each line that fills one."""
    yield from (("event", *both) for file, *both in written_pairs() if file not in _NO_EVENTS)
    for slot, lines in sections("turns.txt"):
        yield from ((slot, *_both(line)) for line in lines)


def _choices(lines: list[str]) -> list[str]:
    """A line with choices inside its choices is kept whole, and counts as ten."""
    choices = []
    for line in lines:
        nested = line.count("(") == line.count(")") > 0  # which a line of smileys is not
        choices += [f"({line})"] * 10 if nested else line.split("|")
    return choices


def _swapped(template: str) -> str:
    return re.sub(r"[+-]\}", lambda end: _SWAP[end[0]], template)


class Grammar:
    def __init__(self, real: dict[str, list[str]], chance: Random) -> None:
        """`real` has more from the corpora for the slots "view", "event" and "word", + and -."""
        self._chance = chance
        self._slots = {name: _choices(lines) for name, lines in sections("slots.txt")}
        self._groups: list[tuple[str, int, list[str]]] = []
        pools: dict[str, list[str]] = {"view+": [], "view-": [], "fact": []}
        self._whole = {name: list(real.get(name, [])) for name in [*pools, *_FROM_CORPORA]}
        for slot, complaint, praise in pairs():
            pools.setdefault(slot + "-", []).append(complaint)
            pools.setdefault(slot + "+", []).append(praise)
        for heading, lines in sections("templates.txt"):
            labels, count, kind = heading.split(" ", 2)
            sides = list(zip(labels.split("/"), (lines, [*map(_swapped, lines)]), strict=False))
            for label, templates in sides:
                self._groups.append((label, int(count) // len(sides), templates))
                if kind == "fact":
                    pools["fact"] += templates
                elif kind.startswith("view"):  # plain views count more, or "not" would mark a side
                    pools["view" + _SIDES[label]] += templates * (4 if kind == "view" else 1)
        self._slots |= pools
        for text, label, kind in written():
            if kind == "fact" or kind in _PLAIN_KINDS:
                self._whole["fact" if label == "0" else "view" + _SIDES[label]].append(text)

    def texts(self, share: float = 1) -> Iterator[tuple[str, str]]:
        for label, count, templates in self._groups:
            for template in self._chance.choices(templates, k=round(share * count)):
                text = re.sub(r" (?=[,.;?](?: |\.))", "", " ".join(self._fill(template).split()))
                text = re.sub(r"\ba (?=[aeio]|un|ug)(?!one)", "an ", text)
                text = re.sub(" ?¶ ?", "\n", text).replace("␣", " ")
                yield re.sub(r"(^|\n|[.?!] )[a-z]", lambda start: start[0].upper(), text), label

    def _fill(self, template: str) -> str:
        has_choices = "|" in template  # or its brackets are a smiley's
        while has_choices and _CHOICE.search(template):
            template = _CHOICE.sub(lambda found: self._chance.choice(found[1].split("|")), template)
        return _SLOT.sub(lambda found: self._slot(found[1]), template)

    def _slot(self, name: str) -> str:
        if self._whole.get(name) and self._chance.random() < (0.8 if "word" in name else 0.4):
            return self._chance.choice(self._whole[name]).rstrip(".!? ")
        return self._fill(self._chance.choice(self._slots[name]))
