"""Other people's models as they come: flat, signed, multi-label, and in subwords."""

import pytest
import torch
from pytest import approx

import han
from han.explain.drawing import draw
from tests.cases import REVIEW
from tests.explain.manual import example
from tests.render.figures import svg_text

from_weights = han.Explanation.from_weights
MOODS = {"bad": 0.9, "good": 0.1}


def test_a_flat_list_has_no_sentence_bar_and_shades_in_proportion():
    result = han.from_json(from_weights(["so", "very", "bad"], [1, 2, 5], None, MOODS).to_json())
    assert [shade for _, shade in result.words()] == approx([1 / 8, 2 / 8, 5 / 8])
    assert [ramp.title for ramp in draw([result]).legend] == ["Word attention"]
    assert 'class="han-block' not in result.to_html()
    assert "#FF0000" not in result.to_svg()
    rows = from_weights([["so", "very"], ["bad"]], [[1, 2], [5]], None, MOODS)
    assert rows.shades == approx(result.shades)


def test_signed_attributions_keep_their_units():
    made = from_weights(["not", "bad"], [-12.5, 50], probabilities=MOODS, units="logits")
    result = han.from_json(made.to_json())
    assert (result.effects.words, result.effects.label) == (((-12.5, 50),), "bad")
    figure = draw([result])
    marks = [word.mark for word in figure.bands[0][0][0].words]
    assert [(mark.hue, mark.strength) for mark in marks] == [("plus", 0.25), ("minus", 1)]
    assert marks[0].facts == ("Attribution -12.5 logits",)
    assert [ramp[::3] for ramp in figure.legend] == [
        ("Word attribution of model, in logits", "50 better")
    ]
    assert figure.cautions == []
    assert from_weights(["not", "bad"], [-1, 2], None, MOODS).effects.words == ((-1, 2),)
    assert from_weights([["bad"]], [[2]], [-3], MOODS, signed=True).effects.sentences == (-3,)


def test_each_likely_label_of_a_multi_label_model_is_in_the_verdict():
    def heading(**probabilities):
        result = han.from_json(from_weights(["x"], [1], None, probabilities).to_json())
        return draw([result]).headings[0]

    found = heading(slow=0.6, rude=0.9, cold=0.2)
    assert found.verdict == "rude 90%, slow 60%"
    assert [bar.chosen for bar in found.bars] == [True, True, False]
    assert heading(slow=0.1, rude=0.2).verdict == "No label reaches 50%"


@pytest.mark.parametrize(
    ("text", "offsets", "words"),
    [
        ("Didn't.", [(0, 2), (2, 4), (4, 5), (5, 6), (6, 7)], {"Didn't": 4, ".": 1}),
        ("so  bad", [(0, 2), (2, 3), (3, 7)], {"so": 1, "bad": 1}),
        ("ok👍", [(0, 2), (2, 3), (2, 3)], {"ok": 1, "👍": 2}),
        ("很差ok", [(0, 1), (1, 2), (2, 4)], {"很": 1, "差": 1, "ok": 1}),
    ],
)
def test_subwords_are_joined_and_their_weights_summed(text, offsets, words):
    ones = torch.ones(1, len(offsets))
    result = from_weights(
        ["t"] * len(offsets),
        ones,
        None,
        MOODS,
        text=text,
        offsets=torch.tensor([offsets]),
        signed=True,
    )
    assert dict(zip(result.word_texts, result.effects.words[0], strict=True)) == words


def test_the_manuals_transformer_stands_beside_our_reading(model):
    class Encoding(dict):
        def tokens(self):
            return ["[CLS]", *"x" * 13, "[SEP]"]

    spans = model.explain(REVIEW).spans[:13].tolist()
    names = {"han": han, "model": model, "text": REVIEW, "attributions": [-3, *[1] * 12, 2, 3]}
    names["tokenizer"] = lambda *_, **__: Encoding(offset_mapping=[(0, 0), *spans, (0, 0)])
    exec(example("Attributions, and transformers"), names)
    view = han.from_json(han.compare([names["theirs"], model.explain(REVIEW)]).to_json())
    assert [[len(rows) for rows in band] for band in draw(view.columns).bands] == [[1, 1]] * 3
    said = svg_text(view.to_svg(width=2000))
    assert "left out: [CLS] [SEP]. They held 30% of its weight" in said
    assert "end before “be back”" in said
    assert "DistilBERT and stars" in said


def test_attributions_agree_by_sign_with_effects_on_the_same_label(other):
    ours = other.explain(REVIEW).with_effects(other.effects(REVIEW, "no"))
    values = -7 * ours.flat_effects[1]
    for label, correlation in (("NO", "-1.00"), ("YES", "1.00")):
        theirs = from_weights(
            ours.word_texts,
            values,
            None,
            {"NO": 1, "YES": 0},
            text=REVIEW,
            offsets=ours.spans,
            label=label,
        )
        assert f"correlation {correlation}" in draw([theirs, ours], shading="effect").notes[0]


@pytest.fixture
def linear(other):
    """A linear model's weights for "negative", and ours for "positive", which say the same."""
    text = "I liked it. It doesn't drag"
    spans, values = [(2, 7), (8, 10), (12, 14), (15, 20), (23, 27)], [-4, -1, 0.5, 2, 3]
    verdict = {"negative": 0.7, "positive": 0.3}
    theirs = from_weights(["x"] * 5, values, None, verdict, text=text, offsets=spans, name="svm")
    ours = other.explain(text).replace(readable=True, label_values={"no": 0, "yes": 1})
    effects = han.Effects("yes", (0.5, -0.5), ((0, 0.4, 0.3, 0), (-0.05, -0.1, -0.15)))
    return han.compare([theirs, ours.with_effects(effects)])


def test_the_figure_prints_the_correlation_that_agreements_gives(linear):
    number = f"rank correlation {linear.agreements[0].rank_correlation:.2f}"
    assert number == "rank correlation 1.00"
    for options in ({}, {"shading": "effect"}):
        assert linear.caption(**options).count("rank correlation") == 1
        assert number in linear.caption(**options)


def test_text_that_no_token_covers_is_drawn_unshaded(linear):
    words = [word for row in draw(linear.columns).sections()[0][1] for word in row.words]
    assert "".join(word.text for word in words) == linear.text.replace(" ", "")
    assert [word.text for word in words if not word.mark.hue] == ["I", ".", "'t"]


def test_a_colour_has_one_meaning_and_notes_name_the_darker_word(linear):
    figure = draw(linear.columns)
    svm, ours = (
        {word.text: word.mark for row in rows for word in row.words}
        for _, rows in figure.sections()
    )
    assert [(each["liked"].hue, each["drag"].hue) for each in (svm, ours)] == [
        ("plus", "minus")
    ] * 2
    assert "“drag”, darker for svm, and “it”, darker for moods" in figure.notes[0]
    assert svm["drag"].strength > ours["drag"].strength
    assert svm["it"].strength < ours["it"].strength


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"offsets": [(0, 2)]}, "2 tokens, 2 weights and 1 offsets"),
        ({"offsets": [(0, 2), (3, 9)]}, "Token 1 .* 0 to 6"),
        ({"offsets": [(3, 6), (0, 2)]}, "Token 1 starts before"),
        ({"offsets": [(0, 0), (0, 0)]}, "cover any"),
        ({"offsets": None}, "go together"),
        ({"word_weights": [float("nan"), -1]}, "NaN"),
        ({"label": "ugly"}, "not among"),
        ({"probabilities": None}, "must map"),
    ],
)
def test_a_mismatch_is_refused_by_name(changes, cause):
    given = {"words": ["so", "bad"], "word_weights": [1, -1], "probabilities": MOODS}
    with pytest.raises(han.HanError, match=cause):
        from_weights(**given | {"text": "so bad", "offsets": [(0, 2), (3, 6)]} | changes)
