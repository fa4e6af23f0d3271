"""Average the weights of runs that began alike, and calibrate the result.

python -m recipes.average VALID.parquet OUT.safetensors CHECKPOINT...
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from han.models import checkpoint
from han.train.finish import finish
from han.train.tokenized import Tokenized


def main(valid: Path, output: Path, *paths: Path) -> None:
    first, *_ = runs = list(map(checkpoint.read, paths))
    if any(run.vocabulary != first.vocabulary for run in runs):
        sys.exit("The checkpoints have different vocabularies.")
    weights = {
        name: torch.tensor(np.stack([run.tensors[name] for run in runs])).float().mean(dim=0)
        for name in first.tensors
    }
    table = pd.read_parquet(valid)
    held = Tokenized.of(zip(table.text, table.label, strict=True), first.make_tokenizer())
    classes = np.array(list(map(list(first.labels).index, held.labels)))
    averaged = finish(first, weights, held.encode_as_read(first.make_vocabulary()), classes)
    checkpoint.save(averaged, output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
