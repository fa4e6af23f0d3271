"""Go on training the narrow network, towards the mean of two teachers and with short texts.

    python -m recipes.yelp.second WIDE.safetensors FIRST.safetensors FOLDER OUT.safetensors

FOLDER has train.npz, valid.npz and mix.npz, and the two teachers' logits for train.npz in
wide.npy and first.npy.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from han import checkpoint
from han.checkpoint import Checkpoint
from han.model.documents import Documents
from han.model.network import Network
from han.training.objective import word_information
from recipes.yelp import kernel
from recipes.yelp.data import Labelled, joined, load
from recipes.yelp.learn import Recipe, finished, learn, network_of

RECIPE = Recipe(rate=0.003, embedding_rate=0.012, dropout=0.05, word_dropout=0.03, focus=0.05)
STARS_SHARE = 0.25  # of a review's target; the teachers have the rest
_RARE = 20  # uses in the reviews


def borrow_rare_words(network: Network, wide: Network, reviews: Documents) -> None:
    """The reviews have no emoji, and few words of other trades: map the wide network's over."""
    ours, theirs = network.embedding.weight.data, wide.embedding.weight.data
    counts = np.zeros(len(ours), dtype=np.int64)
    np.add.at(counts, reviews.ids, 1)
    rare, theirs = (
        torch.from_numpy(counts < _RARE),
        torch.nn.functional.pad(theirs, (0, 1), value=1),
    )
    ours[rare] = theirs[rare] @ torch.linalg.lstsq(theirs[~rare], ours[~rare]).solution


def taught(network: Network, documents: Documents) -> Tensor:
    return kernel.predict(network, documents).softmax(dim=1)


def with_targets(wide: Network, folder: Path) -> tuple[Labelled, Labelled, Labelled]:
    """The reviews, the short texts and each word alone, with their targets."""
    (reviews, stars), (short, written) = load(folder / "train.npz"), load(folder / "mix.npz")
    logits = torch.from_numpy(np.stack([np.load(folder / f"{n}.npy") for n in ("wide", "first")]))
    size = wide.sizes.vocabulary
    words = Documents(np.arange(size, dtype=reviews.ids.dtype), *np.ones((2, size), np.int32))
    return (
        (reviews, logits.softmax(dim=2).mean(dim=0).lerp(stars, STARS_SHARE)),
        (short, written.lerp(taught(wide, short), 0.25)),
        (words, taught(wide, words)),
    )


def information(data: Labelled, network: Network) -> Tensor:
    classes = data[1].multinomial(1)[:, 0].numpy()
    return word_information(data[0], classes, (network.sizes.vocabulary, 5))


def lineage(parent: Checkpoint) -> dict[str, Any]:
    kept = ("command", "rows", "reviews_seen", "curve", "parent")
    return {key: value for key, value in parent.card.items() if key in kept}


def main(wide_path: Path, first_path: Path, folder: Path, output: Path) -> None:
    kernel.prepare_process()
    torch.manual_seed(1)
    first, valid = checkpoint.read(first_path), load(folder / "valid.npz")
    network, wide = network_of(first), network_of(checkpoint.read(wide_path))
    reviews, short, words = with_targets(wide, folder)
    borrow_rare_words(network, wide, reviews[0])
    data = joined(reviews, short, words)
    again = len(reviews[0]) + np.arange(len(short[0]))  # one pass, and the short texts twice
    order = np.random.default_rng(1).permutation(np.append(np.arange(len(data[0])), again))
    card = {
        "command": "python -m recipes.yelp.second made/yelp-wide.safetensors "
        "first/yelp.safetensors made/yelp OUT.safetensors",
        "parent": lineage(first),
        "rows": first.card["rows"] | {"mixed": len(short[0]) + len(words[0])},
        "curve": learn(network, RECIPE, data, order, valid, information(data, network)),
    }
    checkpoint.save(finished(first, network, RECIPE, card, valid), output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
