"""What a figure says of itself, it says in every export."""

import re

import pytest
from msgspec.structs import replace

import han
from han.explain.drawing import draw
from tests.cases import REVIEW
from tests.explain.readers import READERS
from tests.render.figures import written

GERMAN = "Das Essen war kalt und die Bedienung unfreundlich."


@pytest.fixture(params=READERS)
def says(request):
    """Of the explanation after a trip through JSON, which must lose none of it."""
    return lambda view, **options: READERS[request.param](han.from_json(view.to_json()), **options)


def tips(figure):
    return [word.mark.facts for _, rows in figure.sections() for row in rows for word in row.words]


def test_an_unreadable_text_has_no_verdict(model, says):
    said = says(model.explain(GERMAN))
    assert "Cannot read this text" in said
    assert "%" not in said
    assert "star" not in said.replace("stars cannot", "").replace("stars", "", 2)


def test_only_the_checkpoint_that_cannot_read_loses_its_verdict(model, other, says):
    said = says(
        han.compare([replace(model.explain(REVIEW), readable=False), other.explain(REVIEW)])
    )
    assert "stars cannot read" in said
    assert "moods cannot read" not in said
    assert "% sure" in said


def test_with_every_word_struck_there_is_no_verdict_and_no_legend(model, says):
    said = says(replace(model.explain("good soup", without=[(0, 9)]), before=None))
    assert "No verdict" in said
    assert not re.search("%|attention", said)


def test_strikes_come_with_the_verdict_before_them(model, says):
    whole = draw([model.explain(REVIEW)]).headings[0].verdict
    said = says(model.explain(REVIEW, without=[(13, 21)]))
    assert f"2 words struck out; before: {whole}" in said


def test_an_excerpt_says_so(model, says):
    assert "Excerpt: sentences 2 to 3 of 3." in says(model.explain(REVIEW), sentences=range(1, 3))
    assert "Excerpt" not in says(model.explain(REVIEW), sentences=range(3))


def test_edited_attention_says_so(model, says):
    assert "not what stars computed" in says(model.explain(REVIEW, sentence_weights=[1, 1, 0]))


def test_a_true_label_stands_only_over_checkpoints_that_have_it(model, other):
    both = [model.explain(REVIEW), other.explain(REVIEW)]
    for label, details in (("4", ["True label: 4 stars", ""]), ("Yes", ["", "True label: yes"])):
        assert [each.detail for each in draw(both, true_label=label).headings] == details


def test_a_misspelt_words_tooltip_names_the_word_it_was_read_as():
    result = replace(written("so| terible"), read_as={1: "terrible"})
    plain, slip = tips(draw(han.from_json(result.to_json()).columns))
    assert (plain[3:], slip[3:]) == ((), ("Read as “terrible”",))
    assert "Read as “terrible”" in result.to_html()


def test_a_differences_tooltip_gives_both_models():
    first, second = (
        han.Explanation.from_weights([["a", "b"]], [weights], [1], {"x": 1}, name=name)
        for name, weights in (("one", [0.9, 0.1]), ("two", [0.3, 0.7]))
    )
    assert tips(draw([first, second], shading="difference"))[1] == (
        "Attention from one 10.0%",
        "Attention from two 70.0%",
        "60.0 points more from two",
    )


def test_no_number_is_minus_zero_and_no_legend_ends_at_zero():
    result = written("a| b").with_effects(han.Effects("bad", (-1e-6,), ((-1e-6, 0.5),)))
    assert "-0.0" not in result.to_html(shading="effect") + result.to_terminal(shading="effect")
    legend = draw([written(*["a| b"] * 1000)]).legend
    assert [ramp.high for ramp in legend] == ["0.0020", "0.047"]


def test_effects_on_another_label_than_the_verdict_say_so():
    result = written("a| b").with_effects(han.Effects("good", (0.1,), ((0.1, 0.2),)))
    assert "effects are on good, but the verdict of mine is bad" in result.to_html(shading="effect")


def test_a_notebooks_picture_is_bounded_and_says_what_it_leaves_out():
    long = written(*["good| soup|."] * 3000)
    for view, shown in ((long, "1,000"), (han.compare([long] * 4), "250")):
        picture = view._repr_html_()
        assert len(picture) < 400_000
        assert f"the first {shown} of 9,000 words" in picture
