"""Go on training a small yelp, towards a large teacher and itself, with short texts.

    python -m recipes.yelp.second EARLIER.safetensors FOLDER OUT.safetensors

FOLDER has train.npz, valid.npz, mix.npz and dishes.npz, and each teacher's logits for train.npz.
"""

import sys
from pathlib import Path

import numpy as np
import torch

from han.models import checkpoint
from han.network.documents import Documents
from han.network.network import Network
from han.train.machine import tune_process
from han.train.objective import word_information
from recipes.quick import kernel
from recipes.quick.data import Labelled, joined, load
from recipes.quick.learn import Recipe, finished, learn, lineage, network_of

RECIPE = Recipe(
    passes=2, rate=0.0025, embedding_rate=0.012, dropout=0, word_dropout=0.02, focus=0.05
)
TEACHERS = {"large": 0.7, "earlier": 0.3}  # and their shares
STARS_SHARE = 0.1  # of a review's target; the teachers have the rest


def reviews(folder: Path) -> Labelled:
    documents, stars = load(folder / "train.npz")
    taught = sum(
        share * torch.from_numpy(np.load(folder / f"{name}.npy")).softmax(dim=1)
        for name, share in TEACHERS.items()
    )
    return documents, stars.lerp(taught, 1 - STARS_SHARE)


def short_texts(earlier: Network, folder: Path) -> Labelled:
    """The mix, the dishes, and each word alone."""
    (mix, written), size = load(folder / "mix.npz"), earlier.sizes.vocabulary
    words = Documents(np.arange(size, dtype=mix.ids.dtype), *np.ones((2, size), np.int32))
    of_mix, of_words = (kernel.predict(earlier, each).softmax(dim=1) for each in (mix, words))
    return joined((mix, written.lerp(of_mix, 0.25)), load(folder / "dishes.npz"), (words, of_words))


def main(earlier: Path, folder: Path, output: Path) -> None:
    tune_process()
    torch.manual_seed(1)
    parent, valid = checkpoint.read(earlier), load(folder / "valid.npz")
    network = network_of(parent)
    short = short_texts(network, folder)
    data = joined(reviews(folder), short)
    classes = data[1].multinomial(1)[:, 0].numpy()
    information = word_information(data[0], classes, (network.sizes.vocabulary, 5))
    card = {
        "command": "python -m recipes.yelp.second second/yelp.safetensors made/yelp "
        "OUT.safetensors",
        "parent": lineage(parent),
        "rows": parent.card["rows"] | {"mixed": len(short[0])},
        "curve": learn(network, RECIPE, data, valid, information),
    }
    checkpoint.save(finished(parent, network, RECIPE, card, valid), output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
