"""The file from which a killed run resumes. Like a checkpoint, it is safetensors and JSON."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from han.atomic import replacing
from han.errors import HanError
from han.training.recipe import Recipe, flag

FORMAT_VERSION = 1
_KEY = "han_training"


@dataclass
class Progress:
    step: int = 0
    reviews: int = 0
    recent_loss: float = 0.0  # summed since the last validation
    curve: list[dict[str, float]] = field(default_factory=list)


@dataclass(frozen=True)
class StateFile:
    path: Path
    recipe: Recipe
    data: str  # a fingerprint of everything that the run learns from

    def save(self, progress: Progress, tensors: dict[str, Tensor]) -> None:
        metadata = {
            "format_version": FORMAT_VERSION,
            "recipe": asdict(self.recipe),
            "data": self.data,
            "progress": asdict(progress),
        }
        with replacing(self.path) as draft:
            save_file(tensors, draft, {_KEY: json.dumps(metadata, sort_keys=True)})

    def load(self) -> tuple[Progress, dict[str, Tensor]]:
        try:
            with safe_open(self.path, "pt") as file:
                metadata = json.loads(file.metadata()[_KEY])
                self._check(metadata)
                tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            return Progress(**metadata["progress"]), tensors
        except (SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
            raise HanError(
                f"The training state {self.path} is damaged. Delete it to start again."
            ) from error

    def _check(self, metadata: dict[str, Any]) -> None:
        if metadata["format_version"] > FORMAT_VERSION:
            raise HanError(f"{self.path} was written by a newer han. Upgrade han to resume it.")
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
