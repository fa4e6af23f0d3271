"""Give a checkpoint more GRU units, and leave its results as they are.

    python -m recipes.widen IN.safetensors OUT.safetensors UNITS

A new unit reads everything, by random weights, but nothing reads it until training finds it a use.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from han import checkpoint
from han.checkpoint import Checkpoint
from han.model.network import Network


def widened(narrow: Checkpoint, units: int) -> Checkpoint:
    sizes = replace(narrow.sizes, word_hidden=units, sentence_hidden=units)
    torch.manual_seed(0)
    fresh = Network(sizes, narrow.pooling).state_dict()
    tensors = {}
    for name, old in narrow.tensors.items():
        new = tensors[name] = fresh[name].numpy().astype(old.dtype)
        # A GRU's rows are three gates. Columns are one direction's state, or those of both.
        gates, directions = 3 if ".gru." in name else 1, 1 if "_hh" in name else 2
        rows = _places(len(old), len(new), gates)
        if old.ndim == 1:
            new[rows] = old
        else:
            new[rows] = 0
            new[np.ix_(rows, _places(old.shape[1], new.shape[1], directions))] = old
    return replace(narrow, sizes=sizes, tensors=tensors)


def _places(old: int, new: int, blocks: int) -> np.ndarray:
    """Where the old values go: at the start of each block."""
    return np.arange(new).reshape(blocks, -1)[:, : old // blocks].ravel()


if __name__ == "__main__":
    source, target, count = sys.argv[1:]
    checkpoint.save(widened(checkpoint.read(Path(source)), int(count)), Path(target))
