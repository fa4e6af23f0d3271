import csv
import random
import shutil
import socket
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch
from pytest import approx

import han
from han.models import checkpoint
from han.models.checkpoint import card
from han.network.network import Network
from han.train import learner
from han.train.batches import Batches
from han.train.finish import fit_temperature
from han.train.job import Job
from han.train.machine import Machine
from han.train.objective import Objective, word_information
from han.train.recipe import Recipe, arguments
from han.train.vocabulary import choose_vocabulary
from tests.cases import FORMATS, REVIEW, SAMPLE, TINY
from tests.train.jobs import changed, kill_at, train

TOPICS = {
    "Cooking": "oven flour simmer",
    "Music": "guitar chorus drum",
    "Sport": "goal referee league",
}


@pytest.fixture
def topics(tmp_path):
    chance, path = random.Random(0), tmp_path / "topics.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerow(["text", "topic"])
        for topic in list(TOPICS) * 40:
            words = chance.sample(["the", "was", "good", "soup", "and"], 3) + chance.sample(
                TOPICS[topic].split(), 2
            )
            csv.writer(file).writerow([" ".join(chance.sample(words, 5)) + ". Fine.", topic])
    return path


def test_train_needs_no_options_learns_and_stops_early(topics, run, tmp_path):
    code, out, _ = run("train", topics, "-o", tmp_path / "mine.safetensors")
    model = han.load(tmp_path / "mine.safetensors")
    assert model.predict(["the oven and flour", "good guitar chorus", "the referee goal"]) == list(
        TOPICS
    )
    assert (code, "majority baseline by 66.7" in out, "han app -c" in out) == (0, True, True)
    assert model.card["rows"] == {"train": 108, "valid": 12}
    assert model.card["curve"][-1]["reviews"] < 108 * model.card["recipe"]["epochs"]
    assert str(tmp_path) not in str(model.card)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.safetensors", "topics.csv"]


def test_the_same_seed_gives_the_same_bytes(job):
    def trained(name, seed):
        output = job.output.with_stem(name)
        train(replace(changed(job, seed=seed, word2vec=1), output=output))
        return output.read_bytes()

    assert trained("a", 1) == trained("b", 1) != trained("c", 2)


@pytest.mark.parametrize("last_step", [0, 2, 7])
def test_a_resumed_run_gives_the_unbroken_model(job, monkeypatch, last_step):
    job = changed(job, average=0.5, adversarial=0.1, focus=0.1)
    train(job)
    unbroken = job.output.read_bytes()
    job.output.unlink()
    kill_at(monkeypatch, job, last_step)
    assert job.state_path.exists() == bool(last_step)
    train(replace(job, resume=True))
    assert job.output.read_bytes() == unbroken


def test_resume_refuses_another_run(job, topics, monkeypatch):
    kill_at(monkeypatch, job, 2)
    with pytest.raises(han.HanError, match="--seed 0"):
        train(replace(changed(job, seed=1), resume=True))
    with pytest.raises(han.HanError, match="other data"):
        train(replace(job, resume=True, file=topics))
    job.state_path.write_text("cut")
    with pytest.raises(han.HanError, match="damaged"):
        train(replace(job, resume=True))


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ("training-v1.state", TINY),
        ("training-v2.state", FORMATS / "tokenizer-v2.safetensors"),
        ("training-v3.state", FORMATS / "training-v3.safetensors"),
    ],
)
def test_a_released_state_resumes_to_its_checkpoint(job, capsys, stand_in, state, expected):
    job = replace(changed(job, average=0.5), file=FORMATS / "reviews-v1.csv", resume=True)
    shutil.copy(FORMATS / state, job.state_path)
    resumed = train(job)
    assert "Resuming at step 6" in capsys.readouterr().err
    for name, value in checkpoint.read(expected).tensors.items():
        assert resumed.tensors[name] == approx(value, abs=5e-3)


def test_snapshots_are_kept_and_the_best_is_shipped(job):
    final = train(replace(changed(job, rate=0.2), snapshots=True))
    best = min(final.card["curve"], key=lambda point: round(point["loss"], 4))
    snapshots = {path.stem: checkpoint.read(path) for path in job.output.parent.glob("out-*")}
    seen_at_doublings = [
        sum(len(Batches(np.ones(35), 16, 0)[s]) for s in range(n)) for n in (0, 1, 2, 4, 8)
    ]
    assert sorted(int(name[4:]) for name in snapshots) == sorted(
        {*seen_at_doublings, 35, 70, 105, 140}
    )
    assert final.card["curve"] == train(changed(job, rate=0.2)).card["curve"]
    assert np.array_equal(
        snapshots[f"out-{best['reviews']}"].tensors["output.weight"], final.tensors["output.weight"]
    )


def test_fine_tuning_adds_words_and_labels_and_inherits_terms(job, topics):
    parent = train(replace(job, terms="Research only."))
    recipe = job.options | {"epochs": 1, "rate": 1e-8}
    child = train(Job(topics, job.output.with_stem("child"), recipe, parent=str(job.output)))
    assert "guitar" in set(child.vocabulary) - set(parent.vocabulary)
    inherited = [child.vocabulary.index(word) for word in parent.vocabulary]
    assert child.tensors["embedding.weight"][inherited] == approx(
        parent.tensors["embedding.weight"], abs=1e-4
    )
    assert (list(child.labels), child.card["terms"]) == (list(TOPICS), "Research only.")
    topics.write_text(topics.read_text().replace("Music", "5"))
    wider = train(Job(topics, job.output.with_stem("wider"), recipe, parent=str(job.output)))
    assert list(wider.labels) == [*"12345", "Cooking", "Sport"]


def test_a_fine_tuned_card_says_how_its_ancestors_were_made(job):
    first = train(job)
    second = train(replace(job, output=job.output.with_stem("second"), parent=str(job.output)))
    parent = str(job.output.with_stem("second"))
    third = train(replace(job, output=job.output.with_stem("third"), parent=parent))
    assert card.commands(third.card) == [each.card["command"] for each in (first, second, third)]
    assert f"{first.card['reviews_seen']:,}" in dict(card.facts(second.card))["Fine-tuned from"]
    assert "Fine-tuned from" not in dict(card.facts(first.card))


def test_a_student_learns_its_teachers_answers(job, make_checkpoint):
    def always_three(tensors):
        tensors["output.bias"][2] = 50

    teacher = str(make_checkpoint("teacher", change=always_three))
    train(replace(changed(job, distil=1.0, rate=0.1), teachers=(teacher,)))
    assert set(han.load(job.output).predict(["Wonderful!", "Terrible.", REVIEW])) == {"3"}


@pytest.mark.parametrize("pooling", ["mean", "max"])
def test_pooling_without_attention_trains(job, pooling):
    trained = train(changed(job, pooling=pooling))
    assert "word.context" not in trained.tensors
    assert not han.load(job.output).explain(REVIEW).has_attention


def test_a_vanishing_adversarial_step_gives_the_plain_gradient(model):
    documents = model.han.encode(
        [model.tokenizer.split(text) for text in (REVIEW, "Good, good soup.")]
    )
    network = Network(checkpoint.read(model.path).sizes)
    torch.nn.init.normal_(network.embedding.weight)

    def gradients(length):
        recipe = Recipe(word_dropout=0, adversarial=length)
        loss = Objective(network, recipe, None, [])(documents, torch.tensor([0, 3]))
        return loss, torch.autograd.grad(loss, list(network.parameters()))

    torch.testing.assert_close(gradients(1e-8), gradients(0))
    assert gradients(0.5)[0] > gradients(0)[0]


def test_informative_words_are_those_that_separate_labels(model):
    documents = model.han.encode([model.tokenizer.split(t) for t in ["the good", "the bad"] * 50])
    information = word_information(
        documents, np.arange(100) % 2, (len(model.han.vocabulary.words), 2)
    )
    assert information[model.han.vocabulary["good"]] > information[model.han.vocabulary["the"]] + 2


def test_a_new_common_word_ranks_among_the_inherited_ones():
    counts, inherited = Counter(invoice=9, rare=1), ["<unknown>", "the", "soup", "okapi"]
    words = choose_vocabulary(counts, Recipe(), 2, inherited).words
    assert words.index("invoice") < words.index("soup") < words.index("okapi") == len(words) - 1


def test_large_gradients_are_clipped_to_one(model):
    documents = model.han.encode([model.tokenizer.split(REVIEW)])
    network = Network(checkpoint.read(model.path).sizes)
    torch.nn.init.normal_(network.output.weight, std=50)
    objective = Objective(network, Recipe(), None, [])
    wrong = network.eval()(documents).logits.argmin(dim=1).numpy()
    learner.Learner(objective, Machine(torch.device("cpu")), 9).learn(
        0, documents, wrong, np.arange(1)
    )
    gradients = [each.grad.to_dense() for each in network.parameters()]
    assert torch.nn.utils.get_total_norm(gradients) == approx(1, abs=1e-4)


def test_temperature_undoes_overconfidence():
    torch.manual_seed(0)
    logits = 2 * torch.randn(3000, 3)
    classes = torch.multinomial(logits.softmax(dim=1), 1)[:, 0]
    assert fit_temperature(3 * logits, classes) == approx(3, rel=0.1)


def test_each_epoch_sees_each_row_once():
    batches = Batches(np.arange(50) % 7, 8, seed=0)
    first, second = (
        np.concatenate([batches[7 * epoch + step] for step in range(7)]) for epoch in (0, 1)
    )
    assert sorted(first) == sorted(second) == list(range(50))
    assert list(first) != list(second)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("Good soup.,5\n" * 30, [], "one class"),
        ("Good soup.,5\nBad soup.,1\n", [], "too few rows"),
        ("", ["-o", "no/folder/x.safetensors"], "no folder"),
        ("", ["--epochs", "0"], "at least 1"),
        ("", ["--from", TINY, "--embedding", "9"], "--embedding"),
    ],
    ids=range(5),
)
def test_hopeless_runs_are_refused_before_any_work(run, tmp_path, content, options, cause):
    (tmp_path / "in.csv").write_text("text,label\n" + content)
    code, _, err = run("train", tmp_path / "in.csv", "-o", tmp_path / "x.safetensors", *options)
    assert (code, [path.name for path in tmp_path.iterdir()]) == (1, ["in.csv"])
    assert cause in err


def test_two_processes_under_torchrun_learn_what_one_does(job, monkeypatch):
    job = changed(job, dropout=0, word_dropout=0, batch_size=7, adversarial=0.1)  # 35 rows
    with monkeypatch.context() as patch:
        patch.setattr(
            learner, "_WORDS_AT_ONCE", 60
        )  # taking a batch in parts changes nothing either
        alone = train(job)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo" if sys.platform == "linux" else "lo0")
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    launch += ["--master-addr=127.0.0.1", f"--master-port={port}", "-m", "han", "train"]
    output = job.output.with_stem("two")
    done = subprocess.run(
        [*launch, SAMPLE, "-o", output, *arguments(job.options)],
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert done.stdout.count("Saved") == 1, done.stderr
    for name, value in checkpoint.read(output).tensors.items():
        assert value == approx(alone.tensors[name], abs=3e-3)
