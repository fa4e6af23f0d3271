"""Where a model starts from: its labels, vocabulary and first weights, new or inherited."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from han import labels
from han.errors import HanError
from han.models import checkpoint
from han.models.checkpoint import Checkpoint
from han.network.documents import Documents
from han.network.network import Network
from han.network.reader import Reader
from han.network.sizes import Sizes
from han.train.objective import Teacher
from han.train.recipe import Recipe, flag
from han.train.vectors import SPREAD

_SHAPE = ("embedding", "word_hidden", "sentence_hidden", "attention")
_MOST_WEIGHTS = 500_000_000  # training keeps six copies, so this takes 12 GB


def inherit_shape(recipe: Recipe, parent: Checkpoint) -> Recipe:
    sizes = {name: getattr(parent.sizes, name) for name in _SHAPE}
    reason = "--from keeps the checkpoint's own weights"
    return override(recipe, reason, **sizes, pooling=parent.pooling, word2vec=0)


def override(recipe: Recipe, reason: str, **fixed: Any) -> Recipe:
    """The recipe with these values, refusing options that contradict them."""
    for name, value in fixed.items():
        if getattr(recipe, name) not in (value, getattr(Recipe, name)):
            raise HanError(f"{reason}, so leave {flag(name)} out.")
    return replace(recipe, **fixed)


def choose_labels(found: list[str], column: str, parent: Checkpoint | None) -> dict[str, str]:
    """Labels with display names. A parent's are kept if the file uses any of them."""
    own = labels.display_names(labels.distinct(found), column)
    inherited = {labels.key(label) for label in parent.labels} if parent else set()
    new = {label: name for label, name in own.items() if labels.key(label) not in inherited}
    return parent.labels | new if parent and len(new) < len(own) else own


def rename_labels(names: dict[str, str], given: Iterable[tuple[str, str]]) -> dict[str, str]:
    by_key, renamed = {labels.key(label): label for label in names}, dict(names)
    for label, name in given:
        if labels.key(label) not in by_key:
            raise HanError(
                f'--label-name names "{label}", but the labels are {labels.listing(list(names))}.'
            )
        renamed[by_key[labels.key(label)]] = name
    if len(set(renamed.values())) < len(set(names.values())):
        raise HanError("--label-name gives two labels one name. Give each its own.")
    return renamed


def choose_sizes(recipe: Recipe, words: int, classes: int) -> Sizes:
    sizes = Sizes(words, classes=classes, **{name: getattr(recipe, name) for name in _SHAPE})
    if (weights := sum(map(math.prod, sizes.shapes(recipe.pooling).values()))) > _MOST_WEIGHTS:
        largest = max(_SHAPE, key=lambda name: getattr(recipe, name))
        raise HanError(
            f"This network would have {weights:,} weights, and the limit is {_MOST_WEIGHTS:,}. "
            f"Lower {flag(largest)} or --max-words."
        )
    return sizes


@torch.no_grad()
def first_network(untrained: Checkpoint, recipe: Recipe, parent: Checkpoint | None) -> Network:
    torch.default_generator.manual_seed(recipe.seed)
    network = Network(untrained.sizes, untrained.pooling, recipe.dropout)
    network.embedding.weight.normal_(0, SPREAD / 2)
    if parent:
        same_task = list(untrained.labels)[: len(parent.labels)] == list(parent.labels)
        network.output.weight.zero_()
        for name, value in network.state_dict().items():
            inherited = torch.tensor(parent.tensors[name], dtype=torch.float32)
            if name == "embedding.weight":
                rows = {word: row for row, word in enumerate(untrained.vocabulary)}
                value[[rows[word] for word in parent.vocabulary]] = inherited
            elif same_task or not name.startswith("output."):
                value[: len(inherited)] = inherited
    return network


def load_teacher(name: str, student: Checkpoint) -> tuple[Teacher, Checkpoint]:
    """A checkpoint's probabilities, for documents in the student's ids."""
    taught = checkpoint.read(checkpoint.find(name)[1])
    if list(taught.labels) != list(student.labels):
        raise HanError(
            f"The teacher {name} has the labels {labels.listing(list(taught.labels))}, "
            f"not {labels.listing(list(student.labels))}. Choose one trained on the same labels."
        )
    reader = Reader(taught.sizes, taught.pooling, taught.tensors)
    vocabulary = taught.make_vocabulary()
    rows = np.array([vocabulary.rows.get(word, 0) for word in student.vocabulary])

    def teacher(documents: Documents) -> torch.Tensor:
        return reader.read(replace(documents, ids=rows[documents.ids])).logits.softmax(dim=1)

    return teacher, taught
