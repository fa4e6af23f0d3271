"""Save a checkpoint's logits for every document of a file.

python -m recipes.quick.teach CHECKPOINT FILE.npz OUT.npy
"""

import sys
from pathlib import Path

import numpy as np

from han.models import checkpoint
from han.train.machine import tune_process
from recipes.quick import kernel
from recipes.quick.data import load
from recipes.quick.learn import network_of


def main(model: Path, source: Path, output: Path) -> None:
    tune_process()
    np.save(output, kernel.predict(network_of(checkpoint.read(model)), load(source)[0]).numpy())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
