"""Small English files start from the general encoder, and no others do."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import han
from han import encoder
from han.train import encoder_start
from tests.cases import TINY
from tests.encoders import WordEncoder, real_encoder
from tests.train.jobs import changed, kill_at, train


def test_it_gives_its_words_its_vectors_and_its_name(job, stand_in):
    trained = train(changed(job, dropout=0.1, rate=1e-8))
    wanted = encoder_start.word_vectors(WordEncoder(), trained.vocabulary[1:], 8)
    assert "giraffe" in trained.vocabulary
    assert trained.tensors["embedding.weight"][1:] == approx(wanted, abs=0.01)
    assert (trained.card["encoder"]["name"], trained.card["encoder"]["licence"]) == (
        encoder.NAME,
        "Apache 2.0",
    )
    recipe = trained.card["recipe"]
    assert (recipe["dropout"], recipe["embedding_rate"]) == (0.1, 0.2)  # the user's option wins


def test_few_held_out_rows_do_not_choose_the_model(job, stand_in):
    card = train(changed(job, rate=0.2, epochs=8)).card
    assert min(card["curve"], key=lambda point: point["loss"]) != card["curve"][-1]
    assert card["validation"]["loss"] == card["curve"][-1]["loss"]


@pytest.mark.parametrize("case", ["Chinese", "large", "--from", "--word2vec"])
def test_other_runs_never_ask_for_it(job, stand_in, tmp_path, monkeypatch, case):
    (tmp_path / "zh.csv").write_text("text,label\n" + "服务很好。,1\n太难吃了。,0\n" * 9, "utf-8")
    if case == "large":
        monkeypatch.setattr(encoder_start, "MOST_ROWS", 30)
    jobs = {
        "Chinese": replace(job, file=tmp_path / "zh.csv"),
        "--from": replace(job, parent=str(TINY)),
        "--word2vec": changed(job, word2vec=1),
    }
    card = train(changed(jobs.get(case, job), epochs=1)).card
    assert (stand_in, "encoder" in card, card["recipe"]["dropout"]) == ([], False, 0.3)


def test_a_language_that_it_cannot_read_goes_without(job, stand_in, monkeypatch):
    monkeypatch.setattr(WordEncoder, "reads", lambda *_: False)
    assert "giraffe" not in train(job).vocabulary


def test_without_it_training_says_so_and_goes_on(run, job):
    code, out, _ = run("train", job.file, "-o", job.output, "--epochs", 1)
    assert (code, "Trained without it" in out) == (0, True)


def test_a_wrong_folder_is_refused(run, job, tmp_path):
    code, _, err = run("train", job.file, "-o", job.output, "--encoder", tmp_path)
    assert (code, "Can't read the encoder" in err) == (1, True)


def test_a_run_that_began_with_it_resumes_with_it(job, stand_in, monkeypatch):
    train(job)
    unbroken = job.output.read_bytes()
    kill_at(monkeypatch, job, 5)
    train(replace(job, resume=True))
    assert job.output.read_bytes() == unbroken


def test_words_that_the_file_lacks_are_read_like_their_neighbours(
    job, tmp_path, monkeypatch, unavailable
):
    monkeypatch.delenv(encoder.VARIABLE)
    real_encoder(unavailable)
    monkeypatch.setattr(encoder.Encoder, "words", lambda _: [*["football", "piano"], *kinds])
    kinds = {"tennis": 0, "soccer": 0, "hockey": 0, "guitar": 1, "violin": 1, "flute": 1}
    rows = "".join(f"{word},{kind}\n" for word, kind in kinds.items())
    (tmp_path / "in.csv").write_text("text,label\n" + rows * 8)
    reading = replace(job.reading, text_columns=("text",))
    train(replace(job, file=tmp_path / "in.csv", options={"epochs": 8}, reading=reading))
    assert han.load(job.output).predict(["football", "piano"]) == ["0", "1"]


def test_an_emoji_is_embedded_by_its_name():
    up, spelled, down = encoder_start.word_vectors(WordEncoder(), ["👍", "thumbs up sign", "👎"], 2)
    assert up == approx(spelled, abs=1e-4)
    assert not np.allclose(up, down)
