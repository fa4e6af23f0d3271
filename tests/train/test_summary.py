"""What a run tells the user: baselines, warnings, and where the earlier model went."""

from dataclasses import replace

import numpy as np
import pytest

from han.data import open_corpus
from han.evaluation import seen
from han.models import checkpoint
from han.text import Tokenizer
from han.train import run as running
from han.train.baseline import tfidf_predictions
from han.train.summary import summarize
from han.train.tokenized import Tokenized
from tests.cases import SAMPLE, TINY
from tests.train.jobs import changed, train


def file_of(path, **sizes):
    rows = [
        f"Good {name} soup! Row {n}.,{name.strip('_')}\n"
        for name in sizes
        for n in range(sizes[name])
    ]
    path.write_text("text,label\n" + "".join(rows))
    return path


def warnings_of(job):
    return " ".join(train(changed(job, epochs=1)).card.get("warnings", []))


@pytest.mark.parametrize(
    ("rows", "model_wrong", "tfidf_wrong", "said"),
    [
        (400, 80, 40, "It loses to TF-IDF by 10.0 points."),
        (400, 40, 80, "It beats TF-IDF by 10.0 points."),
        (400, 44, 40, "1.0 points behind TF-IDF, but that could be chance."),
        (40, 4, 6, "5.0 points ahead of TF-IDF, but there are too few rows to tell."),
        (400, 300, 40, "It loses to the majority baseline by 25.0 points."),
    ],
)
def test_the_conclusion_says_who_wins(rows, model_wrong, tfidf_wrong, said):
    classes = np.arange(rows) % 2
    model, tfidf = (classes ^ (np.arange(rows) < wrong) for wrong in (model_wrong, tfidf_wrong))
    summary = summarize(classes, model, tfidf)
    assert said in summary.conclusion()
    shares = 1 - model_wrong / rows, 1 - tfidf_wrong / rows, 0.5
    assert [row[1] for row in summary.table()[1:]] == [f"{share:.1%}" for share in shares]


def test_tfidf_takes_word_pairs_where_they_help():
    texts = ["dog bites man", "man bites dog"]
    rows, held_out = (
        Tokenized.of([(text, "") for text in each], Tokenizer())
        for each in (texts * 9, texts[::-1])
    )
    assert tfidf_predictions(rows, np.arange(18) % 2, held_out).tolist() == [1, 0]


def test_the_summary_scores_the_saved_model(job):
    trained = running.train(replace(job, valid=SAMPLE))
    scores = checkpoint.read(job.output).card["validation"]
    assert trained.summary.right / 40 == scores["accuracy"] < scores["tfidf_baseline"]


def test_a_sound_file_gets_no_warning(job, tmp_path):
    assert not warnings_of(replace(job, file=file_of(tmp_path / "in.csv", a=10, b=10)))


def test_a_class_of_two_rows_is_named(job, tmp_path):
    file = file_of(tmp_path / "in.csv", a=10, b=10, rare=2)
    assert 'Too few rows to learn or to score "rare":' in warnings_of(replace(job, file=file))


def test_validating_on_training_rows_is_caught(job, tmp_path):
    (tmp_path / "valid.csv").write_text(SAMPLE.read_text().replace(" the ", "  THE "))
    assert "hold 40 of the 40 texts" in warnings_of(replace(job, valid=tmp_path / "valid.csv"))


def test_fine_tuning_names_the_labels_it_lacks_keeps_and_adds(run, job, tmp_path):
    file = file_of(tmp_path / "in.csv", _1=10, _5=10, spam=10)
    _, out, _ = run("train", file, "-o", job.output, "--from", TINY, "--epochs", 1)
    assert 'Warning: The file lacks 3 of the parent\'s 5 labels: "2", "3", "4".' in out
    assert 'kept from the parent: "1", "2", "3", "4", "5". Labels added: "spam".' in out


def test_no_earlier_model_is_lost(run, job):
    earlier = []
    for seed in range(3):
        _, out, _ = run("train", SAMPLE, "-o", job.output, "--epochs", 1, "--seed", seed)
        earlier.append(job.output.read_bytes())
    kept = [job.output.with_stem(f"out.old{number}") for number in (1, 2)]
    assert [path.read_bytes() for path in kept] == earlier[:2]
    assert str(kept[1]) in out


def test_the_card_knows_the_training_rows_of_its_lineage(job, tmp_path):
    train(job)
    file = file_of(tmp_path / "in.csv", a=20, b=20)
    card = train(
        replace(job, file=file, parent=str(job.output), output=tmp_path / "2.safetensors")
    ).card
    for path in (SAMPLE, file):
        texts = [seen.fingerprint(row.text) for row in open_corpus(path).rows()]
        assert 0.8 < seen.seen(card, texts) < 0.96  # a tenth was held out


def test_a_watcher_can_stop_a_run_and_keep_its_model(job):
    card = running.train(job, lambda history, steps: history.step == 2).checkpoint.card
    assert [point["reviews"] for point in card["curve"]] == [card["reviews_seen"]]
    assert card["reviews_seen"] <= 32
