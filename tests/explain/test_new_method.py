"""A method is one `Method` and one line in the table. Values from elsewhere need neither."""

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

import han
from han.explain.drawing import draw
from han.explain.methods import METHODS
from han.explain.methods.method import Method, Values
from tests.cases import REVIEW
from tests.render.figures import svg_text


def alone(question):
    words = question.score(np.eye(len(question.owners), dtype=bool))
    return Values(question.by_sentence(words), words, samples=question.samples)


def test_a_new_method_reaches_effects_json_the_figure_and_the_command(
    make_checkpoint, monkeypatch, run
):
    method = Method("Alone", "What a word says alone.", "It has no context.", alone, sample="try")
    monkeypatch.setitem(METHODS, "alone", method)
    model = han.load(make_checkpoint("with-alone"))
    effects = model.effects(REVIEW, "2", method="alone")
    assert effects.words[0][1] == approx(model.explain("soup").probabilities["2"], abs=1e-6)

    result = model.explain(REVIEW).with_curves(model.deletion_curves(REVIEW, [effects]))
    opened = han.from_json(han.compare([result, result.with_effects(effects)]).to_json())
    assert opened.columns[1].effects == effects
    figure = draw(opened.columns)
    assert figure.titles[1][:2] == ("Alone", "What a word says alone. It has no context.")
    styles = {curve.name: curve.style for curve in figure.charts[0].curves}
    assert styles == {"Alone": len(METHODS) - 1, "Random order": None}

    code, out, _ = run("explain", REVIEW, "-c", model.path, "--method", "alone", "--samples", 1)
    assert code == 0
    assert "Alone: What a word says alone. It has no context. 1 try." in out
    assert "--method alone" in run("explain", REVIEW, "--samples", 1)[2]


@pytest.mark.parametrize("name", ["given", 'lime"><img'])
def test_values_from_elsewhere_stand_beside_attention_with_their_curve(model, name):
    theirs = replace(model.effects(REVIEW), method=name)
    result = model.explain(REVIEW).with_curves(model.deletion_curves(REVIEW, [theirs]))
    view = han.compare([result, result.with_effects(theirs)])
    assert svg_text(view.to_svg()).count(name.capitalize()) == 3  # its column, note and curve
    assert "<img" not in view.to_html()
