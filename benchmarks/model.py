"""han against the stock HAN, with the same weights and threads, taking turns in one process.

python -m benchmarks.model [REVIEWS] [-c NAME] [--threads N] [--count N] [--many] [--tiny]

The parts of `explain_many` are timed on one thread, and its matrix products by torch's profiler.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import torch

import han
from benchmarks.stock import BATCH, StockHAN, largest_difference
from benchmarks.texts import review
from han.data import open_corpus
from han.models import checkpoint
from han.network.network import Network
from han.train.batches import Batches
from han.train.learner import Learner
from han.train.machine import Machine, tune_process
from han.train.objective import Objective
from han.train.recipe import Recipe

_PRODUCTS = {f"aten::{name}" for name in ("addmm", "mm", "bmm", "baddbmm_", "addmv_", "mv")}


def race(
    title: str, rounds: int, slow: Callable[[int], object], fast: Callable[[int], object]
) -> None:
    """Each side is given the round's number. Round 0 only warms up."""
    times: list[list[float]] = [[], []]
    for number in range(rounds + 1):
        for side, work in zip(times, (slow, fast), strict=True):
            start = time.perf_counter()
            work(number)
            side.append(time.perf_counter() - start)
    theirs, ours = (1000 * median(side[1:]) for side in times)
    print(
        f"{title}: {theirs:,.1f} ms against {ours:,.1f} ms, {theirs / ours:.1f} times", flush=True
    )


def parts(model: han.Classifier, texts: Sequence[str]) -> None:
    def timed(work: Callable[[], Any]) -> tuple[float, Any]:
        start = time.perf_counter()
        result = work()
        return time.perf_counter() - start, result

    whole, _ = timed(lambda: model.explain_many(texts))
    splitting, chunks = timed(lambda: list(model.chunks(texts)))
    looking_up, documents = timed(lambda: [model.han.encode(splits) for _, splits in chunks])
    network, _ = timed(lambda: list(map(model.han.read, documents)))
    with torch.profiler.profile() as profile:
        list(map(model.han.read, documents))
    events = (each for each in profile.key_averages() if each.key in _PRODUCTS)
    products = sum(each.self_cpu_time_total for each in events) / 1e6
    shares = {
        "matrix products": products,
        "the rest of the network": network - products,
        "splitting": splitting,
        "looking words up": looking_up,
        "building the results": whole - splitting - looking_up - network,
    }
    print(f"On one thread it takes {whole / products:.1f} times its matrix products alone:")
    print(*(f"  {name} {seconds / whole:.0%}" for name, seconds in shares.items()), sep="\n")


def training(model: han.Classifier, stock: StockHAN, texts: Sequence[str], rounds: int) -> None:
    """Both sides take the same batches, already tokenized, with the same two optimizers."""
    stored, documents = (
        checkpoint.read(model.path),
        model.han.encode([model.tokenizer.split(text) for text in texts]),
    )
    network = Network(stored.sizes)
    network.load_state_dict(stock.state_dict())
    recipe = Recipe(rate=1e-3, dropout=0, word_dropout=0)
    learner = Learner(Objective(network, recipe, None, []), Machine(torch.device("cpu")), 1000)
    classes = np.arange(len(texts)) % len(model.labels)
    batches = Batches(documents.word_counts, BATCH, seed=0)
    sentences = [
        ids.tolist() for ids in np.split(documents.ids, documents.sentence_lengths.cumsum()[:-1])
    ]
    nested = [sentences[first:last] for first, last in pairwise(documents.first_sentences)]
    embedding, *rest = stock.parameters()
    optimizers = [torch.optim.SparseAdam([embedding]), torch.optim.Adam(rest)]
    steps = min(512, len(texts)) // BATCH

    def theirs(number: int) -> None:
        for step in range(number * steps, (number + 1) * steps):
            stock.zero_grad()
            logits = stock([nested[row] for row in batches[step]])[0]
            torch.nn.functional.cross_entropy(
                logits, torch.tensor(classes[batches[step]])
            ).backward()
            torch.nn.utils.clip_grad_norm_(rest, 1)
            for optimizer in optimizers:
                optimizer.step()

    def ours(number: int) -> None:
        for step in range(number * steps, (number + 1) * steps):
            learner.learn(step, documents, classes, batches[step])

    race(f"Training on {steps * BATCH} reviews, batches of {BATCH}", rounds, theirs, ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", type=Path, nargs="?", help="default: made-up ones")
    parser.add_argument("--tiny", action="store_true", help="only check that it runs")
    parser.add_argument("--count", type=int, default=5000, help="how many reviews")
    parser.add_argument("--many", action="store_true", help="only explain_many")
    parser.add_argument("-c", "--checkpoint")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    model = han.load(options.checkpoint)
    stock = StockHAN(checkpoint.read(model.path))
    count, words, rounds = (BATCH, 12, 1) if options.tiny else (options.count, 150, 3)
    texts = [review(seed, words) for seed in range(count)]
    if options.reviews:
        texts = [row.text for row in islice(open_corpus(options.reviews).rows(), count)]

    difference = largest_difference(stock, model.explain_many(texts[:300]))
    print(f"{options.threads} threads. Largest difference from stock PyTorch: {difference:.1e}")
    if difference > 1e-4:
        raise SystemExit("The two sides don't compute the same function.")

    def some(number: int) -> list[str]:
        return texts if number else texts[:BATCH]

    race(
        f"explain_many, {len(texts):,} reviews",
        rounds,
        lambda n: stock.explain_many(some(n)),
        lambda n: model.explain_many(some(n)),
    )
    torch.set_num_threads(1)
    parts(model, texts)
    torch.set_num_threads(options.threads)
    if options.many:
        return
    typical = [text for text in texts if abs(len(text.split()) - words) <= 5][:60] or texts
    race(
        f"explain, {words} words",
        20 * rounds**2,
        lambda n: stock.explain_many([typical[n % len(typical)]]),
        lambda n: model.explain(typical[n % len(typical)]),
    )

    def one_explain_a_word(number: int) -> None:
        text = typical[number % len(typical)]
        for word, _ in model.explain(text).words():
            model.explain(text, without=[(word.start, word.end)])

    race(
        "effects against one explain a word",
        rounds**2,
        one_explain_a_word,
        lambda n: model.effects(typical[n % len(typical)]),
    )
    tune_process()  # as `han train` does; both sides gain from it
    training(model, stock, texts, rounds)


if __name__ == "__main__":
    main()
