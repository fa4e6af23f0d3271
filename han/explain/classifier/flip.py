"""The search for a few words whose removal changes the verdict.

It removes the word that narrows the verdict's lead most, and measures again. Once another label
leads, it puts back every word that proves needless. A second try also removes the words that
gradients rank highest, and puts words back again. A lead is a difference of logits, which keeps
moving where a probability is stuck near 1.
"""

import numpy as np

from han.explain.classifier.attribution import gradients
from han.explain.classifier.attribution.values import Question
from han.explain.classifier.variants import Mask, Variants
from han.explain.records import Floats
from han.network.documents import Documents, Integers
from han.network.network import Network
from han.progress import Progress

MOST_WORDS = 60
_POOL = 300  # the strongest words of the first round, which all later rounds choose among
_SHORTLIST = 24  # the strongest of those, which are measured in every round
_ROUNDS = 8  # between measurements of the whole pool
_GRADIENT_STEPS = 6
_CLEAR = 1e-3  # a new label must lead by more than rounding could undo


def flipping_words(network: Network, document: Documents, progress: Progress) -> Integers | None:
    """Their places in the document, in order; or None."""
    search = _Search(network, document, progress)
    removed = search.remove(min(MOST_WORDS, len(document.ids) - 1))
    if removed is not None:
        removed = search.restore(removed)
        if len(removed) > 2:
            removed = min(removed, search.try_again(removed), key=len)
    progress(1.0)
    return removed


class _Search:
    def __init__(self, network: Network, document: Documents, progress: Progress) -> None:
        self.network, self.document, self.progress = network, document, progress
        self.kept = np.ones(len(document.ids), dtype=bool)
        self.verdict = int(Variants(network, document).logits(self.kept[None]).argmax())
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
        question = Question(self.verdict, _GRADIENT_STEPS, 0, lambda _: self.progress(self.done))
        values = gradients.attribute(self.network, self.document, question).words
        self.kept[np.argsort(-values)[: min(_SHORTLIST, (self.kept.sum() - 1) // 2)]] = False
        more = np.flatnonzero(~self.kept)
        fewer = self.restore(more)
        return fewer if len(fewer) < len(more) else removed  # or else `more` may be no flip

    def leads(self, words: Integers) -> Floats:
        """The first verdict's lead with each of these words removed, or put back if it is out."""
        variants = Variants(self.network, self.document, self.kept)

        def kept(piece: slice) -> Mask:
            return np.asarray(self.kept ^ (np.arange(len(self.kept)) == words[piece, None]))

        steps = len(variants.lengths) + variants.lengths[variants.owners[words]]
        pieces = variants.read(kept, steps, lambda _: self.progress(self.done))
        logits = np.concatenate(list(pieces))
        others = np.delete(logits, self.verdict, axis=1).max(axis=1, initial=-np.inf)
        return np.asarray(logits[:, self.verdict] - others)
