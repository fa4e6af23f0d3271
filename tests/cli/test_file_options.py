import csv
import io
import json

import pytest

from tests.data.saving import written

GREEK = "title;body;mark\nΚαλό;Good soup.;1\nΚακό;Bad soup.;0\n".encode("cp1253")
FLAGS = ["--text-column", "title", "--text-column", "body", "--encoding", "cp1253"]


def test_predict_joins_columns_in_the_given_encoding(model, run, tmp_path):
    code, out, err = run("predict", written(tmp_path, "a.csv", GREEK), "-c", model.path, *FLAGS)
    first = next(csv.DictReader(io.StringIO(out)))
    joined = model.explain("Καλό\nGood soup.")
    assert (code, first["title"]) == (0, "Καλό")
    assert float(first["probability_3"]) == pytest.approx(joined.probabilities["3"], abs=1e-5)
    assert "cp1253" in err


def test_evaluate_maps_labels(other, run, tmp_path):
    command = "evaluate", written(tmp_path, "a.csv", GREEK), "-c", other.path, "--json", *FLAGS
    assert "--label-map" in run(*command)[2]
    scores = json.loads(run(*command, "--label-map", "0=no,1=no")[1])
    assert list(map(sum, scores["confusion"])) == [2, 0]


def test_explain_reads_a_file_in_the_given_encoding(model, run, tmp_path):
    path = written(tmp_path, "a.txt", "Καλό soup.".encode("cp1253"))
    flags = "--file", path, "--encoding", "cp1253", "--format", "json"
    _, out, err = run("explain", "-c", model.path, *flags)
    assert (json.loads(out)["text"], "cp1253" in err) == ("Καλό soup.", True)
