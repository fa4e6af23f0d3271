import csv
import json
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import han
from han.data import open_corpus
from han.evaluation import seen
from han.evaluation.survival import survival
from han.models import checkpoint
from tests.cases import SAMPLE, TINY


def test_evaluate_counts_right_answers(model, run):
    rows = list(open_corpus(SAMPLE).rows())
    right = sum(model.explain(row.text).label == row.label for row in rows)
    scores = json.loads(run("evaluate", SAMPLE, "-c", model.path, "--json")[1])
    assert (scores["accuracy"], scores["count"]) == (right / 40, 40)


def test_python_gives_the_records_that_the_command_prints(model, make_checkpoint, run):
    models, frame = [model, han.load(make_checkpoint("second", 3))], pd.read_csv(SAMPLE)
    printed = json.loads(
        run("evaluate", SAMPLE, "-c", model.path, "-c", models[1].path, "--json")[1]
    )
    texts, labels = (
        [row.text for row in open_corpus(SAMPLE).rows()],
        frame[open_corpus(SAMPLE).label_column] * 1.0,
    )
    found = han.evaluate(models, texts, labels)
    assert [each.to_dict() for each in found] == printed
    assert found[1].against_first.gained == len(found[1].rows_gained) > 0
    (gappy,) = han.evaluate(model, [None, *texts[1:]], labels.where(labels.index != 1))
    assert (gappy.count, gappy.skipped) == (38, 2)
    with pytest.raises(han.HanError, match="40 texts and 39 labels"):
        han.evaluate(models, texts, labels[1:])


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
    assert (
        f"{card['explanations']['plausibility']['auc_by_method']['leave-one-out']['mean']:.3f}"
        in out
    )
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


def test_each_later_checkpoint_is_set_against_the_first(model, make_checkpoint, run, tmp_path):
    second, file = han.load(make_checkpoint("second", 5)), tmp_path / "in.csv"
    rows = [(row.text, row.label) for row in open_corpus(SAMPLE).rows()]
    with file.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("text", "label"), ("", "1"), ("No label.", ""), *rows])
    before, after = (
        [each.explain(t).label == label for t, label in rows] for each in (model, second)
    )
    gained, lost = (2 + np.flatnonzero(side(after, before)) for side in (np.greater, np.less))
    assert len(gained) != len(lost)
    command = "evaluate", file, "-c", model.path, "-c", second.path
    first, later = json.loads(run(*command, "--json")[1])
    assert ("against_first" in first, first["seen"], first["skipped"]) == (False, None, 2)
    assert (later["rows_gained"], later["rows_lost"]) == (gained.tolist(), lost.tolist())
    assert later["against_first"]["difference"] == approx(later["accuracy"] - first["accuracy"])
    assert later["checkpoint_hash"] == checkpoint.content_hash(second.path)
    out = run(*command)[1]
    assert f"second gains {len(gained)} and loses {len(lost)}" in out
    text, label = rows[gained[0] - 2]
    listed = out.partition("GAINED")[2].splitlines()[1].split()
    assert listed[2:6] == [label, model.explain(text).label, label, text.split()[0]]


def test_its_own_training_rows_get_a_warning_and_are_never_recorded(run, tmp_path):
    texts = [row.text for row in open_corpus(SAMPLE).rows()]
    path, fresh = tmp_path / "mine.safetensors", shutil.copy(TINY, tmp_path)
    card = {seen.CARD_KEY: seen.sketch([*map(seen.fingerprint, texts)])}
    checkpoint.save(replace(checkpoint.read(TINY), card=card), path)
    code, out, err = run("evaluate", SAMPLE, "-c", path, "--json")
    assert (code, json.loads(out)["seen"]) == (0, 1)
    assert "Warning: mine was trained on about 100% of these rows" in err
    code, _, err = run("evaluate", SAMPLE, "-c", fresh, "-c", path, "--record")
    assert (code, "Won't record" in err) == (1, True)
    assert (checkpoint.read(path).card, checkpoint.read(fresh).card) == (
        card,
        checkpoint.read(TINY).card,
    )
    (other := tmp_path / "new.csv").write_text("text,label\n" + "Soup A.,1\nSoup B.,2\nSoup C.,3\n")
    code, out, err = run("evaluate", other, "-c", path, "--record", "--json")
    assert (code, json.loads(out)["seen"], "Warning" in err) == (0, 0, False)
    assert json.loads(out)["checkpoint_hash"] == checkpoint.content_hash(path)


def test_rows_has_a_row_for_each_review_and_method_and_their_means_are_the_reported(
    model, run, tmp_path
):
    command = "evaluate", SAMPLE, "-c", model.path, "--sample", 3, "--json", "--rows"
    found = json.loads(run(*command, tmp_path / "rows.csv")[1])["explanations"]["faithfulness"]
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    methods = ["attention", "leave-one-out", "gradients", "shapley", "random"]
    assert [(row["row"], row["method"]) for row in rows] == [(n, m) for n in "012" for m in methods]
    for measure in ("comprehensiveness", "sufficiency"):
        means = np.reshape([float(row[measure]) for row in rows], (3, 5)).mean(axis=0)
        assert means == approx([found[measure][m]["mean"] for m in methods], abs=1e-5)
    assert len(found["agreement"]) == 6
    mine = shutil.copy(SAMPLE, tmp_path)
    assert "Won't write over" in run("evaluate", mine, "-c", model.path, "--rows", mine)[2]


def test_marks_are_those_of_most_annotators_and_one_method_can_be_chosen(model, run, tmp_path):
    text, file = "good soup not bad", tmp_path / "marks.json"
    shades = model.explain(text).shades
    best, worst = ((shades == pick(shades)).astype(int).tolist() for pick in (max, min))
    for marked, area in ([best, best, worst], 1), ([best, worst, worst], 0):
        file.write_text(json.dumps([{"text": text, "marked": m} for m in (marked, [best])]))
        options = "--method", "attention", "--human-sample", 1, "--json"
        out = run("evaluate", file, "-c", model.path, *options)[1]
        areas = json.loads(out)["explanations"]["plausibility"]["auc_by_method"]
        assert (list(areas), areas["attention"]["mean"]) == (["attention", "random"], area)


@pytest.mark.parametrize("marked", [[[0, 1]], [[0, 1, 0], [1]], [0, 1, 0], [[0, 2, 0]], "x", []])
def test_marks_that_do_not_fit_their_text_are_refused(model, run, tmp_path, marked):
    (file := tmp_path / "marks.json").write_text(json.dumps([{"text": "a b c", "marked": marked}]))
    code, _, err = run("evaluate", SAMPLE, "-c", model.path, "--human", file)
    assert (code, "one for each word" in err) == (1, True)
