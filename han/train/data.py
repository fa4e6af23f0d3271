"""Everything that a run learns from, as ids, and the untrained checkpoint that they index."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from han import encoder, labels, text
from han.models.checkpoint import Checkpoint
from han.network.documents import Documents, Integers
from han.text.vocabulary import UNKNOWN_WORD
from han.train import checks, encoder_start, privacy, start
from han.train.baseline import tfidf_predictions
from han.train.job import Job
from han.train.mix import read_mix
from han.train.pretrained import Vectors, read_vectors
from han.train.recipe import Recipe, choose_recipe
from han.train.sources import read_sets, say
from han.train.state import Beginning
from han.train.tokenized import Tokenized
from han.train.vocabulary import choose_vocabulary

Labelled = tuple[Documents, Integers]


@dataclass(frozen=True)
class TrainingData:
    untrained: Checkpoint  # lacks only weights and card
    recipe: Recipe
    train: Labelled  # the file's rows, then the mixed ones, each with a class of its own
    valid: Labelled
    mixed: NDArray[np.float32]  # (mixed rows, labels)
    vectors: Vectors  # from --vectors
    encoder: encoder.Encoder | None  # if the embedding starts from it
    beginning: Beginning
    fingerprints: NDArray[np.uint64]  # of the training texts
    tfidf: Integers | None  # the baseline's class for each validation row
    notes: list[str]
    warnings: list[str]

    @property
    def own_rows(self) -> int:
        return len(self.train[1]) - len(self.mixed)

    def drawn_classes(self) -> Integers:
        """A label for every row; a mixed row's is drawn from its probabilities."""
        draws = np.random.default_rng(0).random((len(self.mixed), 1))
        drawn = (draws > self.mixed.cumsum(axis=1)[:, :-1]).sum(axis=1)
        return np.concatenate([self.train[1][: self.own_rows], drawn])


def prepare(job: Job, parent: Checkpoint | None, resumed: Beginning | None) -> TrainingData:
    version = resumed.tokenizer_version if resumed else text.TOKENIZER_VERSION
    known = parent.vocabulary if parent else (UNKNOWN_WORD,)
    settings = (parent.tokenizer if parent else text.settings()) | {"version": version}
    tokenizer = text.Tokenizer(settings, known)
    training, validation, column = read_sets(job, tokenizer)
    names = start.rename_labels(
        start.choose_labels(training.labels, column, parent), job.label_names
    )
    classes, valid_classes = (
        np.array(labels.classes_of(each.labels, names, job.file.name))
        for each in (training, validation)
    )

    counts, parts = training.counts(version), [training]
    mixed = np.zeros((0, len(names)), dtype=np.float32)
    if job.mix:
        extra, mixed = read_mix(job.mix, list(names), tokenizer)
        counts.update(extra.counts(version))
        parts.append(extra)

    general, notes = _encoder(job, training, resumed)
    warnings = list(checks.data_warnings(training, validation, own_valid=bool(job.valid)))
    recipe = choose_recipe(job.options, len(classes) + len(mixed), bool(parent), bool(general))
    if parent:
        recipe = start.inherit_shape(recipe, parent)
        notes.append(checks.label_changes(list(names), parent))
        taught = {*np.unique(classes).tolist(), *np.unique(mixed.argmax(axis=1)).tolist()}
        warnings[:0] = checks.forgetting_warning(list(names), taught, parent)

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
    pretrained = encoder_start.common_words(general) if general else list(vectors)
    public, guarded = {*known, *pretrained}, resumed.guarded if resumed else True
    if guarded:
        counts = privacy.shareable(counts, parts, version, public)
    vocabulary = choose_vocabulary(counts, recipe, version, known, pretrained)
    notes.append(privacy.contents([word for word in vocabulary.words if counts[word]], public))

    sizes = start.choose_sizes(recipe, len(vocabulary.words), len(names))
    every_class = np.concatenate([classes, len(names) + np.arange(len(mixed))])
    return TrainingData(
        Checkpoint(sizes, recipe.pooling, names, vocabulary.words, settings, {}, {}),
        recipe,
        (_joined([part.encode(vocabulary) for part in parts]), every_class),
        (validation.encode_as_read(vocabulary), valid_classes),
        mixed,
        vectors,
        general,
        Beginning(version, bool(general), guarded),
        np.concatenate([part.fingerprints for part in parts]),
        tfidf_predictions(training, classes, validation),
        notes,
        warnings,
    )


def _encoder(
    job: Job, training: Tokenized, resumed: Beginning | None
) -> tuple[encoder.Encoder | None, list[str]]:
    """The encoder, if this run starts from it, and what to tell the user."""
    if resumed:  # it ends as it began
        return encoder.load(job.encoder) if resumed.encoder else None, []
    if job.parent or job.vectors or job.options.get("word2vec"):
        return None, []
    try:
        general = encoder_start.encoder_for(training, job.encoder)
    except encoder.EncoderUnavailableError as error:
        return None, [f"{error} Trained without it, which costs a small file several points."]
    note = f"The word vectors started from {encoder.NAME} ({encoder.LICENCE})."
    return general, [note] if general else []


def _joined(parts: list[Documents]) -> Documents:
    fields = ([getattr(part, name) for part in parts] for name in Documents.__dataclass_fields__)
    return Documents(*map(np.concatenate, fields)) if len(parts) > 1 else parts[0]
