"""One training run, from a job to a saved checkpoint."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from typing import Any, cast

import torch

from han import checkpoint
from han.checkpoint import Checkpoint
from han.corpus import open_corpus
from han.errors import HanError
from han.model.network import Network
from han.text import TOKENIZER_VERSION
from han.training import output, start
from han.training.batches import Batches
from han.training.finish import finish
from han.training.job import Job
from han.training.learner import Learner
from han.training.loop import best_point, run_loop
from han.training.machine import Machine, machine
from han.training.material import Material, prepare
from han.training.objective import Objective, word_information
from han.training.pretrained import place_vectors
from han.training.sources import say, tokenize
from han.training.state import Progress, StateFile, tokenizer_version
from han.training.tokenized import fingerprint
from han.training.vectors import word2vec

_LINEAGE = ("command", "source", "rows", "reviews_seen", "curve", "parent")


def train(job: Job) -> Checkpoint | None:
    """Train and save a checkpoint. Under torchrun, only the leading process returns it."""
    parent_path = checkpoint.find(job.parent)[1] if job.parent else None
    inputs = [job.file, job.valid, parent_path, job.vectors, *job.vector_text, *job.mix]
    output.check_output(job, inputs)
    if job.vector_text and not job.recipe.word2vec:
        raise HanError("--vector-text is text for word2vec. Add --word2vec with its passes.")
    if job.vectors and job.recipe.word2vec:
        raise HanError("--vectors and --word2vec both set the first vectors. Choose one.")
    parent = checkpoint.read(parent_path) if parent_path else None
    with (
        machine(job.device) as here,
        output.sole_writer(job) if here.leads else nullcontext(),
        torch.random.fork_rng(devices=[]),
    ):
        return _train(job, parent, here)


def _train(job: Job, parent: Checkpoint | None, here: Machine) -> Checkpoint | None:
    resuming = job.resume and job.state_path.exists()
    version = tokenizer_version(job.state_path) if resuming else TOKENIZER_VERSION
    material = prepare(job, parent, version)
    recipe, learned, held = material.recipe, material.learned, material.held
    teachers = [start.load_teacher(name, material.blank) for name in job.teachers]
    sources = [*filter(None, [parent]), *(taught for _, taught in teachers)]
    blank = replace(material.blank, card=_card(job, material, parent, sources))
    others = [source.tensors["output.weight"] for source in sources]
    others += [material.mixed] * bool(job.mix) + list(material.vectors.values())[:1]
    state = StateFile(job.state_path, recipe, fingerprint(*learned, *held, *others), version)
    progress, saved = state.load() if resuming else (Progress(), {})
    if job.resume:
        say(f"Resuming at step {progress.step:,}." if resuming else "No saved state: starting.")

    network = start.first_network(blank, recipe, parent)
    if not resuming:
        _first_vectors(network, job, material, parent)
    information = None
    if recipe.focus and recipe.pooling == "attention":
        shape = blank.sizes.vocabulary, blank.sizes.classes
        information = word_information(learned[0], material.drawn_classes(), shape)
    mixed = torch.from_numpy(material.mixed) if job.mix else None
    objective = Objective(network, recipe, information, [each for each, _ in teachers], mixed)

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
            checkpoint.save(model, output.snapshot_path(job, so_far.reviews))
        return scores

    def snapshot(so_far: Progress) -> None:
        """These stay off the run's own curve, so that --snapshots leaves the model as it is."""
        if job.snapshots and here.leads and so_far.step in output.snapshot_steps(steps):
            validate(learner.weights(), so_far)

    snapshot(progress)
    stop_early = job.recipe.epochs is None
    run_loop(learner, learned, batches, validate, state, progress, stop_early, snapshot)
    if not here.leads:
        return None
    model = finish(blank, learner.best, *held)
    model.card.update(curve=progress.curve, reviews_seen=best_point(progress.curve)["reviews"])
    checkpoint.save(model, job.output)
    state.path.unlink(missing_ok=True)
    return model


def _first_vectors(
    network: Network, job: Job, material: Material, parent: Checkpoint | None
) -> None:
    blank, recipe = material.blank, material.recipe
    embedding = network.embedding.weight.detach().numpy()
    if material.vectors:
        learned = set(parent.vocabulary if parent else ())
        place_vectors(embedding, blank.vocabulary, material.vectors, learned)
    elif recipe.word2vec:
        tokenizer, vocabulary = blank.make_tokenizer(), blank.make_vocabulary()
        corpora = [material.learned[0]] + [
            tokenize(open_corpus(path), tokenizer, job.cache, need_labels=False).encode(vocabulary)
            for path in job.vector_text
        ]
        say("Training word vectors.")
        shape = blank.sizes.vocabulary, blank.sizes.embedding
        embedding[:] = word2vec(corpora, shape, recipe.word2vec, recipe.skip_gram, job.cache)


def _card(
    job: Job, material: Material, parent: Checkpoint | None, sources: Sequence[Checkpoint]
) -> dict[str, Any]:
    """A model is bound by the terms of every checkpoint that it learned from."""
    terms = dict.fromkeys([job.terms, *(str(source.card.get("terms", "")) for source in sources)])
    rows = {"train": material.own_rows, "valid": len(material.held[1])}
    card = {
        "about": job.about,
        "command": job.command(),
        "source": job.source or job.file.name,
        "terms": " ".join(t for t in terms if t and (t == job.terms or t not in job.terms)),
        "rows": rows | ({"mixed": len(material.mixed)} if job.mix else {}),
        "recipe": asdict(material.recipe),
        "seed": material.recipe.seed,
    }
    if parent:
        card["parent"] = {key: parent.card[key] for key in _LINEAGE if key in parent.card}
    unsplit = (material.learned[0].document_lengths[: material.own_rows] == 1).mean()
    if unsplit > 0.5:
        card["warnings"] = [
            f"Warning: {unsplit:.0%} of the texts came out as one sentence, so sentence attention "
            "has little to choose from. If they are longer, check that they kept their punctuation."
        ]
    return card
