"""The search for a few words whose removal changes the verdict.

It removes the word that narrows the verdict's lead most, and measures again. Once another label
leads, it puts back every word that proves needless. A second try also removes the words that
gradients rank highest, and puts words back again. A lead is a difference of logits, which keeps
moving where a probability is stuck near 1.
"""

import numpy as np

from han.explain.methods import gradients
from han.explain.methods.method import Question
from han.models.arrays import Floats, Integers
from han.models.hierarchical.model import HAN
from han.models.passage import Passage
from han.progress import Progress

MOST_WORDS = 60
_POOL = 300  # the strongest words of the first round, which all later rounds choose among
_SHORTLIST = 24  # the strongest of those, which are measured in every round
_ROUNDS = 8  # between measurements of the whole pool
_GRADIENT_STEPS = 6
_CLEAR = 1e-3  # a new label must lead by more than rounding could undo


def flipping_words(model: HAN, passage: Passage, progress: Progress) -> Integers | None:
    """Their places among the words that are read, in order; or None."""
    search = _Search(model, passage, progress)
    removed = search.remove(min(MOST_WORDS, len(passage.spans) - 1))
    if removed is not None:
        removed = search.restore(removed)
        if len(removed) > 2:
            removed = min(removed, search.try_again(removed), key=len)
    progress(1.0)
    return removed


class _Search:
    def __init__(self, model: HAN, passage: Passage, progress: Progress) -> None:
        self.model, self.passage, self.progress = model, passage, progress
        self.read, self.kept = model.variants(passage), np.ones(len(passage.spans), dtype=bool)
        self.verdict = int(next(self.read(self.kept[None])).argmax())
        self.done = 0.0

    def remove(self, most: int) -> Integers | None:
        pool = np.arange(len(self.kept))
        for count in range(most):
            self.done = count / most
            if count % _ROUNDS == 0:
                candidates = pool[self.kept[pool]]
            leads = self.leads(candidates)
            ranked = candidates[np.argsort(leads, kind="stable")]
            if not count:
                pool = ranked[:_POOL]
            self.kept[ranked[0]], candidates = False, ranked[1 : 1 + _SHORTLIST]
            if leads.min() < -_CLEAR:
                return np.flatnonzero(~self.kept)
        return None

    def restore(self, removed: Integers) -> Integers:
        while len(removed) > 1 and (leads := self.leads(removed)).min() < -_CLEAR:
            self.kept[removed[leads.argmin()]] = True
            removed = np.delete(removed, leads.argmin())
        return removed

    def try_again(self, removed: Integers) -> Integers:
        """Removing one word at a time overlooks words that repeat each other. Gradients do not."""
        weights, embed = np.eye(len(self.model.labels))[self.verdict], self.model.embed
        settings = _GRADIENT_STEPS, 0, lambda: embed(self.passage), weights, self.report
        values = gradients.attribute(Question(self.leads, self.passage.lengths, *settings)).words
        self.kept[np.argsort(-values)[: min(_SHORTLIST, (self.kept.sum() - 1) // 2)]] = False
        more = np.flatnonzero(~self.kept)
        fewer = self.restore(more)
        return fewer if len(fewer) < len(more) else removed  # or else `more` may be no flip

    def leads(self, words: Integers) -> Floats:
        """The first verdict's lead with each of these words removed, or put back if it is out."""
        tables = []
        for table in self.read(self.kept ^ (np.arange(len(self.kept)) == words[:, None])):
            tables.append(table)
            self.report()
        logits = np.log(np.concatenate(tables).clip(1e-300))
        others = np.delete(logits, self.verdict, axis=1).max(axis=1, initial=-np.inf)
        return np.asarray(logits[:, self.verdict] - others)

    def report(self, _share: float = 0) -> None:
        self.progress(self.done)
