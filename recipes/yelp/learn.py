"""The training loop of every stage: Muon for the matrices, and Adam for the small parameters."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from han.checkpoint import Checkpoint
from han.model.documents import Documents, Integers
from han.model.network import Network
from han.model.ragged import Ragged
from han.text.vocabulary import UNKNOWN
from han.training.finish import finish
from recipes.yelp import kernel
from recipes.yelp.data import Labelled

_VALIDATIONS = 10


@dataclass(frozen=True)
class Recipe:
    rate: float
    embedding_rate: float
    dropout: float
    word_dropout: float
    focus: float = 0.0
    weight_decay: float = 0.05
    batch_size: int = 320


class RowRMSprop:
    """Updates the rows of an embedding that a batch used, with one step size for each.

    The batch's mean squared gradient is added to each row's own, so rare words take small steps.
    Under Adam they take steps as large as common words do, and memorize their reviews.
    """

    def __init__(self, table: Tensor) -> None:
        self.table = table
        self.squares, self.totals = torch.zeros(2, len(table))

    def step(self, rows: Tensor, gradient: Tensor, rate: float) -> None:
        squares = gradient.square().mean(dim=1)
        self.squares[rows] = self.squares[rows].lerp(squares, 0.02)
        self.totals[rows] = 0.98 * self.totals[rows] + 0.02
        scale = (self.squares[rows] / self.totals[rows] + squares.mean()).rsqrt()
        self.table.index_add_(0, rows, gradient.mul_(-rate * scale[:, None]))


def learn(
    network: Network,
    recipe: Recipe,
    data: Labelled,
    order: Integers,
    valid: Labelled,
    information: Tensor | None = None,
) -> list[dict[str, float]]:
    """Train on the rows in `order`, and return the learning curve. `information` is for focus."""
    network.dropout.p = recipe.dropout
    embedding = RowRMSprop(network.embedding.weight.requires_grad_(False))
    _, *dense = network.parameters()
    matrices = {each for each in dense if each.ndim == 2 and each is not network.output.weight}
    optimizers = (
        torch.optim.AdamW([p for p in dense if p not in matrices], weight_decay=0, fused=True),
        torch.optim.Muon(
            [p for p in dense if p in matrices],
            weight_decay=recipe.weight_decay,
            momentum=0.9,
            adjust_lr_fn="match_rms_adamw",
        ),
    )
    batches = np.array_split(order, len(order) // recipe.batch_size)
    curve, losses, seen = [], [], 0
    for step, chosen in enumerate(batches, 1):
        documents = _drop_words(data[0].take(chosen), recipe.word_dropout)
        distinct, rows = map(torch.from_numpy, documents.distinct_words())
        x = network.embedding(distinct).requires_grad_()
        logits, p_w = kernel.read(network.train(), x, rows, documents)
        loss = functional.cross_entropy(logits, data[1][chosen])
        losses.append(loss.item())
        if information is not None:
            loss = loss + recipe.focus * _focus(p_w, information, documents)
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(dense, 1, foreach=True)

        share = min(step / 100, 1 - (step - 1) / len(batches))  # a warm-up, then down to nothing
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = share * recipe.rate
            optimizer.step()
        embedding.step(distinct, x.grad, share * recipe.embedding_rate)

        seen += len(chosen)
        if step * _VALIDATIONS // len(batches) > len(curve):
            point = {"reviews": seen, "train_loss": round(float(np.mean(losses)), 5)}
            curve.append(point | scores(kernel.predict(network, valid[0]), valid[1]))
            losses.clear()
            print(curve[-1], flush=True)
    return curve


def network_of(stored: Checkpoint) -> Network:
    network = Network(stored.sizes)
    network.load_state_dict({name: torch.tensor(value) for name, value in stored.tensors.items()})
    return network


def finished(
    like: Checkpoint, network: Network, recipe: Recipe, card: dict[str, Any], valid: Labelled
) -> Checkpoint:
    """A calibrated checkpoint of this network, with the words and labels of `like`."""
    card = card | {"recipe": asdict(recipe), "reviews_seen": card["curve"][-1]["reviews"]}
    untrained = replace(like, sizes=network.sizes, card=card)
    return finish(untrained, network.state_dict(), valid[0], valid[1].argmax(dim=1).numpy())


def scores(logits: Tensor, targets: Tensor) -> dict[str, float]:
    right = logits.argmax(dim=1) == targets.argmax(dim=1)
    loss = functional.cross_entropy(logits, targets).item()
    return {"loss": round(loss, 5), "accuracy": right.double().mean().item()}


def _drop_words(documents: Documents, share: float) -> Documents:
    """Read some words as unknown; fewer in short texts, where one word is much of the meaning."""
    counts = documents.word_counts
    chances = np.repeat(share * np.sqrt(np.minimum(1, counts / 50)), counts)
    dropped = torch.rand(len(chances)).numpy() < chances
    return replace(documents, ids=np.where(dropped, UNKNOWN, documents.ids))


def _focus(p_w: Tensor, information: Tensor, documents: Documents) -> Tensor:
    """`han train --focus`, as the kernel takes it: by its gradient for the attention scores."""
    batch = Ragged(documents.sentence_lengths, p_w.device)
    wanted = batch.softmax(information[documents.ids.astype(np.int64)])
    return p_w @ (p_w.detach() - wanted) / len(batch.lengths)
