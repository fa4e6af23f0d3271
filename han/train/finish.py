"""Weights -> a checkpoint: calibrated, stored as float16, and measured as stored."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from han.errors import HanError
from han.evaluation import metrics
from han.evaluation.word_statistics import common_histograms
from han.models.checkpoint import Checkpoint
from han.network.documents import Documents, Integers
from han.network.reader import Reader

_ENOUGH_TO_CALIBRATE = 200


def fit_temperature(logits: Tensor, classes: Tensor) -> float:
    """The divisor of the logits that gives the lowest loss (Guo et al., 2017)."""
    lowest = 0.5 if len(classes) >= _ENOUGH_TO_CALIBRATE else 1.0  # don't sharpen on a few rows
    candidates = np.geomspace(lowest, 8, 400).tolist()
    return float(
        min(candidates, key=lambda t: functional.cross_entropy(logits / t, classes).item())
    )


def finish(
    untrained: Checkpoint, weights: dict[str, Tensor], documents: Documents, classes: Integers
) -> Checkpoint:
    """Fill `untrained` with these weights, and its card with their scores on the validation set."""
    tensors = {name: value.cpu().half().numpy() for name, value in weights.items()}
    if not all(np.isfinite(value).all() for value in tensors.values()):
        raise HanError("Training diverged: some weights are not numbers. Try a lower --rate.")
    reading = Reader(untrained.sizes, untrained.pooling, tensors).read(documents)
    targets = torch.as_tensor(classes, dtype=torch.int64)
    temperature = fit_temperature(reading.logits, targets)
    for name in ("output.weight", "output.bias"):
        tensors[name] = tensors[name].astype(np.float32) / temperature
    logits = reading.logits / temperature
    scores = metrics.scores([*untrained.labels], logits.softmax(dim=1).numpy(), classes)
    card = untrained.card | {
        "temperature": round(temperature, 4),
        "validation": scores | {"loss": round(functional.cross_entropy(logits, targets).item(), 5)},
    }
    if untrained.pooling == "attention":
        card["word_attention"] = common_histograms(
            untrained.vocabulary,
            documents.ids,
            reading.word_weights.numpy(),
            np.repeat(classes, documents.word_counts),
            len(untrained.labels),
        )
    return replace(untrained, tensors=tensors, card=card)
