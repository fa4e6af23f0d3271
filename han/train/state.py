"""The file from which a killed run resumes. Like a checkpoint, it is safetensors and JSON."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save as to_bytes
from torch import Tensor

from han.atomic import replacing
from han.errors import HanError
from han.train.recipe import Recipe, flag

FORMAT_VERSION = 3
_KEY = "han_training"


@dataclass
class History:
    step: int = 0
    reviews: int = 0
    recent_loss: float = 0.0  # summed since the last validation
    curve: list[dict[str, float]] = field(default_factory=list)


@dataclass(frozen=True)
class Beginning:
    """What a resumed run must keep, even where a new run would now choose otherwise."""

    tokenizer_version: int
    encoder: bool  # whether it started from the general encoder
    guarded: bool  # whether private words were kept out of its vocabulary


@dataclass(frozen=True)
class StateFile:
    path: Path
    recipe: Recipe
    data: str  # a fingerprint of everything that the run learns from
    beginning: Beginning

    def save(self, history: History, tensors: dict[str, Tensor]) -> None:
        metadata = {
            "format_version": FORMAT_VERSION,
            "recipe": asdict(self.recipe),
            "data": self.data,
            **asdict(self.beginning),
            "progress": asdict(history),
        }
        with replacing(self.path) as draft:
            draft.write_bytes(to_bytes(tensors, {_KEY: json.dumps(metadata, sort_keys=True)}))

    def load(self) -> tuple[History, dict[str, Tensor]]:
        with _opened(self.path) as (metadata, file):
            self._check(metadata)
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            return History(**metadata["progress"]), tensors

    def _check(self, metadata: dict[str, Any]) -> None:
        before = asdict(Recipe(**metadata["recipe"]))
        changes = [
            f"{flag(name)} {before[name]}"
            for name, value in asdict(self.recipe).items()
            if value != before[name]
        ]
        if metadata["data"] != self.data:
            changes.append("other data")
        if changes:
            raise HanError(
                f"Can't resume: the saved run had {' and '.join(changes)}. "
                f"Repeat its command, or delete {self.path} to start again."
            )


def beginning(path: Path) -> Beginning:
    with _opened(path) as (metadata, _):
        flags = (bool(metadata.get(name)) for name in ("encoder", "guarded"))
        return Beginning(int(metadata.get("tokenizer_version", 1)), *flags)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[dict[str, Any], Any]]:
    try:
        with safe_open(path, "pt") as file:
            metadata = json.loads(file.metadata()[_KEY])
            if metadata["format_version"] > FORMAT_VERSION:
                raise HanError(f"{path} was written by a newer han. Upgrade han to resume it.")
            yield metadata, file
    except (SafetensorError, OSError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise HanError(
            f"The training state {path} is damaged. Delete it to start again."
        ) from error
