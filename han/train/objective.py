"""The loss: the paper's negative log likelihood, and the recipe's optional terms."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from han.network.documents import Documents, Integers, bounded_runs
from han.network.network import Network, Reading
from han.network.ragged import Ragged
from han.text.vocabulary import UNKNOWN
from han.train.recipe import Recipe

Teacher = Callable[[Documents], Tensor]  # -> probabilities (documents, classes)
_WHOLE_REVIEW = 300  # words


class Objective(nn.Module):
    """A module, so that DistributedDataParallel can wrap it."""

    def __init__(
        self,
        network: Network,
        recipe: Recipe,
        information: Tensor | None,
        teachers: Sequence[Teacher],
        mixed: Tensor | None = None,
    ) -> None:
        """`mixed` has probabilities for the rows of --mix. Row i's class is `classes + i`."""
        super().__init__()
        self.network, self.recipe = network, recipe
        self.information, self.teachers, self.mixed = information, teachers, mixed

    def forward(self, documents: Documents, classes: Tensor) -> Tensor:
        """The loss, summed over documents."""
        network, device, count = self.network, classes.device, self.network.sizes.classes
        # Short --mix texts get less noise, which would otherwise destroy a text of three words.
        brevity = np.sqrt(np.minimum(1, documents.word_counts / _WHOLE_REVIEW))
        noise = np.where(classes.cpu().numpy() < count, 1, brevity).astype(np.float32)
        chances = self.recipe.word_dropout * np.repeat(noise, documents.word_counts)
        dropped = torch.rand(len(documents.ids)).numpy() < chances
        documents = replace(documents, ids=np.where(dropped, UNKNOWN, documents.ids))
        targets = functional.one_hot(classes.clamp(max=count - 1), count).float()
        if self.teachers:
            taught = torch.stack([teacher(documents) for teacher in self.teachers]).mean(dim=0)
            targets = targets.lerp(taught.to(device), self.recipe.distil)
        if self.mixed is not None:
            given = self.mixed[(classes - count).clamp(min=0).cpu()].to(device)
            targets = torch.where(classes[:, None] < count, targets, given)
        if self.recipe.adversarial:
            return self._adversarial(documents, targets, torch.from_numpy(noise).to(device))
        return self._loss(network(documents), documents, targets)

    def _loss(self, reading: Reading, documents: Documents, targets: Tensor) -> Tensor:
        loss = functional.cross_entropy(reading.logits, targets, reduction="sum")
        if self.information is None:
            return loss
        # --focus: cross-entropy between each word's share of its sentence's information and its
        # attention weight.
        batch = Ragged(documents.sentence_lengths.astype(np.int64), targets.device)
        wanted = batch.softmax(self.information[documents.ids.astype(np.int64)].to(targets.device))
        divergence = -(wanted * (reading.word_weights + 1e-8).log()).sum()
        return loss + self.recipe.focus * divergence * len(documents) / len(batch.lengths)

    def _adversarial(self, documents: Documents, targets: Tensor, noise: Tensor) -> Tensor:
        """Miyato et al. (2017): also learn from word vectors perturbed to raise the loss."""
        network, size = self.network, self.network.sizes.vocabulary
        owners = np.repeat(np.arange(len(documents)), documents.word_counts)
        keys = torch.from_numpy(owners * size + documents.ids).to(targets.device)
        pairs, rows = keys.unique(return_inverse=True)  # each word once in each document
        distinct, words = (pairs % size).unique(return_inverse=True)
        embedded = network.embedding(distinct).index_select(0, words)

        inputs = [embedded, *(p for p in network.parameters() if p is not network.embedding.weight)]
        clean = self._loss(network.read(embedded, rows, documents), documents, targets)
        gradients = torch.autograd.grad(clean, inputs)
        squares = targets.new_zeros(len(documents))
        squares.index_add_(0, pairs // size, gradients[0].square().sum(dim=1))
        scale = self.recipe.adversarial * (noise * (squares + 1e-20).rsqrt())[pairs // size, None]
        perturbed = network.read(embedded + scale * gradients[0], rows, documents)

        # The clean loss's graph is freed, so add a zero-valued term that carries its gradients.
        linear = torch.stack([(x * s).sum() for x, s in zip(inputs, gradients, strict=True)]).sum()
        clean = clean.detach() + linear - linear.detach()
        return (self._loss(perturbed, documents, targets) + clean) / 2


def word_information(documents: Documents, classes: Integers, shape: tuple[int, int]) -> Tensor:
    """For each word, the log of the KL divergence of P(label | word) from P(label)."""
    counts = np.zeros(shape)  # (vocabulary, classes)
    for run in bounded_runs(documents.word_counts, 10_000_000):
        ids = documents.ids[documents.first_words[run.start] : documents.first_words[run.stop]]
        cells = ids.astype(np.int64) * shape[1]
        cells += np.repeat(classes[run], documents.word_counts[run])
        counts += np.bincount(cells, minlength=counts.size).reshape(shape)
    usual = (counts.sum(axis=0) + 1) / (counts.sum() + shape[1])
    shares = (counts + 50 * usual) / (counts.sum(axis=1, keepdims=True) + 50)  # smoothed
    divergence = (shares * np.log(shares / usual)).sum(axis=1)
    return torch.tensor(np.log(divergence + 0.005), dtype=torch.float32)
