import io
import warnings

import numpy as np
import pytest
from PIL import Image

import han
from han.explain.drawing import draw
from han.render import colours, fonts
from han.render.canvas import Text
from han.render.scene import Scene
from tests.render.figures import ARABIC, CHINESE, EMOJI, HEBREW, JAPANESE, written


def pixels(result, **options):
    return np.asarray(Image.open(io.BytesIO(result.to_png(dpi=192, **options))), dtype=int)


def first_word(result):
    """Its box, cut from the picture."""
    shapes = Scene(draw([result])).shapes
    line = next(shape for shape in shapes if isinstance(shape, Text) and shape.boxed)
    x, width = line.pieces[0][:2]
    return pixels(result)[int(2 * line.y) - 28 : int(2 * line.y) + 8, int(2 * x) :][
        :, : int(2 * width)
    ]


def test_a_png_is_shaded_and_its_letters_stand_upright_in_their_box():
    assert (pixels(written("Good| café")) == colours.HUES["sentence"]).all(axis=2).any()
    ink = first_word(written("T")).max(axis=2) < 80
    rows = ink.sum(axis=1)[ink.any(axis=1)]
    assert 18 <= len(rows) <= 21
    assert rows[0] > 3 * rows[-1]


def test_every_script_is_drawn_with_no_warning(system_fonts):
    with warnings.catch_warnings(action="error"):
        written(CHINESE, JAPANESE, HEBREW, ARABIC, EMOJI).to_png(dpi=96)
    one, three = ((first_word(written(each)).max(axis=2) < 80).sum() for each in "一三")
    assert 0 < 1.5 * one < three  # the strokes' lengths differ from font to font
    red, _, blue = first_word(written("👍")).T
    assert (red - blue > 150).mean() > 0.2


def test_a_missing_font_is_named(no_system_fonts):
    wanted = "服 ب 👍, .* Install Noto Sans CJK SC and Noto Sans Arabic and Noto Color Emoji"
    with pytest.warns(UserWarning, match=wanted):
        written("café| 服| ب| 👍").to_png(dpi=96)


def test_a_png_past_its_limit_is_refused_before_it_is_drawn(monkeypatch):
    monkeypatch.delattr(Image, "new")
    fits, tall = (written(*["good| soup"] * count) for count in (400, 420))  # 60 million is 412
    for view, options in ((fits, {}), (tall, {"sentences": range(400)})):
        with pytest.raises(AttributeError, match="new"):  # it got as far as drawing
            view.to_png(**options)
    with pytest.raises(han.HanError, match="Choose a range"):
        tall.to_png()
    with pytest.raises(han.HanError, match="48 to 1200"):
        fits.to_png(dpi=5000)


def test_the_advice_names_only_fonts_that_exist():
    assert fonts.families("ᱚ")[0] == "Noto Sans Ol Chiki"
    assert fonts.families("ཀ")[0] == "Noto Serif Tibetan"
    assert fonts.families("\U00010570") == ()  # Vithkuqi
