"""The training loop of every stage: Muon for the matrices, and Adam for the small parameters."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from han.models.checkpoint import Checkpoint
from han.network.documents import Documents, distinct_ids
from han.network.network import Network
from han.network.ragged import Ragged
from han.text.vocabulary import UNKNOWN
from han.train.finish import finish
from recipes.quick import kernel
from recipes.quick.data import Labelled
from recipes.quick.optimizers import Muon, RowRMSprop

_VALIDATIONS = 5


@dataclass(frozen=True)
class Recipe:
    passes: int
    rate: float
    embedding_rate: float
    dropout: float
    word_dropout: float
    focus: float = 0.0
    weight_decay: float = 0.05
    batch_size: int = 400


def learn(
    network: Network,
    recipe: Recipe,
    data: Labelled,
    valid: Labelled,
    information: Tensor | None = None,
    changing: Tensor | None = None,
) -> list[dict[str, float]]:
    """Train, and return the learning curve.

    `information` is for focus, and `changing` says which words' vectors may change. A row whose
    targets add up to more than 1 counts for that much more.
    """
    network.dropout.p = recipe.dropout
    embedding = RowRMSprop(network.embedding.weight.requires_grad_(False))
    _, *dense = network.parameters()
    matrices = [each for each in dense if each.ndim == 2 and each is not network.output.weight]
    muon = Muon(matrices, recipe.weight_decay)
    adam = torch.optim.Adam([each for each in dense if each not in muon.momenta], fused=True)
    order = torch.cat([torch.randperm(len(data[0])) for _ in range(recipe.passes)]).numpy()
    batches = np.array_split(order, len(order) // recipe.batch_size)
    curve, losses, seen = [], [], 0
    for step, chosen in enumerate(batches, 1):
        documents = _drop_words(data[0].take(chosen), recipe.word_dropout)
        distinct, rows = map(torch.from_numpy, distinct_ids(documents.ids))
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
        adam.param_groups[0]["lr"] = share * recipe.rate
        adam.step()
        muon.step(share * recipe.rate)
        moved = slice(None) if changing is None else changing[distinct]
        embedding.step(distinct[moved], x.grad[moved], share * recipe.embedding_rate)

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


def lineage(parent: Checkpoint) -> dict[str, Any]:
    kept = ("command", "rows", "reviews_seen", "curve", "parent")
    return {key: value for key, value in parent.card.items() if key in kept}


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
