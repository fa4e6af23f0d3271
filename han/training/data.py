"""Everything that a run learns from, as ids, and the untrained checkpoint that they index."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from han import labels, text
from han.checkpoint import Checkpoint
from han.model.documents import Documents, Integers
from han.text.vocabulary import UNKNOWN_WORD
from han.training import start
from han.training.job import Job
from han.training.mix import read_mix
from han.training.pretrained import Vectors, read_vectors
from han.training.recipe import Recipe, choose_recipe
from han.training.sources import read_sets, say
from han.training.vocabulary import choose_vocabulary

Labelled = tuple[Documents, Integers]


@dataclass(frozen=True)
class TrainingData:
    untrained: Checkpoint  # lacks only weights and card
    recipe: Recipe
    train: Labelled  # the file's rows, then the mixed ones, each with a class of its own
    valid: Labelled
    mixed: NDArray[np.float32]  # (mixed rows, labels)
    vectors: Vectors

    @property
    def own_rows(self) -> int:
        return len(self.train[1]) - len(self.mixed)

    def drawn_classes(self) -> Integers:
        """A label for every row; a mixed row's is drawn from its probabilities."""
        draws = np.random.default_rng(0).random((len(self.mixed), 1))
        drawn = (draws > self.mixed.cumsum(axis=1)[:, :-1]).sum(axis=1)
        return np.concatenate([self.train[1][: self.own_rows], drawn])


def prepare(job: Job, parent: Checkpoint | None, version: int) -> TrainingData:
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
    recipe = choose_recipe(job.options, len(training.labels) + len(mixed), parent is not None)
    recipe = start.inherit_shape(recipe, parent) if parent else recipe
    vectors: Vectors = {}
    if job.vectors:
        vectors = read_vectors(job.vectors, {*counts, *known}, recipe.max_words)
        shared = sum(total for word, total in counts.items() if word in vectors)
        say(
            f"{job.vectors.name} has vectors for {shared / counts.total():.0%} of the text's words."
        )
        if not parent:
            size = len(next(iter(vectors.values())))
            recipe = start.override(recipe, f"--vectors sets the size, here {size}", embedding=size)
    vocabulary = choose_vocabulary(counts, recipe, version, known, list(vectors))

    sizes = start.choose_sizes(recipe, len(vocabulary.words), len(names))
    classes, valid_classes = (
        np.array(labels.classes_of(each.labels, names, job.file.name))
        for each in (training, validation)
    )
    classes = np.concatenate([classes, len(names) + np.arange(len(mixed))])
    return TrainingData(
        Checkpoint(sizes, recipe.pooling, names, vocabulary.words, settings, {}, {}),
        recipe,
        (_joined([part.encode(vocabulary) for part in parts]), classes),
        (validation.encode_as_read(vocabulary), valid_classes),
        mixed,
        vectors,
    )


def _joined(parts: list[Documents]) -> Documents:
    fields = ([getattr(part, name) for part in parts] for name in Documents.__dataclass_fields__)
    return Documents(*map(np.concatenate, fields)) if len(parts) > 1 else parts[0]
