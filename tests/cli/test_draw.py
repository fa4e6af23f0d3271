import os
import subprocess
import sys

import pytest

import han
from tests.cases import FORMATS, REVIEW

STORED = FORMATS / "explanation-v1.json"


@pytest.mark.parametrize("kind", ["terminal", "html", "svg", "png", "latex", "json"])
def test_a_stored_comparison_draws_as_it_did(model, other, run, tmp_path, kind):
    explain = ["explain", REVIEW, "-c", model.path, "-c", other.path, "--without", "4-8"]
    options = ["--shading", "effect", "--width", 500, "--sentences", "1-2", "--format", kind]
    run(*explain, "--shading", "effect", "-o", tmp_path / "stored.json")
    run(*explain, *options, "-o", tmp_path / "direct")
    assert run("draw", tmp_path / "stored.json", *options, "-o", tmp_path / "drawn")[0] == 0
    assert (tmp_path / "drawn").read_bytes() == (tmp_path / "direct").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_a_windows_shell_saved_is_drawn(run, tmp_path, encoding):
    (tmp_path / "saved.json").write_text(STORED.read_text("utf-8"), encoding, newline="\r\n")
    assert run("draw", tmp_path / "saved.json") == run("draw", STORED)


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (None, [], "x.json: No such file"),
        ("text,label", [], "x.json: This is not JSON"),
        ('{"text": "good"}', [], "lacks 'format_version'"),
        ("mine", ["--shading", "effect"], "holds no effects"),
        ("mine", ["-o", "x.json"], "over the input"),
    ],
)
def test_a_refusal_names_the_cause(run, tmp_path, monkeypatch, content, arguments, cause):
    monkeypatch.chdir(tmp_path)
    mine = han.Explanation.from_weights([["a"]], [[1]], [1], {"x": 1}).to_json()
    if content:
        (tmp_path / "x.json").write_text(mine if content == "mine" else content)
    code, out, err = run("draw", "x.json", *arguments)
    assert (code, out) == (1, "")
    assert cause in err


def test_drawing_loads_no_torch_and_writes_utf8_under_a_windows_code_page(tmp_path):
    code = """
import sys, pathlib, han, han.cli
result = han.Explanation.from_weights([["\\u597d"]], [[1]], [1], {"\\u2605": 1})
pathlib.Path("x.json").write_text(result.to_json())
for ending in ("html", "svg", "png", "tex"):
    assert han.cli.main(["draw", "x.json", "-o", "x." + ending]) == 0
han.cli.main(["draw", "x.json"])
han.cli.main(["draw", "\\u597d.json"])
assert not {"torch", "streamlit"} & set(sys.modules)
"""
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(FORMATS.parents[1])}
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert all(each in done.stdout.decode() for each in "★好")
    assert "好.json" in done.stderr.decode()


def test_an_export_is_drawn_as_it_was_saved(model, run, tmp_path):
    flags = "--method gradients --scale absolute --width 300 --sentences 2-3 --true-label 4"
    for ending in ("json", "SVG"):
        run("explain", REVIEW, "-c", model.path, *flags.split(), "-o", tmp_path / f"saved.{ending}")
    run("draw", tmp_path / "saved.json", "-o", tmp_path / "drawn.svg")
    assert (tmp_path / "drawn.svg").read_bytes() == (tmp_path / "saved.SVG").read_bytes()
    assert (tmp_path / "drawn.svg").read_bytes().startswith(b"<svg")
    assert "Excerpt" not in run("draw", tmp_path / "saved.json", "--sentences", "1-3")[1]
