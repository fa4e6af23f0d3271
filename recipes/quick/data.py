"""Turn a Parquet file into word ids and targets, with a checkpoint's tokenizer and vocabulary.

    python -m recipes.quick.data CHECKPOINT FILE.parquet OUT.npz

The file has a `label`, or a probability for each, as `recipes.mix` writes them.
"""

import sys
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from han.models import checkpoint
from han.models.checkpoint import Checkpoint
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


def encoded(stored: Checkpoint, texts: Iterable[str], corrected: bool = False) -> Documents:
    """Spelling is corrected only on request, since that is slow."""
    tokenized = Tokenized.of(((text, "") for text in texts), stored.make_tokenizer())
    return (tokenized.encode_as_read if corrected else tokenized.encode)(stored.make_vocabulary())


def labelled(stored: Checkpoint, table: pd.DataFrame, corrected: bool = False) -> Labelled:
    documents = encoded(stored, table.text, corrected)
    if len(documents) < len(table):
        raise SystemExit("Some texts are empty or too long.")
    if "label" in table:
        targets = table.label.astype(str).to_numpy(str)[:, None] == np.array([*stored.labels])
    else:
        targets = table.filter(like="probability_").to_numpy()
    return documents, torch.tensor(targets, dtype=torch.float32)


def main(model: Path, source: Path, output: Path) -> None:
    documents, targets = labelled(checkpoint.read(model), pd.read_parquet(source))
    np.savez(output, **{name: getattr(documents, name) for name in _ARRAYS}, targets=targets)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
