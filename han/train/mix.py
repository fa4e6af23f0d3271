"""Extra texts whose target is a probability for every label, such as a teacher's."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow
from numpy.typing import NDArray
from pyarrow import parquet

from han import labels
from han.errors import HanError
from han.text import Tokenizer
from han.train.tokenized import Tokenized


def read_mix(
    paths: Sequence[Path], names: Sequence[str], tokenizer: Tokenizer
) -> tuple[Tokenized, NDArray[np.float32]]:
    """The texts of all files, and their probabilities (texts, labels)."""
    tables = [_table(path, [f"probability_{label}" for label in names]) for path in paths]
    texts = [text for texts, _ in tables for text in texts]
    mixed = Tokenized.of(((text, "") for text in texts), tokenizer)
    if mixed.skipped:
        raise HanError(f"--mix has {mixed.skipped:,} empty or over-long texts. Remove them.")
    return mixed, np.concatenate([targets for _, targets in tables])


def _table(path: Path, columns: list[str]) -> tuple[list[str], NDArray[np.float32]]:
    try:
        table = parquet.read_table(path, columns=["text", *columns])
        targets = np.stack([table[name].to_numpy() for name in columns], axis=1).astype(np.float32)
    except (OSError, ValueError, pyarrow.ArrowException) as error:
        raise HanError(
            f"Can't read {path} for --mix. It must be a Parquet file with the columns "
            f"{labels.listing(['text', *columns])}."
        ) from error
    if not ((targets >= 0).all() and np.allclose(targets.sum(axis=1), 1, atol=0.01)):
        raise HanError(f"In {path.name}, each row's probabilities must add up to 1.")
    return table["text"].to_pylist(), targets
