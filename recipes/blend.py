"""Average a fine-tuned checkpoint's weights with its ancestors' (Wortsman et al., CVPR 2022).

python -m recipes.blend OUT VALID TUNED ANCESTOR...

The blend keeps the first one's words and card, and is calibrated and scored anew on VALID.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from han import checkpoint
from han.training.finish import finish
from han.training.tokenized import Tokenized


def mean_weights(models: Sequence[checkpoint.Checkpoint]) -> dict[str, torch.Tensor]:
    """A word's vector is the mean over the models that have the word."""
    rows = {word: row for row, word in enumerate(models[0].vocabulary)}
    means = {}
    for name, first in models[0].tensors.items():
        total, count = np.zeros((2, *first.shape), np.float32)
        for model in models:
            own = [rows[word] for word in model.vocabulary] if name == "embedding.weight" else ...
            total[own] += model.tensors[name]
            count[own] += 1
        means[name] = torch.from_numpy(total / count)
    return means


def main(output: str, valid: str, *files: str) -> None:
    models = [checkpoint.read(Path(file)) for file in files]
    tuned, table = models[0], pd.read_parquet(valid).astype(str)
    held = Tokenized.of(zip(table.text, table.label, strict=True), tuned.make_tokenizer())
    classes = np.array([list(tuned.labels).index(label) for label in held.labels])
    others = " ".join(files[1:])
    tuned.card["command"] += (
        f" && python -m recipes.blend {output} {valid} OUT.safetensors {others}"
    )
    documents = held.encode_as_read(tuned.make_vocabulary())
    blend = finish(tuned, mean_weights(models), documents, classes)
    checkpoint.save(blend, Path(output))
    print({name: blend.card["validation"][name] for name in ("accuracy", "loss")})


if __name__ == "__main__":
    main(*sys.argv[1:])
