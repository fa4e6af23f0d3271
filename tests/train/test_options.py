"""What the recipe's options teach, and the mistakes that are caught before any work."""

import re
from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest
import torch

import han
from han.models import checkpoint
from han.network.network import Network
from han.train import output
from han.train.objective import Objective
from han.train.recipe import Recipe, flag
from tests.cases import SAMPLE, TINY
from tests.train.jobs import changed, train


def write_mix(path, rows):
    columns = ["text", *(f"probability_{stars}" for stars in "12345")]
    pd.DataFrame(rows, columns=columns).to_parquet(path)
    return (path,)


def test_focus_pulls_attention_towards_the_informative_word(model):
    documents = model.han.encode([model.tokenizer.split("the soup was good")])
    information = torch.zeros(len(model.han.vocabulary.words))
    information[model.han.vocabulary["soup"]] = 9
    torch.manual_seed(0)
    network = Network(checkpoint.read(model.path).sizes)
    torch.nn.init.normal_(network.embedding.weight)
    recipe = Recipe(word_dropout=0, focus=5.0)
    optimizer = torch.optim.Adam(network.parameters(), 0.1)
    for _ in range(20):
        optimizer.zero_grad()
        Objective(network, recipe, information, [])(documents, torch.tensor([0])).backward()
        optimizer.step()
    assert network(documents).word_weights[1] > 0.8


@pytest.mark.parametrize(
    "option",
    [
        "dropout",
        "word_dropout",
        "weight_decay",
        "embedding_rate",
        "average",
        "adversarial",
        "focus",
    ],
)
def test_each_option_reaches_the_weights(job, option):
    quiet = changed(job, epochs=3, batch_size=4, dropout=0, word_dropout=0)
    first, second = (train(each).tensors for each in (quiet, changed(quiet, **{option: 0.9})))
    assert not np.array_equal(first["word.context"], second["word.context"])


def test_valid_is_what_the_model_is_scored_on(run, job, tmp_path):
    (tmp_path / "valid.csv").write_text("text,label\n" + "Odd soup.,2\n" * 7)
    run("train", SAMPLE, "-o", job.output, "--valid", tmp_path / "valid.csv", "--epochs", 1)
    card = checkpoint.read(job.output).card
    assert card["rows"] == {"train": 40, "valid": 7}
    assert [sum(row) for row in card["validation"]["confusion"]] == [0, 7, 0, 0, 0]


def test_help_shows_few_options_and_help_all_the_rest(run, capfd):
    def options(request):
        with pytest.raises(SystemExit):
            run("train", request)
        entries = re.split(r"\n  (?=-)", capfd.readouterr().out)[1:]
        assert all(re.search(r"\s\s\w", entry.partition("\n\n")[0]) for entry in entries)
        return {entry.split()[0] for entry in entries}

    assert len(options("--help")) <= 20
    assert options("--help-all") >= {flag(option.name) for option in fields(Recipe)}


def test_mixed_rows_teach_their_probabilities(job, tmp_path):
    rows = [("zebra", 0.9, 0.1, 0, 0, 0), ("piano", 0, 0, 0, 0.1, 0.9)] * 200
    job = changed(job, rate=0.05, dropout=0)
    trained = train(replace(job, mix=write_mix(tmp_path / "mix.parquet", rows)))
    assert han.load(job.output).predict(["zebra", "piano"]) == ["1", "5"]
    assert trained.card["rows"] == {"train": 35, "valid": 5, "mixed": 400}


@pytest.mark.parametrize(
    ("row", "cause"), [(("a", 1, 1, 0, 0, 0), "add up to 1"), ((" ", 1, 0, 0, 0, 0), "empty")]
)
def test_a_bad_mix_is_refused(job, tmp_path, row, cause):
    with pytest.raises(han.HanError, match=cause):
        train(replace(job, mix=write_mix(tmp_path / "mix.parquet", [row])))


def test_labels_take_display_names(run, job):
    options = ["--epochs", 1, "--embedding", 4, "--label-name", "1=Dire, sadly"]
    assert run("train", SAMPLE, "-o", job.output, *options)[0] == 0
    assert checkpoint.read(job.output).labels["1"] == "Dire, sadly"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--label-name", "9=Nine"], "the labels are"),
        (["--label-name", "1=Bad", "--label-name", "2=Bad"], "one name"),
        (["--vector-text", SAMPLE], "Add --word2vec"),
        (["--vectors", SAMPLE, "--word2vec", 1], "Choose one"),
        (["--mix", SAMPLE], "probability_1"),
        (["--word-hidden", 10**6], "Lower --word-hidden"),
        (["--from", TINY, "-o", TINY], TINY.name),
    ],
    ids=range(7),
)
def test_contradictions_are_refused(run, job, options, cause):
    code, _, err = run("train", SAMPLE, "-o", job.output, *options)
    assert (code, cause in err, job.output.exists()) == (1, True, False), err


def test_two_runs_never_write_one_output(job):
    with output.sole_writer(job), pytest.raises(han.HanError, match=job.output.name):
        train(job)


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("Am 3. Mai war es z. B. schön. Später nicht mehr.", False),
        ("服务很好。下次再来！", False),
        ("no stops at all in this one", True),
    ],
)
def test_the_summary_warns_when_texts_come_out_as_one_sentence(run, job, tmp_path, text, warns):
    rows = "".join(f"{text} {number},{number % 2}\n" for number in range(20))
    (tmp_path / "in.csv").write_text("text,label\n" + rows, "utf-8")
    _, out, _ = run("train", tmp_path / "in.csv", "-o", job.output, "--epochs", 1)
    assert ("Saved" in out, "as one sentence" in out) == (True, warns)
