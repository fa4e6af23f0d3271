import csv
import io
import json

import pytest

import han
from han.evaluation import batch
from tests.cases import SAMPLE
from tests.tiny_transformer import save_transformer


def test_predict_keeps_every_row_and_column(model, run, tmp_path):
    rows = [
        ["007", "Good soup.", "old"],
        ["008", " ", "-3.5"],
        ["009", "a" * 200_001, "@x"],
        ["010", "TRUE", ""],
    ]
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "text", "prediction"], *rows])
    code, out, err = run("predict", tmp_path / "in.csv", "-c", model.path)
    found = list(csv.DictReader(io.StringIO(out)))
    assert code == 0
    assert [[row["id"], row["text"]] for row in found] == [row[:2] for row in rows]
    assert [row["input_prediction"] for row in found] == ["old", "-3.5", "'@x", ""]
    first, last = model.predict(["Good soup.", "TRUE"])
    assert [row["prediction"] for row in found] == [first, "", "", last]
    assert ("empty" in found[1]["problem"], "too long" in found[2]["problem"]) == (True, True)
    assert "2 rows skipped" in err
    assert "line 3" in err


def test_a_failed_predict_leaves_the_old_output(model, run, tmp_path, monkeypatch):
    def fail(*_):
        raise han.HanError("stopped")

    monkeypatch.setattr(batch, "answer", fail)
    (tmp_path / "out.csv").write_text("old")
    assert run("predict", SAMPLE, "-c", model.path, "-o", tmp_path / "out.csv")[0] == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["1.txt", "9.TXT"])
def test_predict_never_writes_over_a_review_in_its_folder(run, tmp_path, name):
    (tmp_path / "good").mkdir()
    (tmp_path / "good" / name).write_text("Good soup.")
    assert "over the input" in run("predict", tmp_path, "-o", tmp_path / "good" / name)[2]


def test_a_read_only_output_is_kept(model, run, tmp_path):
    (out := tmp_path / "out.csv").write_text("old")
    out.chmod(0o444)
    assert "read-only" in run("predict", SAMPLE, "-c", model.path, "-o", out)[2]
    assert out.read_text() == "old"


def test_an_ending_gives_its_format_or_is_refused(model, run, tmp_path):
    assert run("predict", SAMPLE, "-c", model.path, "-o", tmp_path / "out.TSV")[0] == 0
    assert "\tprediction\t" in (tmp_path / "out.TSV").read_text("utf-8")
    for name in ("out.pdf", "out.xls", "out.csv.gz"):
        assert ".csv or .tsv" in run("predict", SAMPLE, "-c", model.path, "-o", tmp_path / name)[2]
    assert len(list(tmp_path.iterdir())) == 1


def test_placeholders_get_no_verdict_and_are_counted_apart(model, run, tmp_path):
    (tmp_path / "in.csv").write_text("id,text\n1,n/a\n2,Meh\n3,No comment\n4,\n")
    _, out, err = run("predict", tmp_path / "in.csv", "-c", model.path)
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [bool(row["prediction"]) for row in rows] == [False, True, False, False]
    assert "placeholder" in rows[0]["problem"]
    assert "3 rows skipped:\nAt line 5: The text is empty.\n2 rows with no review" in err


def test_predict_says_which_rows_it_cannot_read(model, run, tmp_path):
    (tmp_path / "in.csv").write_text("id,text\n1,Good soup.\n2,Еда была холодной.\n", "utf-8")
    _, out, err = run("predict", tmp_path / "in.csv", "-c", model.path)
    first, second = (row["problem"] for row in csv.DictReader(io.StringIO(out)))
    assert (first, "cannot read" in second) == ("", True)
    assert "cannot read 1 row" in err


def test_a_row_that_was_not_read_as_typed_is_named_with_any_model(tmp_path, run):
    texts = [
        "good soup",
        "bad soup " * 20,
        "bad soup.\nResponse from the owner 2 days ago\nlovely staff!",
    ]
    with (file := tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("text", "label"), *((text, "negative") for text in texts)])
    model = "-c", f"hf:{save_transformer(tmp_path / 'bert')}"

    def predicted(*options):
        _, out, err = run("predict", file, *model, *options)
        return list(csv.DictReader(io.StringIO(out))), err

    (rows, said), (whole, quiet) = predicted(), predicted("--verbatim")
    assert ["first 98 characters" in row["problem"] for row in rows] == [False, True, False]
    assert ("only the start of 1 row" in said, "Not read in 1 row" in said) == (True, True)
    assert ("Not read" in quiet, rows[0] == whole[0], rows[2] == whole[2]) == (False, True, False)
    code, out, err = run("evaluate", file, *model, "--method", "shapley", "--json")
    assert (code, json.loads(out)["count"], "only the start of 1 row" in err) == (0, 3, True)
    assert "bert has none" in run("evaluate", file, *model, "--record")[2]
