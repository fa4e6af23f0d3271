"""han's attribution methods against Captum on stock layers, with the same weights, in turns.

python -m benchmarks.methods [-c NAME] [--words N] [--rounds N] [--threads N]
"""

import argparse
import time
from collections.abc import Callable
from statistics import median

import torch
from captum.attr import IntegratedGradients, ShapleyValueSampling
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

import han
from benchmarks.stock import BATCH, StockHAN
from benchmarks.texts import review
from han.models import checkpoint


class Reference:
    """Captum on one text. Its batches are the quickest tried: all steps, or 64 variants."""

    def __init__(self, stock: StockHAN, result: han.Explanation) -> None:
        self.stock, self.lengths = stock, [len(each.words) for each in result.sentences]
        self.x = stock.embedding(torch.tensor([[word.id for word, _ in result.words()]])).detach()
        self.target = list(result.probabilities).index(result.label)

    def gradients(self, steps: int) -> Tensor:
        method = IntegratedGradients(self._from_vectors)
        return method.attribute(self.x, target=self.target, n_steps=steps).sum(dim=2)[0]

    def shapley(self, orders: int, strike: bool) -> Tensor:
        """Captum's own way puts a zero vector for an absent word. han strikes it out."""
        read = self._striking if strike else lambda on: self._from_vectors(on[..., None] * self.x)
        words = torch.ones(self.x.shape[:2])
        return ShapleyValueSampling(read).attribute(
            words, target=self.target, n_samples=orders, perturbations_per_eval=BATCH
        )[0]

    def _from_vectors(self, x: Tensor) -> Tensor:
        lengths = torch.tensor(self.lengths).repeat(len(x))
        return self._read(self._by_sentence(x), lengths, torch.full((len(x),), len(self.lengths)))

    def _striking(self, present: Tensor) -> Tensor:
        kept = self._by_sentence(present)
        lengths = kept.sum(dim=1).long()
        counts = (lengths > 0).view(len(present), -1).sum(dim=1)
        p = torch.zeros(len(present), self.stock.output.out_features).softmax(dim=1)
        if counts.any():
            sentences = (torch.arange(len(kept)) % len(self.lengths))[lengths > 0, None]
            places = kept[lengths > 0].argsort(dim=1, descending=True, stable=True)
            x = self._by_sentence(self.x)[sentences, places]
            p[counts > 0] = self._read(x, lengths[lengths > 0], counts[counts > 0])
        return p

    def _by_sentence(self, values: Tensor) -> Tensor:
        """(texts, words, …) -> (texts * sentences, longest, …)"""
        padded = pad_sequence(values.transpose(0, 1).split(self.lengths), batch_first=True)
        return padded.movedim(2, 0).flatten(0, 1)

    def _read(self, x: Tensor, lengths: Tensor, counts: Tensor) -> Tensor:
        vectors, _ = self.stock.word(x, lengths, nn.Identity())
        padded = pad_sequence(vectors.split(counts.tolist()), batch_first=True)
        return self.stock.output(self.stock.sentence(padded, counts, nn.Identity())[0]).softmax(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-c", "--checkpoint", default="yelp")
    for name, default in (("--words", 150), ("--rounds", 5), ("--threads", 1)):
        parser.add_argument(name, type=int, default=default)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    clock = time.process_time if options.threads == 1 else time.perf_counter
    model = han.load(options.checkpoint)
    stock = StockHAN(checkpoint.read(model.path)).requires_grad_(False)
    texts = [review(seed, options.words) for seed in range(options.rounds)]

    def seconds(work: Callable[..., object], *arguments: object, **settings: object) -> float:
        start = clock()
        work(*arguments, **settings)
        return clock() - start

    def race(title: str, theirs: Callable[[Reference], object], method: str, samples: int) -> None:
        times = [
            (
                seconds(theirs, Reference(stock, model.explain(text))),
                seconds(model.effects, text, method=method, samples=samples),
            )
            for text in [review(0, 10), *texts]  # the first only warms up
        ][1:]
        slow, fast = (1000 * median(side) for side in zip(*times, strict=True))
        ratio = median(theirs / ours for theirs, ours in times)
        print(f"{title}: Captum {slow:,.0f} ms, han {fast:,.0f} ms, {ratio:.1f} times", flush=True)

    race("Gradients, 50 steps", lambda it: it.gradients(50), "gradients", 50)
    race("Shapley, 25 orders, zero vectors", lambda it: it.shapley(25, False), "shapley", 25)
    race("Shapley, 25 orders, words struck", lambda it: it.shapley(25, True), "shapley", 25)
    for title, work in (("Leave-one-out", model.effects), ("Flip", model.flip)):
        print(f"{title}: han {1000 * median(seconds(work, text) for text in texts):,.0f} ms")


if __name__ == "__main__":
    main()
