import json
import subprocess
import sys

import pytest
from pytest import approx

import han
from tests.cases import REVIEW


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
