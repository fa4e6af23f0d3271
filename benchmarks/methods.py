"""han's attribution methods against Captum on stock layers, with the same weights, in turns.

python -m benchmarks.methods [-c NAME] [--reviews FILE] [--words N] [--rounds N]

Times are of one thread. For gradients, Captum starts from zeros and takes a fixed number of steps,
which doubles until it is past its default of 50 and its worst error in the sum is as small as
han's. han's time includes the search for its baseline. Shapley's ratio is a median.
"""

import argparse
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
import torch
from captum.attr import IntegratedGradients, ShapleyValueSampling
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

import han
from benchmarks.stock import BATCH, StockHAN
from benchmarks.texts import review
from han.data import open_corpus
from han.explain.methods.gradients import neutral
from han.models import checkpoint
from han.models.passage import Passage, Spans, kept_words

STEPS = (12, 25, 50, 100, 200, 400)


class Reference:
    """Captum on one text. Its batches are the quickest tried: all steps, or 64 variants."""

    def __init__(self, stock: StockHAN, result: han.Explanation) -> None:
        self.stock, self.lengths = stock, [len(each.words) for each in result.sentences]
        self.x = stock.embedding(torch.tensor([[word.id for word, _ in result.words()]])).detach()
        self.target = list(result.probabilities).index(result.label)

    def gradients(self, steps: int, baseline: Tensor) -> tuple[Tensor, float]:
        """Each word's value, and the error in their sum."""
        values, error = IntegratedGradients(self._from_vectors).attribute(
            self.x,
            baseline.expand_as(self.x),
            self.target,
            n_steps=steps,
            return_convergence_delta=True,
        )
        return values.sum(dim=2)[0], abs(float(error))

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


def neutral_vector(model: han.Classifier, text: str, without: Spans = ()) -> Tensor:
    split = model.tokenizer.split(text)
    passage = Passage(text, split, struck=~kept_words(split, without, len(text)))
    return torch.from_numpy(neutral(model.han.embed(passage), lambda: None)[0])


def seconds(work: Callable[..., object], *arguments: object, **settings: object) -> float:
    start = time.process_time()
    work(*arguments, **settings)
    return time.process_time() - start


def race_gradients(model: han.Classifier, stock: StockHAN, texts: list[str]) -> None:
    ours, steps, errors, references = [], [], [], []
    model.explain_many(texts)  # loads the tables that any first reading needs; Captum is given ids
    for text in texts:
        ours.append(seconds(model.effects, text, method="gradients"))
        result, found = model.explain(text), model.effects(text, method="gradients")
        errors.append(
            abs(found.baseline + sum(found.sentences) - result.probabilities[found.label])
        )
        steps.append(found.samples)
        references.append(Reference(stock, result))
    print(
        f"Gradients: han takes {1000 * np.mean(ours):.0f} ms and {np.mean(steps):.0f} steps, "
        f"and its sum is off by {max(errors):.3f} at most"
    )
    for count in STEPS:
        start = time.process_time()
        worst = max(each.gradients(count, torch.zeros(1))[1] for each in references)
        ratio = (time.process_time() - start) / sum(ours)
        print(
            f"  Captum, {count} steps: off by {worst:.3f}, in {ratio:.1f} times as long", flush=True
        )
        if worst <= max(errors) and count >= 50:
            break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-c", "--checkpoint", default="yelp")
    for name, default in (("--words", 150), ("--rounds", 5)):
        parser.add_argument(name, type=int, default=default)
    parser.add_argument("--reviews", type=Path, help="for gradients, in place of made-up ones")
    options = parser.parse_args()
    torch.set_num_threads(1)
    model = han.load(options.checkpoint)
    stock = StockHAN(checkpoint.read(model.path)).requires_grad_(False)
    texts = [review(seed, options.words) for seed in range(options.rounds)]
    Reference(stock, model.explain(review(0, 10))).gradients(2, torch.zeros(1))  # to warm up
    real = options.reviews and islice(open_corpus(options.reviews).rows(), options.rounds)
    race_gradients(model, stock, [row.text for row in real] if real else texts)
    for title, strike in (("zero vectors", False), ("words struck", True)):
        ratio = median(
            seconds(Reference(stock, model.explain(text)).shapley, 25, strike)
            / seconds(model.effects, text, method="shapley", samples=25)
            for text in texts[:3]
        )
        print(f"Shapley, 25 orders, {title}: Captum takes {ratio:.1f} times as long", flush=True)


if __name__ == "__main__":
    main()
