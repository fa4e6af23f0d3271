"""Breakdowns as figures, on values that can be checked on paper."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import han
from han.explain.drawing import draw
from han.explain.records import Breakdown, Phrase
from han.render.canvas import Box, Text
from han.render.scene import Scene
from tests.explain.readers import READERS

TACOS = "Great tacos |and friendly staff. |A bit pricey |but I'd come back."
STARS = {f"{number} stars": number for number in (1, 5)}
SIDES = {"negative": 0, "positive": 1}


def rated(phrases, values, name="yelp", worth=STARS, **fields):
    """A model with no attention whose rating is the middle plus these values."""
    text, (low, high) = phrases.replace("|", ""), worth.values()
    total = (low + high) / 2 + sum(values)
    good = (total - low) / (high - low)
    edges = [edge for word in re.finditer(r"[\w']+|\S", text) for edge in word.span()]
    ends = np.cumsum([len(part) for part in phrases.split("|")]).tolist()
    found = [
        Phrase(end - len(part), end - len(part) + len(part.strip()), part.strip(), value)
        for part, end, value in zip(phrases.split("|"), ends, values, strict=True)
    ]
    return han.Explanation(
        text=text,
        probabilities=dict(zip(worth, (1 - good, good), strict=True)),
        label_names={label: label for label in worth},
        label_values=worth,
        checkpoint=name,
        checkpoint_hash=name,
        edges=edges,
        sentence_ends=[len(edges) // 2],
        **fields,
    ).with_breakdown(Breakdown((low + high) / 2, total, tuple(found)))


def printed_numbers(found, model=0):
    return [float(step.bars[model].number.replace("−", "-").rstrip("%")) for step in found.steps]


def test_each_bar_starts_where_the_last_ended():
    found = draw([rated(TACOS, [0.41, 0.44, -0.27, 0.52])]).waterfall
    bars = [step.bars[0] for step in found.steps]
    assert [bar.number for bar in bars] == ["3.0", "+0.4", "+0.5", "−0.3", "+0.5", "4.1"]
    assert [bar.hue for bar in bars] == ["", "plus", "plus", "minus", "plus", ""]
    assert [bar.start for bar in bars[1:]] == [bar.end for bar in bars[:-1]]
    assert (bars[3].end - bars[3].start) / (bars[1].end - bars[1].start) == approx(-27 / 41)
    assert found.title == "Why 4.1 stars"
    assert found.summary == "“but I'd come back” counts most: it raises the rating by 0.5 stars."


@given(st.lists(st.floats(-1, 1), min_size=1, max_size=30), st.sampled_from([STARS, SIDES]))
def test_the_printed_numbers_add_up_and_keep_their_signs(values, worth):
    values = np.array(values) * np.ptp([*worth.values()]) / 2 / max(1, abs(sum(values)))
    found = draw([rated("|".join(["a "] * len(values)), values.tolist(), worth=worth)]).waterfall
    *parts, total = numbers = printed_numbers(found)
    assert sum(parts) == approx(total)
    bars = [step.bars[0] for step in found.steps]
    assert all(n * (bar.end - bar.start) >= 0 for n, bar in zip(numbers, bars, strict=True))
    assert all(-1e-9 <= bar.end <= 1 + 1e-9 for bar in bars)


def test_a_long_text_shows_its_largest_bars_in_order_and_pools_the_rest():
    values = [0.01] * 10 + [0.3, -0.3] * 4 + [0.01] * 10
    found = draw([rated("|".join(f"w{at} " for at in range(28)), values)]).waterfall
    names = ["… w10", *(f"w{at}" for at in range(11, 18))]
    assert [step.text for step in found.steps[1:-1]] == [*names, "20 smaller phrases"]
    assert (found.steps[-2].bars[0].number, len(found.steps[-2].spans)) == ("+0.2", 20)


def test_on_the_page_a_struck_phrase_keeps_its_row():
    result = rated(TACOS, [0.4, 0, -0.3, 0.5], struck=frozenset({2, 3, 4, 5, 7}))
    first, _, *others = result.breakdown.phrases
    result = result.with_breakdown(Breakdown(3, 3.6, (first, *others)))
    steps = draw([result], dim=True).waterfall.steps[1:4]
    assert [(step.text, step.kind) for step in steps] == [
        *(("Great tacos", ""), ("and friendly staff.", "struck"), ("A pricey", ""))
    ]
    assert "struck" not in [step.kind for step in draw([result]).waterfall.steps]


def test_a_breakdown_of_another_text_is_refused():
    with pytest.raises(han.HanError, match="another text"):
        rated(TACOS, [0.1] * 4).with_breakdown(rated(TACOS, [0.4] * 4).breakdown)


@pytest.fixture
def both():
    """They cut the first sentence differently, and only one has stars."""
    theirs = rated(TACOS.replace("tacos |", "tacos "), [0.2, 0.15, 0.05], "bert", SIDES)
    return han.compare([rated(TACOS, [0.4, 0.4, -0.8, 0.6]), theirs])


def test_differences_join_phrases_and_scale_each_rating(both):
    assert [(each.text, each.values) for each in both.differences] == [
        ("A bit pricey", approx((-0.2, 0.15))),
        ("but I'd come back.", approx((0.15, 0.05))),
        ("Great tacos and friendly staff.", approx((0.2, 0.2))),
    ]
    with pytest.raises(han.HanError, match="with_breakdown"):
        assert han.compare([each.replace(breakdown=None) for each in both.columns]).differences


def test_a_comparison_has_one_scale_and_marks_the_widest_gap(both):
    found = draw(both.columns).waterfall
    assert [step.kind for step in found.steps] == ["end", "", "widest", "", "end"]
    assert found.steps[1].bars[0][1:] == approx(found.steps[1].bars[1][1:])
    assert printed_numbers(found, 0) == [50, 20, -20, 15, 65]
    assert printed_numbers(found, 1) == [50, 20, 15, 5, 90]


@pytest.mark.parametrize("kind", READERS)
def test_every_export_gives_the_answer_and_the_bars(both, kind):
    said = " ".join(READERS[kind](han.from_json(both.to_json())).split())
    assert "They agree: yelp says 3.6 stars, and bert says 90% positive." in said
    assert "“A bit pricey”: yelp counts it as a complaint, and bert as praise." in said
    assert ("−20" in said, "How yelp and bert read the same text" in said) == (True, True)
    alone = READERS[kind](han.from_json(both.columns[0].to_json()))
    assert all(each in alone for each in ("Why 3.6 stars", "−0.8", "+0.6", "better", "worse"))


@pytest.mark.parametrize(
    ("value", "fields", "opening", "ending"),
    [
        (-0.3, {}, "They disagree", "yelp counts it as praise, and bert as a complaint."),
        (0.0, {}, "They partly agree", "and bert hardly counts it."),
        (0.0, {"cut_at": 0}, "They partly agree", "and bert did not read it."),
        (0.2, {}, "They agree", "and bert does too, but less."),
        (0.38, {}, "They agree", "They weigh each phrase much alike."),
    ],
)
def test_the_answer_says_how_models_part(value, fields, opening, ending):
    pair = [rated("Not bad", [1.6]), rated("Not bad", [value], "bert", SIDES, **fields)]
    summary = draw(pair).waterfall.summary
    assert (summary.split(":")[0], summary[-len(ending) :]) == (opening, ending)


def test_a_phrase_past_a_models_window_has_no_bar():
    short = rated("Cold soup |but kind", [-0.2, 0], "bert", SIDES, cut_at=10)
    found = draw([rated("Cold soup |but kind", [-0.8, 0.4]), short]).waterfall
    assert [bar[:2] for bar in found.steps[2].bars] == [("+10", "plus"), ("–", "")]


def test_topics_are_not_set_against_stars():
    topics = rated("Not bad", [0.4], "topics", {"Health": 0, "Sports": 1})
    found = draw([rated("Not bad", [-1.6]), topics.replace(label_values=None)]).waterfall
    assert found.summary == "Their labels differ: yelp says 1.4 stars, and topics says 90% Sports."
    assert (found.steps[1].kind, [bar.hue for bar in found.steps[1].bars]) == (
        "",
        ["minus", "towards"],
    )


def test_a_model_with_no_attention_is_shaded_by_its_phrases():
    figure = draw([rated("Cold soup |but kind", [-0.8, 0.4])])
    marks = [(word.mark.hue, word.mark.strength) for word in figure.bands[0][0][0].words]
    assert marks == [("minus", 1)] * 2 + [("plus", 0.5)] * 2
    assert "has no attention" in figure.notes[0]


def test_notes_leave_the_picture_for_a_caption(both):
    assert "rank correlation" in both.to_terminal()
    bare = han.from_json(both.to_json(notes=False, title="Two readers"))
    assert json.loads(bare.to_json())[0]["figure"] == {"notes": False, "title": "Two readers"}
    assert ("rank correlation" in bare.to_svg(), "Two readers" in bare.to_svg()) == (False, True)
    assert re.fullmatch(r"Two readers\. They agree.* rank correlation .*", bare.caption())


@pytest.mark.parametrize("width", [160, 320, 500, None])
def test_bars_and_words_stay_inside_the_figure(both, width):
    for columns in (both.columns[:1], both.columns, both.columns * 2):
        scene = Scene(draw(columns, width=width))
        assert max(shape.y for shape in scene.shapes) < scene.height
        boxes = [shape for shape in scene.shapes if isinstance(shape, Box)]
        pieces = [p for shape in scene.shapes if isinstance(shape, Text) for p in shape.pieces]
        assert all(0 <= each.x <= scene.width - each.width for each in boxes + pieces)
