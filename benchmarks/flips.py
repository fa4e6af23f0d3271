"""How often `flip` changes the verdict or its side, and with how many words, on a file's sample.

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
    parser.add_argument("-c", "--checkpoint", default="yelp")
    parser.add_argument("--sample", type=int, default=300)
    options = parser.parse_args()
    model, texts = (
        han.load(options.checkpoint),
        [row.text for row in open_corpus(options.reviews).rows()],
    )
    chosen = random.Random(0).sample(texts, min(options.sample, len(texts)))
    for target in (None, "rating"):
        flips = [(model.explain(text), model.flip(text, target=target)) for text in chosen]
        sizes = [len(flip.spans) for _, flip in flips if flip]
        crossed = sum(crosses(model, result, flip) for result, flip in flips if flip)
        low, middle, high = np.percentile(sizes or [np.nan], [25, 50, 75])
        print(
            f"Target {target or 'verdict'}: {len(sizes)} of {len(chosen)} reviews flip, and "
            f"{crossed / len(chosen):.1%} cross sides, by a median of {middle:g} words "
            f"(quartiles {low:g} and {high:g})."
        )


def crosses(model: han.Classifier, before: han.Explanation, flip: han.Flip) -> bool:
    """Whether the rating and the verdict both end on the side where the rating did not begin."""
    after = model.explain(before.text, without=flip.without)
    middle = model.rating.values.mean()
    ends = np.array([after.rating, after.label_values[after.label]]) - middle
    return bool((ends * (before.rating - middle) < 0).all())


if __name__ == "__main__":
    main()
