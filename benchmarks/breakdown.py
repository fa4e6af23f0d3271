"""Whether a breakdown points the right way, and what it costs.

python -m benchmarks.breakdown [--opinions FILE] [--rounds N]

The opinions are SemEval-2014's sentences (Pontiki et al.), with the spans of Fan et al. (2019): a
Parquet file of `domain`, `text` and `opinions`, a list of `start`, `end` and `sign`. Sentences are
shuffled and joined in fours, five times over. An opinion counts as right if the phrases that it
lies in, or else its words, have values whose sum has its sign. Times are medians, of one thread.
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pyarrow.parquet as pq
import torch
from threadpoolctl import threadpool_limits

import han
from benchmarks.texts import review

MODELS = {"restaurants": "yelp", "laptops": "amazon"}
JOINED, SHUFFLES = 4, 5


def mixed_reviews(rows: list[dict], shuffles: int) -> list[tuple[str, list[tuple[int, int, int]]]]:
    reviews = []
    for seed in range(shuffles):
        shuffled = random.Random(seed).sample(rows, len(rows))
        for first in range(0, len(rows), JOINED):
            text, opinions = "", []
            for row in shuffled[first : first + JOINED]:
                at = len(text)
                opinions += [(at + o["start"], at + o["end"], o["sign"]) for o in row["opinions"]]
                text += row["text"] + " "
            reviews.append((text, opinions))
    return reviews


def right_signs(spans: np.ndarray, values: np.ndarray, opinions: list[tuple]) -> list[bool]:
    return [
        sign * values[(spans[:, 0] < end) & (spans[:, 1] > start)].sum() > 0
        for start, end, sign in opinions
    ]


def signs(path: Path, shuffles: int = SHUFFLES) -> None:
    rows = pq.read_table(path).to_pylist()
    for domain, name in MODELS.items():
        model, by_phrase, by_word, sizes = han.load(name), [], [], []
        for text, opinions in mixed_reviews([r for r in rows if r["domain"] == domain], shuffles):
            phrases = model.breakdown(text).phrases
            spans = np.array([(each.start, each.end) for each in phrases])
            by_phrase += right_signs(spans, np.array([each.value for each in phrases]), opinions)
            words = model.effects(text, target="rating", method="shapley").words
            by_word += right_signs(model.explain(text).spans, np.concatenate(words), opinions)
            sizes += [sum(word[0].isalnum() for word in each.text.split()) for each in phrases]
        print(
            f"{domain}, {name}: {np.mean(by_phrase):.1%} of opinions have the right sign by phrase "
            f"and {np.mean(by_word):.1%} by word; a phrase has {np.mean(sizes):.1f} words"
        )


def seconds(work: Callable[[str], object], words: int, rounds: int) -> float:
    def once(text: str) -> float:
        start = time.process_time()
        work(text)
        return time.process_time() - start

    work(review(0, 20))
    return median(once(review(seed, words)) for seed in range(rounds))


def times(rounds: int) -> None:
    model = han.load("yelp")
    plain, full = (seconds(work, 150, 5 * rounds) for work in (model.explain, model.breakdown))
    print(f"A breakdown of 150 words: {1000 * full:.0f} ms, {full / plain:.1f} times `explain`")
    for title, work in {
        "Breakdown": model.breakdown,
        "Leave-one-out": model.effects,
        "Shapley": partial(model.effects, method="shapley"),
    }.items():
        short, long = (seconds(work, words, rounds) for words in (200, 2000))
        print(f"{title}: {short:.3f} s for 200 words, {long / short:.1f} times that for 2,000")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opinions", type=Path, help="measure the signs, and no times")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    torch.set_num_threads(1)
    threadpool_limits(1, "blas")
    signs(options.opinions) if options.opinions else times(options.rounds)


if __name__ == "__main__":
    main()
