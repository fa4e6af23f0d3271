"""Methods side by side, their deletion curves, and what a saved figure keeps."""

import json
import pickle
import re

import pytest
from msgspec.structs import replace
from pytest import approx

import han
from han.explain.drawing import draw
from han.explain.methods import METHODS
from han.render import html
from han.render.canvas import Line, Text
from han.render.scene import Scene
from tests.cases import REVIEW, printed, weighted
from tests.render.figures import svg_text


@pytest.fixture
def columns(model):
    """Four words. Attention rises along them, and so does the size of each effect."""
    result = weighted(model.explain("a b\nc d"), range(8), [2, 4], [0.3, 0.7] * 2, [0.1, 0.9])
    curves = {"attention": (0.8, 0.6, 0.6), "shapley": (0.8, 0.2, 0.0), "random": (0.8, 0.8, 0.7)}
    result = replace(result, readable=True).with_curves(han.DeletionCurves("2", (0, 1, 3), curves))
    errors = (0.01, 0.01), ((0.01, 0.02), (0.03, 0.06))
    rising = han.Effects("2", (0.3, 0.7), ((0.1, 0.2), (0.3, 0.4)), "shapley", 8, 5, *errors)
    falling = han.Effects("2", (-0.03, -0.07), ((-0.01, -0.02), (-0.03, -0.04)), "gradients", 50)
    return [result, result.with_effects(falling), result.with_effects(rising)]


def marks(figure, column):
    return [word.mark for band in figure.bands for row in band[column] for word in row.words]


def test_each_method_has_a_column_and_its_own_scale_under_one_verdict(columns):
    figure = draw(columns)
    assert [title.name for title in figure.titles] == ["Attention", "Gradients", "Shapley"]
    assert [heading.notes for heading in figure.headings] == [("Effect on 2 stars",)]
    assert [marks(figure, at)[3].hue for at in range(3)] == ["word", "away", "towards"]
    for at in (1, 2):
        assert [mark.strength for mark in marks(figure, at)] == approx([0.25, 0.5, 0.75, 1])
    assert figure.titles[1].status == "Full colour: ±4 points a word, ±7 a sentence."
    assert marks(draw(columns, scale="absolute"), 2)[3].strength == approx(0.4)


def test_effects_agree_by_sign_and_attention_by_size(columns):
    found = {(a.first, a.second): a.rank_correlation for a in han.compare(columns).agreements}
    pairs = ("attention", "gradients"), ("attention", "shapley"), ("gradients", "shapley")
    assert found == approx(dict(zip(pairs, (1, 1, -1), strict=True)))
    assert "; Gradients and Shapley -1.00." in draw(columns).notes[0]


def test_every_export_says_what_misleads_and_gives_the_error_and_the_curves(columns):
    view = han.compare(columns)
    latex = "".join(re.findall(r"\\hantext\(.*?\)\{(.*)\}%", view.to_latex())).replace("{}", "")
    for text in (view.to_html(), svg_text(view.to_svg()), view.to_terminal(), latex):
        assert printed(METHODS["gradients"].misleads) in printed(text)
        assert printed("3.0 points on average, and 6.0 at most") in printed(text)
        assert printed("Random order") in printed(text)
    assert 'Effect +40.0 ± 6.0 points" data-effect="0.4" data-error="0.06"' in view.to_html()


def test_a_pending_method_holds_its_place_unshaded(columns):
    waiting, done = draw([*columns[:2], columns[0].with_pending("shapley")]), draw(columns)
    assert [mark.strength for mark in marks(waiting, 2)] == [0] * 4
    assert (waiting.titles[2].status, waiting.legend) == ("Computing…", done.legend)
    assert marks(waiting, 1) == marks(done, 1)
    assert not any("Shapley" in line for line in waiting.notes)


def test_curves_are_drawn_to_scale_with_the_steepest_first(columns):
    figure = draw(columns)
    (chart,) = figure.charts
    assert [(curve.method, round(3 * curve.mean, 6)) for curve in chart.curves] == [
        *(("shapley", 0.7), ("attention", 1.9), ("random", 2.3))
    ]
    shapes = Scene(figure).shapes
    lines = [shape.points for shape in shapes if isinstance(shape, Line)]
    (left, bottom), (right, _) = lines[0]
    top = min(y for line in lines for _, y in line)
    scaled = [
        [((x - left) / (right - left), (bottom - y) / (bottom - top)) for x, y in each]
        for each in lines
    ]
    assert [approx((0, 0.8)), approx((1 / 3, 0.2)), approx((1, 0))] in scaled
    labels = {each.pieces[0].text: each.y for each in shapes if isinstance(each, Text)}
    assert labels["100%"] == approx(top, abs=5)
    assert ("<polyline" in html.curves(figure), "<svg" in html.heatmap(figure)) == (True, False)


@pytest.mark.parametrize("width", [160, 320, 500, None])
def test_methods_and_curves_stay_inside_the_figure(columns, width):
    scene = Scene(draw(columns, width=width))
    for text in (shape for shape in scene.shapes if isinstance(shape, Text)):
        assert text.y < scene.height
        assert all(0 <= piece.x <= scene.width - piece.width for piece in text.pieces)


def test_json_keeps_the_methods_and_the_figures_options(columns):
    view = han.compare(pickle.loads(pickle.dumps(columns)))
    options = {"scale": "absolute", "width": 500, "sentences": range(1, 2), "true_label": "4"}
    opened = han.from_json(view.to_json(shading="paper", **options))
    assert (opened.options, opened.to_dict()) == (options, view.to_dict())
    assert [each.effects for each in opened.columns] == [each.effects for each in columns]
    assert opened.to_svg() == view.to_svg(**options) != view.to_svg()
    assert opened.to_svg(width=320) == view.to_svg(**options | {"width": 320})


@pytest.mark.parametrize(
    ("key", "change", "cause"),
    [
        ("figure", {"width": 5}, "pixels"),
        ("figure", {"sentences": [7, 9]}, "2 sentences"),
        ("figure", {"shading": ["word"]}, "no shading"),
        ("effects", {"method": "lime"}, "method"),
        ("effects", {"word_errors": [[0.1]]}, "another text"),
        ("curves", {"removed": [0, 0, 0]}, "another text"),
        ("curves", {"removed": [0, 1]}, "another text"),
    ],
)
def test_a_damaged_export_is_refused(columns, key, change, cause):
    data = json.loads(columns[2].to_json(width=300))
    data[key] |= change
    with pytest.raises(han.HanError, match=cause):
        han.from_json(json.dumps(data))


def test_a_checkpoint_that_cannot_read_the_text_is_compared_with_none(model, other):
    view = han.compare([model.explain(REVIEW), replace(other.explain(REVIEW), readable=False)])
    assert view.agreements[0].rank_correlation is None
    assert draw(view.columns).notes == []
    with pytest.raises(han.HanError, match="moods cannot read"):
        view.to_html(shading="difference")


def test_one_checkpoint_with_other_strikes_is_no_comparison_of_methods(model):
    whole = model.explain(REVIEW).with_effects(model.effects(REVIEW))
    assert draw([whole, model.explain(REVIEW, without=[(0, 3)])]).titles == []
