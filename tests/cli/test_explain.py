import io
import json
import sys

import pytest
from pytest import approx

import han
from tests.cases import REVIEW


def test_explain_reads_an_argument_a_file_or_standard_input(model, run, tmp_path, monkeypatch):
    (tmp_path / "review.txt").write_bytes(REVIEW.encode("utf-16"))
    common = ["explain", "-c", str(model.path), "--format", "json"]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(REVIEW.encode())))
    piped = run(*common)[1]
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


def test_each_method_gets_a_column_with_its_settings(model, run):
    flags = "--method attention --method shapley --samples 3 --seed 4 --label 2 --without 4-8"
    out = run("explain", REVIEW, "-c", model.path, *flags.split(), "--curves", "--format", "json")
    first, second = han.from_json(out[1]).columns
    expected = model.effects(REVIEW, "2", method="shapley", samples=3, seed=4, without=[(4, 8)])
    assert (first.effects, second.effects) == (None, expected)
    assert list(first.curves.probabilities) == ["attention", "shapley", "random"]
    assert " steps" in run("explain", REVIEW, "-c", model.path, "--method", "gradients")[1]


def test_flip_strikes_out_its_words_or_says_that_it_found_none(model, run):
    flipped = json.loads(run("explain", REVIEW, "-c", model.path, "--flip", "--format", "json")[1])
    assert flipped["label"] == model.flip(REVIEW).label
    assert "found no" in run("explain", "good", "-c", model.path, "--flip")[2]


def test_a_breakdown_and_effects_on_the_rating_are_pythons(shop, run):
    flags = "--breakdown --method leave-one-out --target rating --without 4-8 --format json"
    result = han.from_json(run("explain", REVIEW, "-c", shop.path, *flags.split())[1])
    assert result.breakdown == shop.breakdown(REVIEW, without=[(4, 8)])
    assert result.effects == shop.effects(REVIEW, target="rating", without=[(4, 8)])


def test_a_papers_figure_of_two_models_has_its_caption_apart(model, other, run, tmp_path):
    both = "-c", model.path, "-c", other.path, "--breakdown"
    code, _, err = run("explain", REVIEW, *both, "--no-notes", "-o", tmp_path / "both.svg")
    figure = (tmp_path / "both.svg").read_text("utf-8")
    assert (code, "No text" in figure, "correlation" in figure) == (0, True, False)
    assert (err.startswith("Caption: How stars and moods"), "correlation" in err) == (True, True)


def test_page_text_is_left_out_unless_it_is_read_verbatim(model, run):
    pasted = f"{REVIEW}\nHelpful 12\nReport abuse"
    skipping, whole = (
        run("explain", pasted, "-c", model.path, *v)[1] for v in ([], ["--verbatim"])
    )
    assert ("abuse" in skipping, "left out: page text" in skipping) == (False, True)
    assert ("abuse" in whole, "left out" in whole) == (True, False)


def test_several_reviews_are_not_read_as_one_in_silence(model, run):
    pasted = "".join(f"{name}\n2 days ago\n{REVIEW}\nHelpful 3\n\n" for name in ("Ann B.", "Bo C."))
    assert "2 reviews" in run("explain", pasted, "-c", model.path)[1]
    assert "2 reviews" in run("explain", pasted, "-c", model.path, "--format", "json")[2]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o x.jpg", ".jpg"),
        ("-o x.pdf --format png", "names the format pdf"),
        ("--method attention --method shapley -c imdb -c yelp", "not both"),
        ("--method shapley --shading word", "does not go with"),
        ("--target rating", "--target is for"),
        ("--samples 5", "--samples is for"),
        ("--flip -c imdb -c yelp", "one checkpoint"),
    ],
)
def test_options_that_clash_are_refused(run, tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    code, _, err = run("explain", REVIEW, *flags.split())
    assert (code, cause in err, list(tmp_path.iterdir())) == (1, True, [])
