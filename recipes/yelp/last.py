"""A short, gentle run on the texts of `dishes.py`, among a sample of the second stage's.

    python -m recipes.yelp.last WIDE.safetensors SECOND.safetensors FOLDER OUT.safetensors

FOLDER has dishes.npz, and what the second stage reads.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from han import checkpoint
from recipes.yelp import kernel, second
from recipes.yelp.data import joined, load
from recipes.yelp.learn import finished, learn, network_of

RECIPE = replace(second.RECIPE, rate=0.0006, embedding_rate=0.003)
SAMPLE = 400_000


def main(wide_path: Path, second_path: Path, folder: Path, output: Path) -> None:
    kernel.prepare_process()
    torch.manual_seed(2)
    parent, random = checkpoint.read(second_path), np.random.default_rng(2)
    network, wide = network_of(parent), network_of(checkpoint.read(wide_path))
    dishes, valid = load(folder / "dishes.npz"), load(folder / "valid.npz")
    data = joined(dishes, *second.with_targets(wide, folder))
    new = len(dishes[0])
    sample = new + random.choice(len(data[0]) - new, SAMPLE, replace=False)
    order = random.permutation(np.append(np.arange(new), sample))
    card = {
        "command": "python -m recipes.yelp.last made/yelp-wide.safetensors "
        "second/yelp.safetensors made/yelp OUT.safetensors",
        "parent": second.lineage(parent),
        "rows": parent.card["rows"] | {"mixed": parent.card["rows"]["mixed"] + new},
        "curve": learn(network, RECIPE, data, order, valid, second.information(data, network)),
    }
    checkpoint.save(finished(parent, network, RECIPE, card, valid), output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
