import pytest
from msgspec.structs import replace
from pytest import approx

import han
from han.explain.drawing import draw
from tests.cases import REVIEW, weighted


def strengths(figure, column=0):
    return [
        cell.mark.strength for band in figure.bands for row in band[column] for cell in row.words
    ]


def by_hand(model, sentence_weights, word_weights):
    """Two sentences of two words."""
    result = replace(model.explain("a b\nc d"), readable=True)
    return weighted(result, range(8), [2, 4], word_weights, sentence_weights)


def test_absolute_shades_are_the_papers(model):
    result = by_hand(model, [0.36, 0.64], [0.5, 0.5, 0.25, 0.75])
    assert strengths(draw([result], scale="absolute")) == approx([0.3, 0.3, 0.2, 0.6])
    assert strengths(draw([result], shading="word", scale="absolute")) == [0.5, 0.5, 0.25, 0.75]


def test_near_uniform_weights_look_flat(model):
    shades = strengths(draw([by_hand(model, [0.51, 0.49], [0.49, 0.51, 0.5, 0.5])]))
    assert max(shades) < 0.4
    assert max(shades) - min(shades) < 0.03


def test_checkpoints_share_one_colour_scale(model):
    sharp, flat = by_hand(model, [1, 0], [1, 0, 0.5, 0.5]), by_hand(model, [0.25, 0.75], [0.5] * 4)
    figure = draw([sharp, flat])
    assert strengths(figure, 1)[0] / strengths(figure, 0)[0] == approx(0.25)


def test_effects_and_differences_have_a_sign(model):
    first = by_hand(model, [0.5, 0.5], [0.9, 0.1, 0.5, 0.5])
    second = by_hand(model, [0.5, 0.5], [0.1, 0.9, 0.5, 0.5])
    signed = first.with_effects(han.Effects("2", (0.1, -0.1), ((0.4, -0.2), (0, 0))))
    for figure in (draw([first, second], shading="difference"), draw([signed], shading="effect")):
        assert [cell.mark.hue for cell in figure.bands[0][0][0].words] == ["towards", "away"]
    assert figure.legend[1].high == "40 towards 2 stars"


def test_different_sentence_breaks_align_by_span(model):
    two = by_hand(model, [0.5, 0.5], [0.5] * 4)
    one = weighted(two, two.edges, [4], [0.25] * 4, [1])
    assert [[len(rows) for rows in band] for band in draw([two, one]).bands] == [[2, 1]]
    assert len(draw([two, two]).bands) == 2


def test_cautions_appear_only_when_due(model, make_checkpoint):
    assert draw([model.explain(REVIEW)]).cautions == []
    assert "means little" in replace(model.explain("xq zv soup"), readable=True).to_html()
    result = han.load(make_checkpoint("mean", pooling="mean")).explain("good soup")
    assert (result.has_attention, [word.weight for word, _ in result.words()]) == (False, [0.5] * 2)
    assert "no attention to show" in result.to_html()
    assert strengths(draw([result])) == [0, 0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"shading": "red"}, "no shading"),
        ({"shading": "effect"}, "needs effects"),
        ({"shading": "difference"}, "two checkpoints"),
        ({"width": 3}, "pixels"),
        ({"sentences": range(7, 9)}, "3 sentences"),
        ({"colour": 1}, "no option"),
    ],
)
def test_bad_options_are_refused(model, options, cause):
    with pytest.raises(han.HanError, match=cause):
        model.explain(REVIEW).to_svg(**options)


def test_many_labels_end_in_one_bar_for_the_rest():
    probabilities = {label: label / 210 for label in range(1, 21)}
    result = han.Explanation.from_weights([["a"]], [[1]], [1], probabilities)
    bars = draw([result]).headings[0].bars
    assert [bar.name for bar in bars] == [*map(str, range(20, 9, -1)), "9 others"]
    assert sum(bar.probability for bar in bars) == approx(1)


def test_a_heading_keeps_its_parts_apart():
    result = han.Explanation.from_weights(["a", "b"], [1, 1], None, {"bad": 0.8, "good": 0.2})
    found = draw([replace(result, struck=frozenset({0}))], true_label="good").headings[0]
    assert (found.label, found.sureness) == ("bad", "80%")
    assert (found.changes, found.notes) == ("1 word struck out", ("True label: good",))
