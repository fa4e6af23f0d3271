"""A group's name: a short phrase from its clauses that says what they all say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice, pairwise

import numpy as np

from han.text.unspaced import is_unspaced
from han.themes import grammar
from han.themes.clauses import Clauses
from han.themes.grouping import Group
from han.themes.space import Space

_MAY_START, _MAY_END = grammar.listed("may_start"), grammar.listed("may_end")
_COPULAS = grammar.listed("copulas")
_STATING = grammar.listed("links") - {"and"} | grammar.listed("degrees") | grammar.DENIALS
_READ, _TRIED = 120, 5  # of a group's clauses, and of each kind of phrase
_LONGEST, _LONGEST_UNSPACED, _MOST_CHARACTERS = 5, 7, 48  # words, words and characters
# What a phrase gains, beside its likeness to the group's centre:
_COMMON, _ENOUGH = 0.13, 30  # for each factor of e in the clauses that hold it, up to so many
_OPINION = 0.18  # for being a complaint, or praise, by itself
_ALONE = -0.25  # for being one word, which is seldom more than a subject
_EACH_WORD = -0.015
_EXCESS = 0.04  # for "too"
_STATEMENT = 0.13  # for a word such as "is", "too" or "not"


def names(clauses: Clauses, space: Space, groups: Sequence[Group], sign: int) -> list[str]:
    """No two are the same. `sign` is that of the stance that a name should have, or 0."""
    tried = [_candidates(clauses, group) for group in groups]
    phrases = [phrase for each in tried for phrase in each]
    vectors = iter(space.place(phrases))
    opinions = iter((sign * clauses.stances_of(phrases)).clip(-1, 1))
    found: list[str] = []
    for group, counts in zip(groups, tried, strict=True):
        scores = {
            phrase: vector @ group.centre
            + _COMMON * np.log(min(count, _ENOUGH))
            + _OPINION * opinion
            + _form(phrase) * (1 if sign else 0.3)
            for (phrase, count), vector, opinion in zip(
                counts.items(), vectors, opinions, strict=False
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
        + _STATEMENT * _states(phrase)
        + _EXCESS * excess
    )


def _candidates(clauses: Clauses, group: Group) -> dict[str, float]:
    """The likeliest phrases, and how many clauses hold each, or at least its rarest word."""
    chosen = group.clauses[clauses.original[group.clauses]][:_READ]
    found = [list(dict.fromkeys(_phrases(clauses.texts[at]))) for at in chosen]
    denying = sum(grammar.has_denial(clauses.texts[at]) for at in chosen)
    if denying < 0.65 * len(
        chosen
    ):  # "not see-through" is a few clauses' point, and not the group's
        found = [list(filterfalse(grammar.has_denial, each)) for each in found]
    subjects = {each for at in chosen for each in _subjects(clauses.texts[at])}
    found = [[phrase for phrase in each if phrase not in subjects] for each in found]
    counts = Counter(phrase for each in found for phrase in each)
    longer = sorted(counts, key=lambda phrase: -counts[phrase] * len(grammar.words(phrase)) ** 1.5)
    common = [phrase for phrase in longer if counts[phrase] > 1]
    uses = Counter(term for at in chosen for term in set(grammar.terms(clauses.texts[at])))
    rarest = {each: min((uses[t] for t in grammar.terms(each)), default=1) for each in counts}
    statements = (each for each in longer if _states(each) and len(grammar.terms(each)) > 1)
    # The most typical clauses may each say it in words of their own.
    typical = [max(each, key=len) for each in found[:_TRIED] if each]
    tried = [*common[:_TRIED], *sorted(statements, key=lambda t: -rarest[t])[:_TRIED], *typical]
    whole = " ".join(clauses.texts[chosen[0]].lower().split())[:_MOST_CHARACTERS]
    return {phrase: (counts[phrase] * max(rarest[phrase], 1)) ** 0.5 for phrase in tried} or {
        whole: 1
    }


def _phrases(clause: str) -> Iterator[str]:
    """Its runs of a few words that hold no punctuation, and do not stop in mid-phrase."""
    text = " ".join(clause.lower().replace("’", "'").split())
    words = list(grammar.WORD.finditer(text))
    for at, first in enumerate(words):
        if first[0] in grammar.SMALL and first[0] not in _MAY_START:
            continue
        if at and is_unspaced(first[0]) and words[at - 1][0] in grammar.DENIALS:
            continue  # the rest of the phrase would say the opposite
        says, longest = False, _LONGEST_UNSPACED if is_unspaced(first[0]) else _LONGEST
        for last, following in islice(pairwise([*words[at : at + longest + 1], None]), longest):
            if not last or last.end() - first.start() > _MOST_CHARACTERS:
                break
            says = says or last[0] not in grammar.SMALL
            stops = not following or bool(text[last.end() : following.start()].strip())
            whole = stops or (following and following[0] in grammar.SMALL)
            if says and whole and (last[0] not in grammar.SMALL or last[0] in _MAY_END):
                yield text[first.start() : last.end()]
            if stops:
                break


def _subjects(clause: str) -> Iterator[str]:
    words = grammar.words(clause)
    for at, word in enumerate(words):
        if word in _COPULAS:
            endings = (" ".join(words[first:at]) for first in range(max(at - 3, 0), at))
            yield from filterfalse(_states, endings)


def _states(phrase: str) -> bool:
    return not _STATING.isdisjoint(grammar.words(phrase))


def denies(clause: str, name: str) -> bool:
    """Whether it says "not see-through" where the name is "see through"."""
    if grammar.has_denial(name):
        return False
    named, said = (grammar.words(text.replace("-", " ")) for text in (name, clause))
    key = next((word for word in reversed(named) if word not in grammar.SMALL), "")
    return key in said and not grammar.DENIALS.isdisjoint(said[: said.index(key)][-2:])
