"""What a clause claims, word by word: "it is not itchy" denies what "it itches" says."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from han.report.themes import grammar
from han.report.themes.clauses import CLEAR, Clauses
from han.report.themes.grouping import Group, Side
from han.report.themes.opposites import ENDS
from han.text.unspaced import is_unspaced

Claim = tuple[str, bool]  # a word's stem, and whether it is denied

_ARTICLES, _WISHES, _STOPS = map(grammar.listed, ("articles", "wishes", "stops"))
_EMPTY = grammar.SMALL - {"much"} | grammar.listed("vague")
_MARKS = regex.compile(r"[,;:.!?()]")
_ENDING = regex.compile(r"(?<=\w{3})(?:'s|ing|e[drs]|ly|[sye])+$")
_GAP = 0.25  # between the verdicts on reviews that say a word and on those that deny it
_SCOPE, _USUAL = 5, 0.3  # the words that a denial reaches; the share of clauses with a key word


@lru_cache(maxsize=20_000)
def claims(text: str) -> frozenset[Claim]:
    if not text.isascii() and any(map(is_unspaced, text)):
        return frozenset((term, grammar.has_denial(text)) for term in grammar.terms(text))
    found = set()
    for part in _MARKS.split(grammar.spelled_out(text).replace("-", " ")):
        left, words = 0, grammar.words(part)
        for word in words:
            if word in grammar.DENIALS:  # "I wish it weren't so itchy" denies nothing
                left = _SCOPE * _WISHES.isdisjoint(words)
                continue
            if word not in _EMPTY:
                found.add((stem(word), left > 0))
            left = 0 if word in _STOPS or word in _ARTICLES else left - 1
    return frozenset(found)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The words at one end of a scale share one."""
    return str(ENDS.get(word) or regex.sub(r"(.)\1$", r"\1", _ENDING.sub("", word)))


def agreeing(clauses: Clauses, side: Side, group: Group, examples: Sequence[str] = ()) -> Group:
    """Less the clauses that say the opposite of the rest, which the encoder puts beside them.

    "Not see-through" is no complaint and "not flattering" is. The examples tell which, or else
    the verdicts on the whole reviews that say each.
    """
    said = {at: claims(clauses.texts[at]) for at in group.near[:: 1 + len(group.near) // 300]}
    given = {claim for text in examples for claim in claims(text)}
    wrong = {(word, not denied) for word, denied in given} - given
    stems = [word for each in said.values() for word, _ in each]
    for word in {word for word in set(stems) if stems.count(word) >= _USUAL * len(said)}:
        plain, denied = ([at for at in said if (word, way) in said[at]] for way in (False, True))
        if plain and denied and (word, True) not in given and (word, False) not in given:
            gap = side.support[plain].mean() - side.support[denied].mean()
            wrong |= {(word, bool(gap > 0))} if abs(gap) > _GAP else set()
    kept = [
        not any(
            denied or side.strengths[at] < CLEAR for _, denied in claims(clauses.texts[at]) & wrong
        )
        for at in group.clauses
    ]
    return group._replace(clauses=group.clauses[kept], likeness=group.likeness[kept])
