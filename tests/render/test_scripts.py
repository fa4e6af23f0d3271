"""Every script is whole and in order in the scene, which SVG, PNG and LaTeX all draw."""

from xml.etree import ElementTree

import bidi
import pytest
from hypothesis import given
from hypothesis import strategies as st

import han
from han.explain.drawing import draw
from han.render import fonts, shaping
from han.render.canvas import Text
from han.render.scene import Scene
from tests.render.figures import ARABIC, CHINESE, EMOJI, HEBREW, JAPANESE, svg_text, written


def lines(sentence, width=2000):
    scene = Scene(draw([written(sentence)], width=width))
    return [shape.pieces for shape in scene.shapes if isinstance(shape, Text) and shape.boxed]


def from_the_left(pieces):
    return sorted(pieces, key=lambda piece: piece.x)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (HEBREW, ["!", "איטי", ")", "iPhone", "15", "(", "אבל", ",", "מעולה", "האוכל"]),
        (ARABIC, [".", "بطيئة", "الخدمة", "لكن", "،", "لذيذ", "الطعام"]),
        ("He| said| שלום|,| עולם| twice|.", ["He", "said", "עולם", ",", "שלום", "twice", "."]),
    ],
)
def test_clauses_stand_in_their_order(sentence, expected):
    (line,) = lines(sentence)
    assert [piece.text for piece in from_the_left(line)] == expected


@given(st.lists(st.sampled_from(["אב", "גד", "بت", "ab", "cd", "12", ",", "!", "("]), min_size=1))
def test_any_mixture_stands_as_unicode_orders_it(words):
    (line,) = lines("| ".join(words[:30]))
    shown = [p.text[::-1] if p.leftward else p.text for p in from_the_left(line)]
    assert " ".join(shown) == bidi.get_display(" ".join(words[:30]))


@given(st.lists(st.text(st.characters(), min_size=1, max_size=4), min_size=1, max_size=6))
def test_any_characters_can_be_drawn(words):
    result = han.Explanation.from_weights([words], [[1] * len(words)], [1], {words[0]: 1})
    assert "sure" in svg_text(result.to_svg())
    assert "sure" in result.to_latex()


def test_a_leftward_sentence_starts_each_line_at_the_right():
    wrapped = lines("| ".join(["אחת", "שתיים", "שלוש"] * 6), width=240)
    assert len(wrapped) > 2
    for line in wrapped:
        assert line[0].x + line[0].width == pytest.approx(240 - 14 - 1.5)


@pytest.mark.parametrize("width", range(160, 330, 17))
def test_chinese_breaks_between_characters_but_not_before_a_mark(width):
    wrapped = lines(f"ok| {CHINESE}", width)
    assert all(line[-1].x > width - 90 for line in wrapped[:-1])
    assert not {line[0].text for line in wrapped} & set("，。”")
    assert "“" not in {line[-1].text for line in wrapped}


@pytest.mark.parametrize("sentence", [CHINESE, JAPANESE, HEBREW, ARABIC, EMOJI])
def test_an_svg_holds_the_text_as_typed(sentence):
    assert sentence.replace("|", "") in svg_text(written(sentence).to_svg(width=160))


def test_an_svg_ties_each_word_to_its_box_and_direction():
    source = written("wide| שלום").to_svg()
    (line,) = lines("wide| שלום", None)
    found = {each.text: each.attrib for each in ElementTree.fromstring(source).iter()}
    for piece, direction in zip(line, [None, "rtl"], strict=True):
        given = found[piece.text]
        start = piece.x + piece.width * bool(direction)
        assert (float(given["x"]), float(given["textLength"])) == pytest.approx(
            (start, piece.width), abs=0.06
        )
        assert given.get("direction") == direction


def test_japanese_is_marked_so_that_it_gets_its_own_forms():
    assert ' lang="ja"' in written(JAPANESE).to_html()
    assert 'xml:lang="zh-Hans"' in written(CHINESE).to_svg()


def test_arabic_letters_join_and_an_emoji_sequence_is_one_picture(system_fonts):
    def glyphs(text):
        return [glyph.number for glyph in shaping.shape(text, False, False)[0]]

    assert not set(glyphs("ععع")) & set(glyphs("ع"))
    assert glyphs("אב") == glyphs("ב") + glyphs("א")
    for emoji in fonts.graphemes("👍🏽👨‍👩‍👧🇯🇵"):
        assert len(glyphs(emoji)) == 1
