"""A group's name: a short phrase from its clauses that says what they all say."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from han.report.themes import grammar
from han.report.themes.clauses import Clauses
from han.report.themes.grouping import Group
from han.report.themes.phrases import MOST_CHARACTERS, phrases, states, subjects
from han.report.themes.space import Space
from han.text.unspaced import is_unspaced

Claim = tuple[str, bool]  # a term, and whether its text holds a denial

_READ, _TRIED = 120, 5  # of a group's clauses, and of each kind of phrase
# What a phrase gains, beside its likeness to the group's centre:
_COMMON, _ENOUGH = 0.13, 30  # for each factor of e in the clauses that hold it, up to so many
_OPINION = 0.18  # for being a complaint, or praise, by itself
_WHOLE = 0.3  # for starting and ending where a statement does
_ALONE = -0.25  # for being one word, which is seldom more than a subject
_EACH_WORD = -0.015
_EXCESS = 0.04  # for "too"
_STATEMENT = 0.13  # for a word such as "is", "too" or "not"


def names(clauses: Clauses, space: Space, groups: Sequence[Group], sign: int) -> list[str]:
    """No two are the same. `sign` is that of the stance that a name should have, or 0."""
    tried = [_candidates(clauses, group) for group in groups]
    every = [phrase for each in tried for phrase in each]
    vectors = iter(space.place(every))
    opinions = iter((sign * clauses.stances_of(every)).clip(-1, 1))
    found: list[str] = []
    for group, candidates in zip(groups, tried, strict=True):
        scores = {
            phrase: vector @ group.centre
            + _COMMON * np.log(min(support, _ENOUGH))
            + _WHOLE * whole
            + _OPINION * opinion
            + _form(phrase) * (1 if sign else 0.3)
            for (phrase, (support, whole)), vector, opinion in zip(
                candidates.items(), vectors, opinions, strict=False
            )
        }
        ranked = sorted(scores, key=lambda phrase: -scores[phrase])
        numbered = f"{ranked[0]} ({len(found) + 1})"
        found.append(next((phrase for phrase in ranked if phrase not in found), numbered))
    return found


def _form(phrase: str) -> float:
    excess = "too" in grammar.words(phrase)
    length = len(grammar.words(phrase)) / (2 if is_unspaced(phrase) else 1)
    return (
        _ALONE * (length <= 1)
        + _EACH_WORD * length
        + _STATEMENT * states(phrase)
        + _EXCESS * excess
    )


class _Candidate(NamedTuple):
    support: float  # how many clauses hold it, or at least its rarest word
    whole: float  # from 0 for a fragment, to 1 for all that some clause says


def _candidates(clauses: Clauses, group: Group) -> dict[str, _Candidate]:
    """The commonest phrases, and the complete statements of the most typical clauses."""
    texts = [clauses.texts[at] for at in group.clauses[clauses.original[group.clauses]][:_READ]]
    things = {each for text in texts for each in subjects(text)}
    uses = Counter(claim for text in texts for claim in _claims(text))
    counts, whole = Counter[str](), dict[str, float]()
    for text in texts:
        for phrase, share in dict(phrases(text)).items():
            if phrase not in things and not _denies_most(phrase, uses):
                counts[phrase] += 1
                whole[phrase] = max(whole.get(phrase, 0), share)
    support = {
        phrase: (count * max(1, min((uses[each] for each in _claims(phrase)), default=1))) ** 0.5
        for phrase, count in counts.items()
    }
    repeated = [phrase for phrase, count in counts.items() if count > 1]
    repeated.sort(key=lambda phrase: -counts[phrase] * len(grammar.words(phrase)) ** 1.5)
    typical = sorted(
        (each for each in counts if len(grammar.words(each)) > 1), key=lambda t: -whole[t]
    )
    supported = sorted(typical, key=lambda phrase: (-whole[phrase], -support[phrase]))
    tried = [*repeated[:_TRIED], *typical[:_TRIED], *supported[:_TRIED]]
    first = " ".join(texts[0].lower().split())[:MOST_CHARACTERS]
    return {each: _Candidate(support[each], whole[each]) for each in tried} or {
        first: _Candidate(1, 1)
    }


def _claims(text: str) -> set[Claim]:
    denial = grammar.has_denial(text)
    return {(term, denial) for term in grammar.terms(text)}


def _denies_most(phrase: str, uses: Counter[Claim]) -> bool:
    """Whether it says "not see-through" in a group that mostly says "see-through"."""
    return any(denial and uses[term, False] > uses[term, True] for term, denial in _claims(phrase))


def denies(clause: str, name: str) -> bool:
    """Whether it says "not see-through" where the name is "see through"."""
    if grammar.has_denial(name):
        return False
    named, said = (grammar.words(text.replace("-", " ")) for text in (name, clause))
    key = next((word for word in reversed(named) if word not in grammar.SMALL), "")
    return key in said and not grammar.DENIALS.isdisjoint(said[: said.index(key)][-2:])
