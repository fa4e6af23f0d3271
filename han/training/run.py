"""One training run, from a job to a saved checkpoint."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, cast

import numpy as np
import torch

from han import checkpoint, labels
from han.atomic import check_writable
from han.checkpoint import Checkpoint
from han.corpus import open_corpus
from han.errors import HanError
from han.model.documents import Documents, Integers
from han.text import Tokenizer
from han.text.vocabulary import UNKNOWN_WORD, Vocabulary
from han.training import start
from han.training.batches import Batches
from han.training.finish import finish
from han.training.job import Job
from han.training.learner import Learner
from han.training.loop import best_point, run_loop
from han.training.machine import Machine, machine
from han.training.objective import Objective, telling_words
from han.training.recipe import Recipe
from han.training.sources import read_sets, say, tokenize
from han.training.state import Progress, StateFile
from han.training.tokenized import choose_words, fingerprint
from han.training.vectors import word2vec

Labelled = tuple[Documents, Integers]

_LINEAGE = ("command", "source", "rows", "reviews_seen", "curve", "parent")


def train(job: Job) -> Checkpoint | None:
    """Train and save a checkpoint. Under torchrun, only the leading process returns it."""
    parent_path = checkpoint.find(job.parent)[1] if job.parent else None
    inputs = [job.file, job.valid, parent_path, *job.vector_text]
    check_writable(job.output, [path for path in inputs if path])
    if job.output.suffix != checkpoint.SUFFIX:
        raise HanError(f"A checkpoint's name ends in {checkpoint.SUFFIX}; {job.output} doesn't.")
    if job.vector_text and not job.recipe.word2vec:
        raise HanError("--vector-text is text for word2vec. Add --word2vec with its passes.")
    if job.cache:
        job.cache.mkdir(parents=True, exist_ok=True)
    parent = checkpoint.read(parent_path) if parent_path else None
    with machine(job.device) as here, torch.random.fork_rng(devices=[]):
        return _train(job, parent, here)


def _prepare(job: Job, parent: Checkpoint | None) -> tuple[Checkpoint, Recipe, Labelled, Labelled]:
    """A checkpoint that lacks only weights and card, the settled recipe, and both sets as ids."""
    recipe = start.inherit_shape(job.recipe, parent) if parent else job.recipe
    tokenizer = Tokenizer(parent.tokenizer if parent else None)
    training, validation, column = read_sets(job, tokenizer)
    names = start.choose_labels(training.labels, column, parent)
    known = parent.vocabulary if parent else (UNKNOWN_WORD,)
    vocabulary = choose_words(training.counts(), recipe.max_words, recipe.min_count, known)
    sizes = start.choose_sizes(recipe, len(vocabulary.words), len(names))
    blank = Checkpoint(sizes, recipe.pooling, names, vocabulary.words, tokenizer.settings, {}, {})
    learned, held = (
        (each.encode(vocabulary), np.array(labels.classes_of(each.labels, names, job.file.name)))
        for each in (training, validation)
    )
    return blank, recipe.settled(len(training.labels), parent is not None), learned, held


def _train(job: Job, parent: Checkpoint | None, here: Machine) -> Checkpoint | None:
    blank, recipe, learned, held = _prepare(job, parent)
    teachers = [start.load_teacher(name, blank) for name in job.teachers]
    elders = [*filter(None, [parent]), *(taught for _, taught in teachers)]
    blank = replace(blank, card=_card(job, recipe, len(learned[1]), len(held[1]), elders))
    if parent:
        blank.card["parent"] = {key: parent.card[key] for key in _LINEAGE if key in parent.card}
    inherited = [elder.tensors["output.weight"] for elder in elders]
    state = StateFile(job.state_path, recipe, fingerprint(*learned, *held, *inherited))
    resuming = job.resume and state.path.exists()
    progress, saved = state.load() if resuming else (Progress(), {})
    if job.resume:
        say(f"Resuming at step {progress.step:,}." if resuming else "No saved state: starting.")

    network = start.first_network(blank, recipe, parent)
    if recipe.word2vec and not resuming:
        network.embedding.weight.data.copy_(_word_vectors(job, blank, learned[0]))
    focused = recipe.focus and recipe.pooling == "attention"
    shape = blank.sizes.vocabulary, blank.sizes.classes
    telling = telling_words(*learned, shape) if focused else None
    objective = Objective(network, recipe, telling, [teacher for teacher, _ in teachers])

    batch_size, epochs = cast(int, recipe.batch_size), cast(int, recipe.epochs)  # settled
    batches = Batches(learned[0].word_counts, batch_size, recipe.seed)
    steps = epochs * batches.per_epoch
    if recipe.stop_after:
        steps = min(steps, math.ceil(recipe.stop_after / batch_size))
    learner = Learner(objective, here, steps)
    if resuming:
        learner.restore(saved)
    del saved

    def validate(weights: dict[str, torch.Tensor], so_far: Progress) -> dict[str, float]:
        model = finish(blank, weights, *held)
        scores = {name: model.card["validation"][name] for name in ("loss", "accuracy")}
        if job.snapshots:
            curve = [*so_far.curve, {"reviews": so_far.reviews} | scores]
            model.card.update(curve=curve, reviews_seen=so_far.reviews)
            checkpoint.save(model, job.output.with_stem(f"{job.output.stem}-{so_far.reviews}"))
        return scores

    run_loop(learner, learned, batches, validate, state, progress, job.recipe.epochs is None)
    if not here.leads:
        return None
    model = finish(blank, learner.best, *held)
    model.card.update(curve=progress.curve, reviews_seen=best_point(progress.curve)["reviews"])
    checkpoint.save(model, job.output)
    state.path.unlink(missing_ok=True)
    return model


def _word_vectors(job: Job, blank: Checkpoint, documents: Documents) -> torch.Tensor:
    tokenizer, vocabulary = Tokenizer(blank.tokenizer), Vocabulary(blank.vocabulary)
    more = [
        tokenize(open_corpus(path), tokenizer, job.cache, need_labels=False).encode(vocabulary)
        for path in job.vector_text
    ]
    say("Training word vectors.")
    shape, recipe = (blank.sizes.vocabulary, blank.sizes.embedding), job.recipe
    vectors = word2vec([documents, *more], shape, recipe.word2vec, recipe.skip_gram, job.cache)
    return torch.from_numpy(vectors)


def _card(
    job: Job, recipe: Recipe, train_rows: int, valid_rows: int, elders: Sequence[Checkpoint]
) -> dict[str, Any]:
    """A model is bound by the terms of every checkpoint that it learned from."""
    terms = [job.terms, *(str(elder.card.get("terms", "")) for elder in elders)]
    return {
        "about": job.about,
        "command": job.command(),
        "source": job.source or job.file.name,
        "terms": " ".join(dict.fromkeys(filter(None, terms))),
        "rows": {"train": train_rows, "valid": valid_rows},
        "recipe": asdict(recipe),
        "seed": recipe.seed,
    }
