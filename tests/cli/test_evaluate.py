import json
import shutil

import han
from han.corpus import open_corpus
from han.evaluation.survival import survival
from tests.cases import SAMPLE, TINY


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


def test_survival_is_recorded_and_passes_over_rows_with_no_text(run, tmp_path):
    path, file = shutil.copy(TINY, tmp_path), tmp_path / "in.csv"
    file.write_text("text,label\nVery good soup.,5\n,1\nCold food. Bad service.,1\n")
    out = run("evaluate", file, "-c", path, "--explanations", "--record")[1]
    held = han.load(path).card["explanations"]["survival"]
    assert held == survival(han.load(path), ["Very good soup.", "Cold food. Bad service."])
    assert f"uniform attention in {held['uniform']:.1%} of 2 reviews" in out


def test_a_checkpoint_with_no_attention_has_no_survival(make_checkpoint, run):
    path = make_checkpoint("averaged", pooling="mean")
    out = run("evaluate", SAMPLE, "-c", path, "--explanations", "--sample", 2, "--json")[1]
    assert list(json.loads(out)["explanations"]) == ["faithfulness"]


def test_accuracy_stands_beside_the_baseline_and_unreadable_rows_are_counted(model, run, tmp_path):
    file = tmp_path / "in.csv"
    file.write_text(
        "text,label\nGood soup.,5\nЕда была холодной.,5\nGood food.,5\nBad.,1\n", "utf-8"
    )
    _, out, err = run("evaluate", file, "-c", model.path)
    assert "on 4 reviews; majority baseline 75.0%" in out.splitlines()[0]
    assert "cannot read 1 row" in err
    assert json.loads(run("evaluate", file, "-c", model.path, "--json")[1])["unreadable"] == 1
