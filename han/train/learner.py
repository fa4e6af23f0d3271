"""A network with its optimizers: one step of learning, and everything needed to take the next."""

from contextlib import nullcontext

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from han.network.documents import Documents, Integers, bounded_runs
from han.train.machine import Machine
from han.train.objective import Objective

_WORDS_AT_ONCE = 50_000  # a batch with more is taken in parts, to bound memory
_AVERAGE_EVERY = 8


class Learner:
    def __init__(self, objective: Objective, machine: Machine, steps: int) -> None:
        self.machine, self.steps, self.recipe = machine, steps, objective.recipe
        self.network = network = objective.network.to(machine.device).train()
        # A step touches few rows of the embedding; on a CPU it pays to update only those.
        network.embedding.sparse = machine.device.type == "cpu"
        embedding, *rest = network.parameters()
        self.optimizers: list[torch.optim.Optimizer] = [
            (torch.optim.SparseAdam if network.embedding.sparse else torch.optim.Adam)([embedding]),
            torch.optim.AdamW(rest, weight_decay=self.recipe.weight_decay, foreach=True),
        ]
        self.objective: nn.Module = (
            DistributedDataParallel(objective) if machine.processes > 1 else objective
        )
        self.averaged = _copy(network.state_dict()) if self.recipe.average else {}
        self.best: dict[str, Tensor] = {}

    def learn(self, step: int, documents: Documents, classes: Integers, rows: Integers) -> float:
        """Take one step on these rows, and return their summed loss."""
        machine = self.machine
        noise = np.random.SeedSequence([self.recipe.seed, step, machine.rank]).generate_state(1)
        torch.default_generator.manual_seed(int(noise[0]))
        share = rows[machine.rank :: machine.processes]
        scale = machine.processes / len(rows) if len(share) else 0.0
        share = share if len(share) else rows[:1]  # every process must run backward()
        parts = [share[run] for run in bounded_runs(documents.word_counts[share], _WORDS_AT_ONCE)]
        total = 0.0
        self.network.zero_grad()
        for part in parts:
            waits = machine.processes > 1 and part is not parts[-1]
            with self.objective.no_sync() if waits else nullcontext():  # type: ignore[operator]
                wanted = torch.as_tensor(classes[part], dtype=torch.int64, device=machine.device)
                loss = self.objective(documents.take(part), wanted)
                (loss * scale).backward()
            total += loss.item()
        self._update(step)
        return total * len(rows) / len(share)

    @torch.no_grad()
    def _update(self, step: int) -> None:
        embedding = self.network.embedding.weight
        if embedding.grad is not None and embedding.grad.is_sparse:
            embedding.grad = embedding.grad.coalesce()
        gradients = [p.grad for p in self.network.parameters() if p.grad is not None]
        values = [each.values() if each.is_sparse else each for each in gradients]
        shrink = 1 / nn.utils.get_total_norm(values).clamp(min=1)
        for value in values:
            value.mul_(shrink)

        # A short warm-up, flat for the first third, then falling to nothing.
        warm = (step + 1) / min(100, 1 + self.steps // 20)
        rate = self.recipe.rate * min(1, warm, 1.5 * (1 - step / self.steps))
        for optimizer, times in zip(self.optimizers, (self.recipe.embedding_rate, 1), strict=True):
            optimizer.param_groups[0]["lr"] = rate * times
            optimizer.step()

        if self.averaged and (step % _AVERAGE_EVERY == 0 or step + 1 == self.steps):
            horizon = min(self.recipe.average * self.steps, step / 4)
            for name, value in self.network.state_dict().items():
                self.averaged[name].lerp_(value, _AVERAGE_EVERY / max(horizon, _AVERAGE_EVERY))

    def weights(self) -> dict[str, Tensor]:
        """A copy of the model as it would be saved now."""
        return _copy(self.averaged or self.network.state_dict())

    def state(self) -> dict[str, Tensor]:
        groups = {"now": self.network.state_dict(), "averaged": self.averaged, "best": self.best}
        for name, parameter in self.network.named_parameters():
            for kind, value in self._optimizer(parameter).state[parameter].items():
                groups.setdefault(kind, {})[name] = torch.as_tensor(value)
        return {
            f"{group}/{name}": value.cpu()
            for group, tensors in groups.items()
            for name, value in tensors.items()
        }

    def restore(self, state: dict[str, Tensor]) -> None:
        groups: dict[str, dict[str, Tensor]] = {"averaged": {}, "best": {}}
        for key, value in state.items():
            group, name = key.split("/")
            groups.setdefault(group, {})[name] = value.to(self.machine.device)
        self.network.load_state_dict(groups["now"])
        self.averaged, self.best = groups["averaged"], groups["best"]
        for name, parameter in self.network.named_parameters():
            optimizer, step = self._optimizer(parameter), groups["step"][name].cpu()
            optimizer.state[parameter] = {
                "step": int(step) if type(optimizer) is torch.optim.SparseAdam else step.float(),
                "exp_avg": groups["exp_avg"][name],
                "exp_avg_sq": groups["exp_avg_sq"][name],
            }

    def _optimizer(self, parameter: Tensor) -> torch.optim.Optimizer:
        return self.optimizers[parameter is not self.network.embedding.weight]


def _copy(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: value.detach().clone() for name, value in tensors.items()}
