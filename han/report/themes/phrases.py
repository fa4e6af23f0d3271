"""The phrases of a clause that could name a theme."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

import regex

from han.report.themes import grammar
from han.text.unspaced import is_unspaced

_MAY_START, _MAY_END = grammar.listed("may_start"), grammar.listed("may_end")
_COPULAS, _LINKS_ON = grammar.listed("copulas"), grammar.listed("links_on")
_AUXILIARIES, _ARTICLES = grammar.listed("auxiliaries"), grammar.listed("articles")
_OPEN_ENDED, _TAKE_ON = grammar.listed("open_ended"), grammar.listed("take_on")
_PRONOUNS = grammar.listed("subjects") - _ARTICLES - {"this"}
_NEVER, _COLOURS = _PRONOUNS | {"that"}, grammar.listed("colours")
_ADD_NOTHING = grammar.SMALL - _MAY_END
_STATING = grammar.listed("links") - {"and"} | grammar.listed("degrees") | grammar.DENIALS
_LONGEST, _LONGEST_UNSPACED, _MOST_CHARACTERS = 6, 7, 48  # words, words and characters


def phrases(clause: str) -> Iterator[tuple[str, float]]:
    """Its runs of a few words that hold no punctuation, and how whole each is."""
    text = " ".join(clause.lower().replace("’", "'").split())
    sentence, mark = grammar.words(text), text[-1]
    if len(sentence) <= _LONGEST and sentence[0] in _PRONOUNS and " ".join(sentence) + mark == text:
        yield text[:-1], 0.5 * (mark in ".!")  # "i was swimming in it"
    for found in _stretches(text):
        words = [each[0] for each in found]
        words = [f"{a} on" if a in _TAKE_ON and b == "on" else b for a, b in pairwise(["", *words])]
        for first, word in enumerate(words):
            if not _may_start(words, first):
                continue
            opens = grammar.SMALL.issuperset(words[:first]) or words[first - 1] in _COPULAS
            longest = _LONGEST_UNSPACED if is_unspaced(word) else _LONGEST
            for end in range(first + 1, min(first + longest, len(words)) + 1):
                last, following = words[end - 1], words[end] if end < len(words) else ""
                phrase = text[found[first].start() : found[end - 1].end()]
                if (
                    len(phrase) <= _MOST_CHARACTERS
                    and not grammar.SMALL.issuperset(words[first:end])
                    and (last not in grammar.SMALL or last in _MAY_END)
                    and last not in _OPEN_ENDED
                    and not any(x in _NEVER or x.isdigit() for x in words[first:end])
                    and not following.endswith(" on")
                    and (not following or following in grammar.SMALL or following.isdigit())
                ):
                    closes = not following or following in _LINKS_ON
                    closes |= last not in _MAY_END and _ADD_NOTHING.issuperset(words[end:])
                    yield phrase, (opens + closes) / 2


def _may_start(words: list[str], at: int) -> bool:
    word, before = words[at], words[max(at - (1 if is_unspaced(words[at]) else 3), 0) : at]
    if not grammar.DENIALS.isdisjoint(before):
        return False  # the phrase would say the opposite
    if word in _AUXILIARIES:
        return words[at + 1 : at + 2] == ["not"]
    if word == "not":
        return _AUXILIARIES.isdisjoint(before[-1:])
    return word not in grammar.SMALL or word in _MAY_START


def _stretches(text: str) -> Iterator[list[regex.Match[str]]]:
    """The words between one mark and the next."""
    stretch: list[regex.Match[str]] = []
    for word in grammar.WORD.finditer(text):
        if stretch and text[stretch[-1].end() : word.start()].strip():
            yield stretch
            stretch = []
        stretch.append(word)
    if stretch:
        yield stretch


def subjects(clause: str) -> Iterator[str]:
    """The things that it speaks of: "arm holes" in "the arm holes are"."""
    for stretch in _stretches(clause.lower()):
        words = [each[0] for each in stretch]
        for at in (at for at, word in enumerate(words) if word in _ARTICLES):
            thing = list(takewhile(lambda word: word not in grammar.SMALL, words[at + 1 : at + 4]))
            if at == 0 and _COPULAS.isdisjoint(words[len(thing) + 1 :][:1]):
                del thing[1:]  # "the zipper broke"
            if 0 < len(thing) < 3 and not states(" ".join(thing)) and thing[-1] not in _COLOURS:
                yield " ".join(thing)


def states(phrase: str) -> bool:
    return not _STATING.isdisjoint(grammar.words(phrase))
