"""Average a fine-tuned checkpoint's weights with its parent's (Wortsman et al., CVPR 2022).

python -m recipes.blend TUNED PARENT OUT

The blend is only a start for `han train --from`: its card still has the tuned model's scores.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from han import checkpoint


def main(tuned_path: Path, parent_path: Path, output: Path) -> None:
    tuned, parent = checkpoint.read(tuned_path), checkpoint.read(parent_path)
    rows = {word: row for row, word in enumerate(tuned.vocabulary)}
    tensors = {name: value.astype(np.float32) for name, value in tuned.tensors.items()}
    for name, value in parent.tensors.items():
        shared = [rows[word] for word in parent.vocabulary] if name == "embedding.weight" else ...
        tensors[name][shared] = (tensors[name][shared] + value) / 2
    tuned.card["command"] += f" && python -m recipes.blend OUT.safetensors {parent_path} {output}"
    checkpoint.save(replace(tuned, tensors=tensors), output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
