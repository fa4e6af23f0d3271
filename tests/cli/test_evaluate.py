import json
import shutil

import han
from han.corpus import open_corpus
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
