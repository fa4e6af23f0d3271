"""One training run, from a job to a saved checkpoint."""

import math
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace

import torch

from han.data import open_corpus
from han.errors import HanError
from han.models import checkpoint
from han.models.checkpoint import Checkpoint
from han.network.network import Network
from han.network.reader import Reader
from han.train import encoder_start, output, start
from han.train.batches import Batches
from han.train.card import new_card
from han.train.data import TrainingData, prepare
from han.train.finish import finish
from han.train.job import Job
from han.train.learner import Learner
from han.train.loop import Ending, train_to_end
from han.train.machine import Machine, open_machine
from han.train.objective import Objective, word_information
from han.train.pretrained import place_vectors
from han.train.recipe import Recipe
from han.train.sources import say, tokenize
from han.train.state import History, StateFile, beginning
from han.train.summary import Trained, summarize
from han.train.tokenized import fingerprint
from han.train.vectors import word2vec

_ENOUGH_TO_CHOOSE = 500  # validation rows; a choice made on fewer is mostly luck

# Takes the run so far and its number of steps, after each step. Says whether to stop there.
Watch = Callable[[History, int], bool]


def train(job: Job, watch: Watch | None = None) -> Trained | None:
    """Train and save a checkpoint. Under torchrun, only the main process returns it."""
    asked = Recipe(**job.options)  # refuses a value that is out of range
    parent_path = checkpoint.find(job.parent)[1] if job.parent else None
    inputs = [job.file, job.valid, parent_path, job.vectors, *job.vector_text, *job.mix]
    output.check_output(job, inputs)
    if job.vector_text and not asked.word2vec:
        raise HanError("--vector-text is text for word2vec. Add --word2vec with its passes.")
    if job.vectors and asked.word2vec:
        raise HanError("--vectors and --word2vec both set the first vectors. Choose one.")
    parent = checkpoint.read(parent_path) if parent_path else None
    if parent:
        start.inherit_shape(asked, parent)  # refuses before the file is read
    with (
        open_machine(job.device) as machine,
        output.sole_writer(job) if machine.is_main else nullcontext(),
        torch.random.fork_rng(devices=[]),
    ):
        return _train(job, parent, machine, watch)


def _train(
    job: Job, parent: Checkpoint | None, machine: Machine, watch: Watch | None
) -> Trained | None:
    resuming = job.resume and job.state_path.exists()
    data = prepare(job, parent, beginning(job.state_path) if resuming else None)
    recipe = data.recipe
    teachers = [start.load_teacher(name, data.untrained) for name in job.teachers]
    sources = [*filter(None, [parent]), *(taught for _, taught in teachers)]
    untrained = replace(data.untrained, card=new_card(job, data, parent, sources))
    others = [source.tensors["output.weight"] for source in sources]
    others += [data.mixed] * bool(job.mix) + list(data.vectors.values())[:1]
    learned = fingerprint(*data.train, *data.valid, *others)
    state = StateFile(job.state_path, recipe, learned, data.beginning)
    history, saved = state.load() if resuming else (History(), {})
    if job.resume:
        say(f"Resuming at step {history.step:,}." if resuming else "No saved state: starting.")

    network = start.first_network(untrained, recipe, parent)
    if not resuming:
        _first_vectors(network, job, data, parent)
    information = None
    if recipe.focus and recipe.pooling == "attention":
        shape = untrained.sizes.vocabulary, untrained.sizes.classes
        information = word_information(data.train[0], data.drawn_classes(), shape)
    mixed = torch.from_numpy(data.mixed) if job.mix else None
    objective = Objective(network, recipe, information, [each for each, _ in teachers], mixed)

    batches = Batches(data.train[0].word_counts, recipe.batch_size, recipe.seed)
    steps = recipe.epochs * batches.per_epoch
    if recipe.stop_after:
        steps = min(steps, math.ceil(recipe.stop_after / recipe.batch_size))
    learner = Learner(objective, machine, steps)
    if resuming:
        learner.restore(saved)
    del saved

    def validate(weights: dict[str, torch.Tensor], history: History) -> dict[str, float]:
        model = finish(untrained, weights, *data.valid)
        scores = {name: model.card["validation"][name] for name in ("loss", "accuracy")}
        if job.snapshots:
            curve = [*history.curve, {"reviews": history.reviews} | scores]
            model.card.update(curve=curve, reviews_seen=history.reviews)
            checkpoint.save(model, output.snapshot_path(job, history.reviews))
        return scores

    def snapshot(history: History) -> None:
        """These are not added to the curve, so --snapshots never changes the final model."""
        if job.snapshots and machine.is_main and history.step in output.snapshot_steps(steps):
            validate(learner.weights(), history)

    def after_step(history: History) -> bool:
        snapshot(history)
        return bool(watch and watch(history, steps))

    snapshot(history)
    ending = Ending.BEST if "epochs" in job.options else Ending.EARLY
    if data.encoder:  # its runs are short, and end with a falling rate
        ending = Ending.LAST if len(data.valid[1]) < _ENOUGH_TO_CHOOSE else Ending.BEST
    train_to_end(learner, data.train, batches, validate, state, history, ending, after_step)
    if not machine.is_main:
        return None
    model = finish(untrained, learner.best, *data.valid)
    model.card.update(curve=history.curve, reviews_seen=ending.kept(history.curve)["reviews"])
    trained = _save(job, model, data)
    state.path.unlink(missing_ok=True)
    return trained


def _save(job: Job, model: Checkpoint, data: TrainingData) -> Trained:
    documents, classes = data.valid
    logits = Reader(model.sizes, model.pooling, model.tensors).read(documents).logits
    summary = summarize(classes, logits.argmax(dim=1).numpy(), data.tfidf)
    if summary.tfidf:
        model.card["validation"]["tfidf_baseline"] = summary.tfidf.right / summary.count
    previous = output.keep_previous(job.output)
    checkpoint.save(model, job.output)
    return Trained(model, summary, data.notes, data.warnings, previous)


def _first_vectors(
    network: Network, job: Job, data: TrainingData, parent: Checkpoint | None
) -> None:
    untrained, recipe = data.untrained, data.recipe
    embedding = network.embedding.weight.detach().numpy()
    if data.vectors:
        learned = set(parent.vocabulary if parent else ())
        place_vectors(embedding, untrained.vocabulary, data.vectors, learned)
    elif data.encoder:
        table = encoder_start.word_vectors(data.encoder, untrained.vocabulary[1:], recipe.embedding)
        embedding[1:, : table.shape[1]] = table
    elif recipe.word2vec:
        tokenizer, vocabulary = untrained.make_tokenizer(), untrained.make_vocabulary()
        corpora = [data.train[0]] + [
            tokenize(open_corpus(path), tokenizer, job.cache, need_labels=False).encode(vocabulary)
            for path in job.vector_text
        ]
        say("Training word vectors.")
        shape = untrained.sizes.vocabulary, untrained.sizes.embedding
        embedding[:] = word2vec(corpora, shape, recipe.word2vec, recipe.skip_gram, job.cache)
