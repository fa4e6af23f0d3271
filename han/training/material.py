"""Everything that a run learns from, as ids, and the blank checkpoint that those ids belong to."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from han import labels, text
from han.checkpoint import Checkpoint
from han.errors import HanError
from han.model.documents import Documents, Integers
from han.text.vocabulary import UNKNOWN_WORD
from han.training import start
from han.training.job import Job
from han.training.mix import read_mix
from han.training.pretrained import Vectors, read_vectors
from han.training.recipe import Recipe
from han.training.sources import read_sets, say
from han.training.words import choose_words

Labelled = tuple[Documents, Integers]


@dataclass(frozen=True)
class Material:
    blank: Checkpoint  # lacks only weights and card
    recipe: Recipe  # settled
    learned: Labelled  # the file's rows, then the mixed ones, each with a class of its own
    held: Labelled
    mixed: NDArray[np.float32]  # (mixed rows, labels)
    vectors: Vectors

    @property
    def own_rows(self) -> int:
        return len(self.learned[1]) - len(self.mixed)

    def drawn_classes(self) -> Integers:
        """A label for every row; a mixed row's is drawn from its probabilities."""
        lots = np.random.default_rng(0).random((len(self.mixed), 1))
        drawn = (lots > self.mixed.cumsum(axis=1)[:, :-1]).sum(axis=1)
        return np.concatenate([self.learned[1][: self.own_rows], drawn])


def prepare(job: Job, parent: Checkpoint | None, version: int) -> Material:
    recipe = start.inherit_shape(job.recipe, parent) if parent else job.recipe
    known = parent.vocabulary if parent else (UNKNOWN_WORD,)
    settings = (parent.tokenizer if parent else text.settings()) | {"version": version}
    tokenizer = text.Tokenizer(settings, known)
    training, validation, column = read_sets(job, tokenizer)
    names = start.rename_labels(
        start.choose_labels(training.labels, column, parent), job.label_names
    )

    counts, parts = training.counts(version), [training]
    mixed = np.zeros((0, len(names)), dtype=np.float32)
    if job.mix:
        extra, mixed = read_mix(job.mix, list(names), tokenizer)
        counts.update(extra.counts(version))
        parts.append(extra)
    vectors: Vectors = {}
    if job.vectors:
        vectors = read_vectors(job.vectors, {*counts, *known}, recipe.max_words)
        shared = sum(total for word, total in counts.items() if word in vectors)
        say(
            f"{job.vectors.name} has vectors for {shared / counts.total():.0%} of the text's words."
        )
        recipe = recipe if parent else _with_size_of(vectors, recipe)
    vocabulary = choose_words(counts, recipe, version, known, list(vectors))

    sizes = start.choose_sizes(recipe, len(vocabulary.words), len(names))
    classes, held_classes = (
        np.array(labels.classes_of(each.labels, names, job.file.name))
        for each in (training, validation)
    )
    classes = np.concatenate([classes, len(names) + np.arange(len(mixed))])
    return Material(
        Checkpoint(sizes, recipe.pooling, names, vocabulary.words, settings, {}, {}),
        recipe.settled(len(classes), parent is not None),
        (_joined([part.encode(vocabulary) for part in parts]), classes),
        (validation.encode_as_read(vocabulary), held_classes),
        mixed,
        vectors,
    )


def _with_size_of(vectors: Vectors, recipe: Recipe) -> Recipe:
    size = len(next(iter(vectors.values())))
    if recipe.embedding not in (size, Recipe().embedding):
        raise HanError(f"--vectors sets the size, here {size}, so leave --embedding out.")
    return replace(recipe, embedding=size)


def _joined(parts: list[Documents]) -> Documents:
    fields = ([getattr(part, name) for part in parts] for name in Documents.__dataclass_fields__)
    return Documents(*map(np.concatenate, fields)) if len(parts) > 1 else parts[0]
