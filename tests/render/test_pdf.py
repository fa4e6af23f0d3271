import io
import re
import shutil
import subprocess
import warnings
from unicodedata import normalize

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

import han
from han.explain.drawing import draw
from han.render import fonts, pdf
from tests.cases import REVIEW, printed
from tests.render.figures import ARABIC, CHINESE, EMOJI, HEBREW, written


@pytest.fixture
def poppler(unavailable):
    def run(content, *command):
        if not shutil.which(command[0]):
            unavailable("poppler-utils is not installed")
        return subprocess.run(command, input=content, capture_output=True, check=True).stdout

    return run


def test_a_pdf_has_real_text_and_looks_like_the_png(model, poppler):
    text = REVIEW + " {nb} (a\\b) ** x"
    result = model.explain(text).with_curves(model.deletion_curves(text, ["attention"]))
    view = han.compare([result, result.with_effects(model.effects(text))])
    content = view.to_pdf(width=320)
    assert content == view.to_pdf(width=320)
    assert (b"/Subtype /Image" in content, b"/FontFile2" in content) == (False, True)
    assert (
        printed(poppler(content, "pdftotext", "-raw", "-", "-").decode()).count(printed(text)) == 2
    )
    pictures = poppler(content, "pdftoppm", "-r", "192", "-"), view.to_png(dpi=192, width=320)
    images = [Image.open(io.BytesIO(each)) for each in pictures]
    assert images[0].size == pytest.approx(images[1].size, abs=1)
    ours, theirs = (np.asarray(each.resize((80, 300)), dtype=int) for each in images)
    assert abs(ours - theirs).mean() < 0.2 * (255 - theirs).mean()  # hinting differs


def test_a_pdf_holds_a_comparisons_answer_and_bars(model, other, poppler):
    both = [each.explain(REVIEW).with_breakdown(each.breakdown(REVIEW)) for each in (model, other)]
    found = draw(both).waterfall
    text = printed(poppler(han.compare(both).to_pdf(), "pdftotext", "-raw", "-", "-").decode())
    rows = (step.text + "".join(bar.number for bar in step.bars) for step in found.steps)
    assert all(printed(each) in text for each in (found.summary, *rows))


def test_a_pdf_keeps_other_scripts(system_fonts, poppler):
    with warnings.catch_warnings(action="error"):
        content = written(CHINESE, HEBREW, ARABIC, EMOJI).to_pdf(width=900)
    text = printed(normalize("NFKC", poppler(content, "pdftotext", "-", "-").decode()))
    assert all(each in text for each in ("服务态度很差", "מעולה", "لذيذ", "Great"))


def test_a_missing_font_is_named(no_system_fonts):
    with pytest.warns(UserWarning, match="PDF lacks glyphs for 服.* Noto Sans CJK SC"):
        written("café| 服").to_pdf()


def test_an_emoji_font_like_apples_gives_a_box(no_system_fonts, monkeypatch, tmp_path, poppler):
    """Its pictures are in an "sbix" table, where one may stand for another."""
    names, made = [".notdef", "thumb"], FontBuilder(1000)
    made.setupGlyphOrder(names)
    made.setupCharacterMap({ord("👍"): "thumb"})
    made.setupGlyf({name: TTGlyphPen(None).glyph() for name in names})
    made.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    made.setupHorizontalHeader()
    made.setupNameTable({"familyName": "Apple Color Emoji", "styleName": "Regular"})
    made.setupOS2()
    made.setupPost()
    made.font["sbix"] = newTable("sbix")
    made.font["sbix"].strikes[20] = strike = Strike(ppem=20)
    strike.glyphs["thumb"] = Glyph("thumb", graphicType="dupe", referenceGlyphName=".notdef")
    made.save(tmp_path / "emoji.ttf")
    monkeypatch.setattr(fonts, "installed", lambda: list(fonts._opened(tmp_path / "emoji.ttf")))
    with pytest.warns(UserWarning, match="emoji font can't be put in a PDF"):
        content = written("Great| 👍").to_pdf()
    assert "Great□" in printed(poppler(content, "pdftotext", "-raw", "-", "-").decode())


def test_a_very_long_figure_takes_more_pages_and_loses_no_line(poppler, monkeypatch):
    monkeypatch.setattr(pdf, "_TALLEST", 300)
    content = written(*(f"line{at}" for at in range(30))).to_pdf()
    text = poppler(content, "pdftotext", "-raw", "-", "-").decode()
    assert re.findall(r"line(\d+)", text) == list(map(str, range(30)))
    assert text.count("\f") >= 3
