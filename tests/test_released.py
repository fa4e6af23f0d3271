"""A program written against release 0.1.0 (e7b3552), with every name, argument and flag in its
manual. It passes on that release too: add to it, and change nothing in it."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from pytest import approx

import han
from tests.cases import FORMATS, TINY

TEXT = "Cold fries. Good staff!"
REVIEWS = FORMATS / "reviews-v1.csv"
STARS = ("1", "2", "3", "4", "5")
COLUMNS = ["--text-column", "text", "--label-column", "stars"]


def test_checkpoint_names(run):
    listed = run("list")[1]
    for name in ("yelp", "yelp-early", "amazon", "imdb"):
        assert han.load(name).labels == (("negative", "positive") if name == "imdb" else STARS)
        assert name in listed
    assert han.load().name == han.load(name="yelp").name == "yelp"


def test_python():
    names = "Classifier Comparison Effects Explanation HanError Sentence Word compare load"
    assert set(names.split()) <= set(han.__all__) & set(dir(han))
    model = han.load(str(TINY))
    result = model.explain(text=TEXT)
    assert isinstance(model, han.Classifier)
    assert isinstance(result, han.Explanation)
    assert model.explain_many(texts=[TEXT])[0].probabilities == approx(result.probabilities)
    assert model.predict(texts=[TEXT, TEXT]) == [result.label] * 2
    assert (result.text, tuple(result.probabilities), result.has_attention) == (TEXT, STARS, True)
    sentence = result.sentences[1]
    word = sentence.words[1]
    assert sentence == han.Sentence(12, 23, "Good staff!", sentence.weight, sentence.words)
    assert word == han.Word(17, 22, "staff", word.weight, word.id, False)
    assert (sentence.start, sentence.end, word.start, word.end) == (12, 23, 17, 22)
    assert (word.text, word.known) == ("staff", True)

    effects = model.effects(text=TEXT, label="1", without=[])
    assert effects == han.Effects("1", effects.sentences, effects.words)
    struck = model.explain(TEXT, without=[(5, 10)])
    change = result.probabilities["1"] - struck.probabilities["1"]
    assert effects.words[0][1] == approx(change, abs=1e-5)
    assert (len(struck.sentences[0].words), len(struck.layout[0].words)) == (2, 3)
    assert list(model.explain(TEXT, without=[(0, 23)]).probabilities.values()) == [0.2] * 5

    comparison = han.compare(results=[result.with_effects(effects=effects)] * 2)
    assert comparison.agreements[0].rank_correlation == approx(1)
    assert han.Explanation.from_dict(data=result.to_dict()) == result
    assert han.Comparison.from_dict(data=comparison.to_dict()) == comparison
    assert json.loads(comparison.to_json()) == comparison.to_dict()["explanations"]
    assert "data-word-weight" in comparison.to_html(shading="difference")
    options = {"scale": "absolute", "width": 320, "sentences": range(1, 2), "true_label": "4"}
    for view in (comparison, comparison.explanations[0]):
        assert "data-sentence-weight" in view._repr_html_()
        assert view.to_png(dpi=96, **options).startswith(b"\x89PNG")
        for export in (view.to_html, view.to_svg, view.to_latex, view.to_terminal):
            for shading in ("paper", "word", "effect"):
                made = export(shading=shading, **options)
                assert ("staff" in made, "fries" in made, "True label" in made) == (1, 0, 1)
    with pytest.raises(han.HanError):
        model.explain("")


def test_explain(run, tmp_path):
    (tmp_path / "review.txt").write_text(TEXT)
    flags = "--shading effect --scale absolute --label 1 --without 5-10 --width 320"
    flags += " --sentences 1-2 --true-label 4"
    starts = {"html": b"<!DOC", "svg": b"<svg", "png": b"\x89PNG", "terminal": b"checkpoint-v1"}
    for kind, mark in (starts | {"latex": b"\\documentclass", "json": b'"effects"'}).items():
        code, _, err = run(
            *("explain", "--file", tmp_path / "review.txt", "--checkpoint", TINY, "-c", TINY),
            *(*flags.split(), "--format", kind, "--output", tmp_path / "out"),
        )
        assert code == 0, err
        assert mark in (tmp_path / "out").read_bytes()
    assert run("explain", TEXT, "-c", TINY, "-o", tmp_path / "x.svg")[0] == 0
    assert (tmp_path / "x.svg").read_text("utf-8").startswith("<svg")


def test_predict(run, tmp_path):
    out = run("predict", REVIEWS, "--checkpoint", TINY, *COLUMNS)[1]
    header, *rows = csv.reader(io.StringIO(out.lstrip("\ufeff")))
    added = ["prediction", "confidence", *(f"probability_{each}" for each in STARS)]
    assert (header[-9:], len(rows)) == ([*added, "top_words", "problem"], 40)
    for flag in ("-o", "--output"):
        assert run("predict", REVIEWS, "-c", TINY, flag, tmp_path / "out.csv")[0] == 0
        assert len((tmp_path / "out.csv").read_text("utf-8").splitlines()) == 41


def test_evaluate(run, tmp_path):
    mine = shutil.copy(TINY, tmp_path / "mine.safetensors")
    marks = {"text": "good staff here", "marked": [[1, 0, 0], [1, 1, 0]]}
    (tmp_path / "marks.jsonl").write_text(json.dumps(marks))
    code, out, err = run(
        *("evaluate", REVIEWS, "--checkpoint", mine, *COLUMNS, "--json", "--explanations"),
        *("--sample", 5, "--human", tmp_path / "marks.jsonl", "--record"),
    )
    assert code == 0, err
    keys = "accuracy interval count macro_f1 calibration_error majority_baseline labels confusion"
    assert {*keys.split(), "skipped"} <= json.loads(out).keys()
    assert Path(mine).read_bytes() != TINY.read_bytes()
    both = json.loads(run("evaluate", REVIEWS, "-c", mine, "-c", TINY, "--json")[1])
    assert [each["count"] for each in both] == [40, 40]


def test_train(run, tmp_path):
    flags = """--epochs 2 --stop-after 2 --seed 1 --device cpu --about A --source S --terms T
        --pooling attention --embedding 6 --word-hidden 3 --sentence-hidden 3 --attention 4
        --max-words 200 --min-count 1 --word2vec 1 --skip-gram --batch-size 20 --rate 0.01
        --embedding-rate 0.5 --weight-decay 0.01 --dropout 0.1 --word-dropout 0.1 --average 0.2
        --adversarial 0.1 --focus 0.1 --distil 0.3 --snapshots"""
    first, second = tmp_path / "first.safetensors", tmp_path / "second.safetensors"
    code, _, err = run(
        *("train", REVIEWS, *COLUMNS, "--output", first, "--valid", REVIEWS, *flags.split()),
        *("--teacher", TINY, "--vector-text", REVIEWS, "--cache", tmp_path / "cache"),
    )
    assert code == 0, err
    assert list(tmp_path.glob("first-*.safetensors"))
    assert run("train", REVIEWS, "-o", second, "--from", first, "--epochs", 1, "--resume")[0] == 0
    assert han.load(second).labels == STARS


def test_app(run, monkeypatch):
    started = []
    monkeypatch.setenv("HAN_CHECKPOINTS", "")
    monkeypatch.setattr("streamlit.web.cli.main", lambda flags, **_: started.extend(flags))
    with pytest.raises(SystemExit):
        run("app", "-c", TINY, "--checkpoint", FORMATS, "--host", "localhost", "--port", 8600)
    assert {"--server.address=localhost", "--server.port=8600"} <= set(started)
    assert "checkpoint-v1" in run("list")[1]
