"""Every choice that shapes a trained model. Each field is also an option of `han train`."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from han.errors import HanError
from han.network.sizes import POOLINGS

Options = Mapping[str, Any]  # the fields of a Recipe that the user set

# Good word vectors need little change, and few rows need much noise.
FROM_ENCODER: Options = {
    "embedding": 200,
    "embedding_rate": 0.2,
    "dropout": 0.4,
    "word_dropout": 0.15,
    "average": 0.2,
    "adversarial": 1.5,
    "focus": 0.1,
}


def _option(default: Any, text: str, low: float = 0, below: float = math.inf) -> Any:
    return field(default=default, metadata={"help": text, "range": (low, below)})


@dataclass(frozen=True)
class Recipe:
    epochs: int = _option(2, "passes over the file", 1)
    stop_after: int | None = _option(None, "end the run after about this many reviews", 1)
    seed: int = _option(0, "the same seed gives the same model", 0, 2**32)
    pooling: str = _option("attention", "attention, mean or max")
    embedding: int = _option(128, "size of a word vector", 1)
    word_hidden: int = _option(50, "word-level GRU units a direction", 1)
    sentence_hidden: int = _option(50, "sentence-level GRU units a direction", 1)
    attention: int = _option(100, "size of a context vector", 1)
    max_words: int = _option(40_000, "most words to add to the vocabulary", 1)
    min_count: int = _option(2, "occurrences that a word needs to be added", 1)
    word2vec: int = _option(0, "passes of word2vec to start the embedding from (needs gensim)")
    skip_gram: bool = _option(False, "word2vec by skip-gram, not CBOW")
    batch_size: int = _option(16, "reviews a step, doubled up to three times for larger files", 1)
    rate: float = _option(0.003, "peak learning rate, a third of it with --from", 1e-9)
    embedding_rate: float = _option(1.0, "the embedding's rate, as a multiple of --rate", 1e-9)
    weight_decay: float = _option(0.0, "AdamW's decay, on all but the embedding")
    dropout: float = _option(0.3, "on word, sentence and document vectors", 0, 0.99)
    word_dropout: float = _option(0.1, "share of words read as unknown", 0, 1)
    average: float = _option(0.0, "average the weights over about this share of the run", 0, 1)
    adversarial: float = _option(0.0, "length of a worst-case change to each review's word vectors")
    focus: float = _option(0.0, "pull word attention towards words that tell the labels apart")
    distil: float = _option(0.5, "with --teacher: the teachers' share of the target", 0, 1.001)

    def __post_init__(self) -> None:
        if self.pooling not in POOLINGS:
            raise HanError(f'--pooling is attention, mean or max, not "{self.pooling}".')
        for option in fields(self):
            value, (low, below) = getattr(self, option.name), option.metadata["range"]
            if isinstance(value, int | float) and not low <= value < below:
                bound = "" if below == math.inf else f" and below {below:.10g}"
                raise HanError(f"{flag(option.name)} must be at least {low:g}{bound}, not {value}.")


def choose_recipe(options: Options, rows: int, fine_tuning: bool, from_encoder: bool) -> Recipe:
    """The user's options, and for the others what suits a corpus of this many rows."""
    doublings = sum(rows > size for size in (2_000, 10_000, 200_000))
    batch_size = options.get("batch_size", 16 * 2**doublings)
    steps, fewest_epochs = (450, 4) if from_encoder else (2_000, 2)
    chosen = {
        "batch_size": batch_size,
        "epochs": min(40, max(fewest_epochs, round(steps * batch_size / rows))),
        "rate": 0.001 if fine_tuning else 0.003,
    }
    return Recipe(**{**chosen, **(FROM_ENCODER if from_encoder else {}), **options})


def arguments(options: Options) -> list[str]:
    """The options as they are typed after `han train`."""
    words = []
    for name, value in sorted(options.items()):
        words += [flag(name)] * value if isinstance(value, bool) else [flag(name), str(value)]
    return words


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
