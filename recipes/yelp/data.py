"""Turn a Parquet file into word ids and targets, with a checkpoint's tokenizer and vocabulary.

    python -m recipes.yelp.data CHECKPOINT FILE.parquet OUT.npz

The file has a `label` of 1 to 5, or a probability for each, as `recipes.mix` writes them.
"""

import sys
from dataclasses import fields
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from han.models import checkpoint
from han.network.documents import Documents
from han.train.tokenized import Tokenized

Labelled = tuple[Documents, Tensor]  # with a probability for each label
_ARRAYS = [field.name for field in fields(Documents)]


def load(path: Path) -> Labelled:
    file = np.load(path)
    return Documents(*(file[name] for name in _ARRAYS)), torch.from_numpy(file["targets"])


def joined(*parts: Labelled) -> Labelled:
    arrays = (np.concatenate([getattr(each, name) for each, _ in parts]) for name in _ARRAYS)
    return Documents(*arrays), torch.cat([targets for _, targets in parts])


def main(model: Path, source: Path, output: Path) -> None:
    stored, table = checkpoint.read(model), pd.read_parquet(source)
    tokenized = Tokenized.of(((text, "") for text in table.text), stored.make_tokenizer())
    if tokenized.skipped:
        raise SystemExit(f"{source} has empty or over-long texts.")
    documents = tokenized.encode(stored.make_vocabulary())
    if "label" in table:
        targets = np.eye(5)[table.label.astype(int) - 1]
    else:
        targets = table.filter(like="probability_").to_numpy()
    arrays = {name: getattr(documents, name) for name in _ARRAYS}
    np.savez(output, **arrays, targets=targets.astype(np.float32))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
