import csv
import io
import json
import shutil
import subprocess
import sys

import pytest
from pytest import approx

import han
from han.analysis import batch
from han.corpus import open_corpus
from han.render.spreadsheet import safe_cell
from tests.cases import REVIEW, SAMPLE, TINY, cases, printed


def test_explain_reads_an_argument_a_file_or_standard_input(model, run, tmp_path):
    (tmp_path / "review.txt").write_bytes(REVIEW.encode("utf-16"))
    common = ["explain", "-c", str(model.path), "--format", "json"]
    piped = subprocess.check_output([sys.executable, "-m", "han", *common], input=REVIEW.encode())
    for out in (run(*common, REVIEW)[1], run(*common, "--file", tmp_path / "review.txt")[1], piped):
        assert json.loads(out)["probabilities"] == approx(model.explain(REVIEW).probabilities)


@pytest.mark.parametrize("kind", ["html", "svg", "png", "latex"])
def test_the_command_exports_what_the_methods_do(model, other, run, tmp_path, kind):
    options = ["--shading", "effect", "--width", 500, "--sentences", "2-3", "--true-label", 4]
    code, _, _ = run(
        "explain",
        REVIEW,
        "-c",
        model.path,
        "-c",
        other.path,
        *options,
        "--format",
        kind,
        "-o",
        tmp_path / "out",
    )
    view = han.compare(m.explain(REVIEW).with_effects(m.effects(REVIEW)) for m in (model, other))
    made = getattr(view, f"to_{kind}")(
        shading="effect", width=500, sentences=range(1, 3), true_label="4"
    )
    assert (code, (tmp_path / "out").read_bytes()) == (0, made if kind == "png" else made.encode())


def test_several_checkpoints_give_a_list_or_a_line_on_their_agreement(model, other, run):
    arguments = ["explain", REVIEW, "-c", model.path, "-c", other.path]
    names = [
        each["checkpoint"]["name"] for each in json.loads(run(*arguments, "--format", "json")[1])
    ]
    assert names == ["stars", "moods"]
    assert "rank correlation" in run(*arguments, "--shading", "difference")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["explain", " "], "empty"),
        (["explain", "good", "-c", "no\x1b[2Jsuch"], "no checkpoint"),
        (["explain", "--file", "missing.txt"], "missing.txt"),
        (["explain", "good", "-o", "no/folder/x.svg"], "no folder"),
        (["predict", "missing.csv"], "does not exist"),
        (["predict", SAMPLE, "-o", SAMPLE], "over the input"),
        (["app", "-c", "missing.safetensors"], "no checkpoint"),
    ],
)
def test_a_refusal_is_one_line_and_a_failure(run, arguments, cause):
    code, out, err = run(*arguments)
    assert (code, out, err.count("\n"), "\x1b" in err) == (1, "", 1, False)
    assert cause in err


def test_predict_keeps_every_row_and_column(model, run, tmp_path):
    rows = [
        ["007", "Good soup.", "old"],
        ["008", " ", "-3.5"],
        ["009", "a" * 200_001, "@x"],
        ["010", "NA", ""],
    ]
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "text", "prediction"], *rows])
    code, out, err = run("predict", tmp_path / "in.csv", "-c", model.path)
    found = list(csv.DictReader(io.StringIO(out)))
    assert code == 0
    assert [[row["id"], row["text"]] for row in found] == [row[:2] for row in rows]
    assert [row["input_prediction"] for row in found] == ["old", "-3.5", "'@x", ""]
    first, last = model.predict(["Good soup.", "NA"])
    assert [row["prediction"] for row in found] == [first, "", "", last]
    assert ("empty" in found[1]["problem"], "too long" in found[2]["problem"]) == (True, True)
    assert "2 rows skipped" in err
    assert "line 3" in err


@cases("stays_text")
def test_text_stays_text_in_a_spreadsheet(case):
    cell = safe_cell(case["text"])
    assert cell.isprintable()
    assert cell[0] not in "=+-@"
    assert [c for c in printed(cell.removeprefix("'")) if not "␀" <= c <= "␟"] == [
        *printed(case["text"])
    ]


def test_a_failed_predict_leaves_the_old_output(model, run, tmp_path, monkeypatch):
    def fail(*_):
        raise han.HanError("stopped")

    monkeypatch.setattr(batch, "answer", fail)
    (tmp_path / "out.csv").write_text("old")
    assert run("predict", SAMPLE, "-c", model.path, "-o", tmp_path / "out.csv")[0] == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_predict_never_writes_over_a_review_in_its_folder(run, tmp_path):
    (tmp_path / "good").mkdir()
    (tmp_path / "good" / "1.txt").write_text("Good soup.")
    assert "over the input" in run("predict", tmp_path, "-o", tmp_path / "good" / "1.txt")[2]


def test_evaluate_counts_right_answers(model, run):
    rows = list(open_corpus(SAMPLE).rows())
    right = sum(model.explain(row.text).label == row.label for row in rows)
    scores = json.loads(run("evaluate", SAMPLE, "-c", model.path, "--json")[1])
    assert (scores["accuracy"], scores["count"]) == (right / 40, 40)


def test_evaluate_names_labels_that_the_checkpoint_lacks(other, run):
    code, out, err = run("evaluate", SAMPLE, "-c", other.path)
    assert (code, out) == (1, "")
    assert 'lacks: "1", "2", "3", "4", "5"' in err


def test_evaluate_records_explanation_scores_in_the_card(run, tmp_path):
    path, marks = shutil.copy(TINY, tmp_path), tmp_path / "marks.json"
    marks.write_text(json.dumps([{"text": "very good soup", "label": 0, "marked": [[0, 1, 0]]}]))
    code, out, _ = run(
        "evaluate",
        SAMPLE,
        "-c",
        path,
        "--explanations",
        "--sample",
        5,
        "--human",
        marks,
        "--record",
    )
    card = han.load(path).card
    assert (code, card["test"]["count"], card["explanations"]["faithfulness"]["count"]) == (
        0,
        40,
        5,
    )
    assert f"{card['explanations']['plausibility']['auc']['effects']:.3f}" in out
    alone = json.loads(run("evaluate", marks, "-c", path, "--explanations", "--json")[1])
    assert alone["explanations"]["plausibility"] == card["explanations"]["plausibility"]
