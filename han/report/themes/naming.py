"""A group's name: a short phrase from its clauses that says what many of them say."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from han.report.themes import grammar
from han.report.themes.claims import claims
from han.report.themes.clauses import MILD, Clauses
from han.report.themes.grouping import LARGE, Group
from han.report.themes.phrases import phrases, states, subjects
from han.report.themes.space import Space
from han.text.unspaced import is_unspaced

_READ, _TRIED = 80, 4  # of a group's clauses, and of each kind of phrase
_TRUE = 0.25  # the share of the clauses that must make each of a name's claims
_SUBJECT = 0.35  # the share that must speak of a subject, for it to be the name
_MOST = 0.6  # the share that must speak of a product, such as a blouse, for the name to
_VARIED = 8  # clauses; so many may say one thing with no word in common
_CLEAR_GROUP = 0.85  # the mean stance that a small group needs, if it makes no statement
_PADDING = 2  # the most words of a name that claim nothing
_FEW = 200  # reviews; in fewer hardly a word comes up twice, so one clause may name its group
# What a phrase gains, beside its likeness to the group's centre:
_SUPPORT = 0.13  # for each factor of e in the share of clauses that bear it out
_OPINION = 0.18  # for being a complaint, or praise, by itself
_WHOLE = 0.3  # for starting and ending where a statement does
_EACH_WORD = -0.025
_EXCESS = 0.04  # for "too"
_STATEMENT = 0.13  # for a word such as "is", "too" or "not"


class _Candidate(NamedTuple):
    text: str
    true: bool
    says: bool  # whether it says something of its subject
    score: float  # for all but its meaning
    needs: float  # the opinion that makes it a statement: "hangs horribly", but not "phone calls"


def names(clauses: Clauses, space: Space, groups: Sequence[Group], sign: int) -> list[str]:
    """The best true statement, or else the subject: "the zipper". "" where nothing fits.

    `sign` is that of the stance that a name should have, or 0.
    """
    tried = [_candidates(clauses, space, group, sign) for group in groups]
    every = [each.text for candidates, _ in tried for each in candidates]
    stances = sign * clauses.sides.stances(every) if clauses.sides else np.ones(len(every))
    opinions, finalists = dict(zip(every, stances.clip(-1, 1), strict=True)), []
    for group, (candidates, subject) in zip(groups, tried, strict=True):
        fit = {x: x.score + _OPINION * opinions[x.text] for x in candidates}
        stance = sign * clauses.stances[group.clauses].mean() if sign else _CLEAR_GROUP
        sure = len(group.clauses) >= LARGE or (stance >= _CLEAR_GROUP and len(group.clauses) > 3)
        varied = (sure and len(group.clauses) >= _VARIED) or len(clauses.reviews) < _FEW
        finalists.append(
            {x.text: fit[x] for x in fit if x.true and x.says and opinions[x.text] > x.needs}
            or {x: 0 for x in [subject] if subject and sure}
            or {x.text: fit[x] for x in fit if x.true and sure}
            or {x.text: fit[x] for x in fit if x.says and varied}
        )
    every = [text for each in finalists for text in each]
    vectors = dict(zip(every, space.place(every), strict=True))
    return [
        max(scores, key=lambda text: scores[text] + vectors[text] @ group.centre, default="")
        for group, scores in zip(groups, finalists, strict=True)
    ]


def _candidates(
    clauses: Clauses, space: Space, group: Group, sign: int
) -> tuple[list[_Candidate], str]:
    """The likeliest phrases of each kind, and the subject that most clauses share."""
    chosen = group.clauses[clauses.original[group.clauses]]
    texts = [clauses.texts[at] for at in chosen[:: 1 + len(chosen) // _READ]]
    uses = Counter(claim for text in texts for claim in claims(text))
    products = {claim for each in space.products for claim in claims(each)}

    def support(phrase: str) -> float:
        """The share of the other clauses that make its rarest claim."""
        counts = ((uses[x] - 1) * (_TRUE / _MOST if x in products else 1) for x in claims(phrase))
        return min(counts, default=0) / max(len(texts) - 1, 1)

    things = Counter(each for text in texts for each in set(subjects(text)))
    counts, whole = Counter[str](), dict[str, float]()
    for text in texts:
        for phrase, share in dict(phrases(text)).items():
            counts[phrase] += 1
            whole[phrase] = max(whole.get(phrase, 0), share)
    kinds = dict[tuple[bool, bool], list[_Candidate]]()
    for phrase, count in counts.items():
        denials = grammar.has_denial(phrase) <= any(denied for _, denied in claims(phrase))
        words = grammar.words(phrase)
        lean = len(words) - len(claims(phrase)) <= _PADDING or words[0] == "i"
        lean &= len(set(words)) == len(words) or is_unspaced(phrase)
        if claims(phrase) and denials and lean and phrase not in things:
            held = (max(support(phrase), 0.02) * count / len(texts)) ** 0.5
            score = _SUPPORT * np.log(held) + _WHOLE * whole[phrase] + _form(words, sign)
            says = whole[phrase] > 0 and (states(phrase) or len(grammar.terms(phrase)) > 1)
            kind, needs = (support(phrase) >= _TRUE, says), MILD if states(phrase) else 2 * MILD
            kinds.setdefault(kind, []).append(_Candidate(phrase, *kind, score, needs))
    tried = [x for each in kinds.values() for x in nlargest(_TRIED, each, lambda x: x.score)]
    named = (each for each in things if things[each] > 1 and support(each) >= _SUBJECT)
    subject = max(named, key=lambda each: things[each] * len(each.split()) ** 2, default="")
    if subject in space.products[:2]:  # "the tablet" is every review's subject
        return [x for x in tried if x.true and x.says], ""
    return [x for x in tried if x.true or x.says], subject and f"the {subject}"


def _form(words: list[str], sign: int) -> float:
    length = len(words) / (2 if is_unspaced(words[0]) else 1)
    statement = _STATEMENT * states(" ".join(words)) + _EXCESS * ("too" in words)
    return _EACH_WORD * length + abs(sign) * statement
