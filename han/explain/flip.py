"""The search for a few words whose removal changes the verdict, or its side.

It removes the word that narrows the verdict's lead most, and measures again. Once the lead is lost,
it puts back every word that proves needless. A second try also removes the words that gradients
rank highest, and puts words back again. A lead is a difference of logarithms, which keeps moving
where a probability is stuck near 1.
"""

import numpy as np

from han.explain.inquiry import Inquiry, checked_target
from han.explain.methods.method import Score
from han.explain.records import Target
from han.models.arrays import Floats, Integers, Mask

MOST_WORDS = 60
_POOL = 300  # the strongest words of the first round, which all later rounds choose among
_SHORTLIST = 24  # the strongest of those, which are measured in every round
_ROUNDS = 8  # between measurements of the whole pool
_CLEAR = 1e-3  # the lead must be lost by more than rounding could undo
_STEPS = 6  # of gradients, which only rank words here


def flipping_words(inquiry: Inquiry, target: Target) -> Integers | None:
    """Their places among the words that are read, in order; or None."""
    inquiry.plan("flip", None)
    if (words := len(inquiry.passage.spans)) < 2:
        return None
    pulls = inquiry.pulls if checked_target(target) else None
    own = np.eye(len(inquiry.verdict))[inquiry.verdict.argmax()]
    wanted = own == 0 if pulls is None else pulls < 0

    def lead(kept: Mask) -> Floats:
        """Below 0 where a wanted label is the verdict, and any rating has crossed over too."""
        p = inquiry.read(kept).clip(1e-300)
        leads = np.log(p[:, ~wanted].max(axis=1)) - np.log(p[:, wanted].max(axis=1))
        if pulls is not None:
            leads = np.maximum(leads, np.log(p @ pulls.clip(0)) - np.log(p @ (-pulls).clip(0)))
        return np.asarray(leads)

    search = Search(lead, words, inquiry.model.budget - 1)
    progress = inquiry.progress or (lambda _: None)
    inquiry.progress = lambda _: progress(search.done)  # its variants are not known beforehand
    removed = search.remove(min(MOST_WORDS, words - 1))
    if removed is not None:
        removed = search.restore(removed)
        can_try_again = "gradients" in inquiry.model.methods and search.budget > _SHORTLIST**2
        if len(removed) > 2 and can_try_again:
            found = inquiry.attribute("gradients", own if pulls is None else pulls, _STEPS, 0)
            removed = min(removed, search.try_again(removed, found.words), key=len)
    progress(1.0)
    return removed


class Search:
    def __init__(self, lead: Score, words: int, budget: int) -> None:
        self.lead, self.kept, self.budget = lead, np.ones(words, dtype=bool), budget
        self.done = 0.0

    def remove(self, most: int) -> Integers | None:
        pool = np.arange(len(self.kept))
        for count in range(most):
            self.done = count / most
            if count % _ROUNDS == 0:
                candidates = pool[self.kept[pool]]
            if len(candidates) > self.budget:
                break
            leads = self.leads(candidates)
            ranked = candidates[np.argsort(leads, kind="stable")]
            if not count:
                pool = ranked[: min(_POOL, max(self.budget // 6, 2 * MOST_WORDS))]
            self.kept[ranked[0]], candidates = False, ranked[1 : 1 + _SHORTLIST]
            if leads.min() < -_CLEAR:
                return np.flatnonzero(~self.kept)
        return None

    def restore(self, removed: Integers) -> Integers:
        while 1 < len(removed) <= self.budget and (leads := self.leads(removed)).min() < -_CLEAR:
            self.kept[removed[leads.argmin()]] = True
            removed = np.delete(removed, leads.argmin())
        return removed

    def try_again(self, removed: Integers, values: Floats) -> Integers:
        """Removing one word at a time overlooks words that repeat each other. Gradients do not."""
        self.kept[np.argsort(-values)[: min(_SHORTLIST, (self.kept.sum() - 1) // 2)]] = False
        more = np.flatnonzero(~self.kept)
        fewer = self.restore(more)
        return fewer if len(fewer) < len(more) else removed  # or else `more` may be no flip

    def leads(self, words: Integers) -> Floats:
        """The lead with each of these words removed, or put back if it is out."""
        self.budget -= len(words)
        return self.lead(self.kept ^ (np.arange(len(self.kept)) == words[:, None]))
