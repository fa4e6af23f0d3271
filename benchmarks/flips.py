"""How often `flip` changes the verdict, and with how many words, on a random sample of a file.

python -m benchmarks.flips REVIEWS [-c NAME] [--sample N]
"""

import argparse
import random
from pathlib import Path

import numpy as np

import han
from han.data import open_corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", type=Path)
    parser.add_argument("-c", "--checkpoint", default="imdb")
    parser.add_argument("--sample", type=int, default=300)
    options = parser.parse_args()
    model, texts = (
        han.load(options.checkpoint),
        [row.text for row in open_corpus(options.reviews).rows()],
    )
    chosen = random.Random(0).sample(texts, min(options.sample, len(texts)))
    sizes = [len(flip.spans) for flip in map(model.flip, chosen) if flip]
    print(f"{len(sizes)} of {len(chosen)} reviews flip ({len(sizes) / len(chosen):.1%}).")
    if sizes:
        low, middle, high = np.percentile(sizes, [25, 50, 75])
        print(f"Their median is {middle:g} words, and the quartiles are {low:g} and {high:g}.")
        print(
            f"{np.sum(np.array(sizes) <= 8) / len(chosen):.1%} of all flip with 8 words or fewer."
        )


if __name__ == "__main__":
    main()
