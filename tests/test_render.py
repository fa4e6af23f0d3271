import io
import json
import re
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from PIL import Image
from pytest import approx

import han
from han.explanation import Arrays
from han.locations import asset
from han.render import colours, latex, typeset
from han.render.figure import draw
from han.render.scene import Box, Scene
from tests.cases import REVIEW, ROWS, cases, printed


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.words, self.sentence_weights, self._in_word = set(), [], [], False
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.tags.add(tag)
        self._in_word = "data-word-weight" in found
        if "data-sentence-weight" in found:
            self.sentence_weights.append(float(found["data-sentence-weight"]))

    def handle_endtag(self, tag):
        self._in_word = False

    def handle_data(self, data):
        if self._in_word:
            self.words.append(data)


def svg_text(source):
    return "".join(ElementTree.fromstring(source).itertext())


def strengths(figure, column=0):
    return [
        cell.mark.strength for band in figure.bands for row in band[column] for cell in row.cells
    ]


def by_hand(model, sentence_weights, word_weights):
    """Two sentences of two words."""
    arrays = Arrays([0, 1, 2, 3, 4, 5, 6, 7], [2, 4], [1] * 4, word_weights, sentence_weights)
    return replace(model.explain("a b\nc d"), arrays=arrays)


@cases("stays_text")
def test_text_stays_text_in_every_export(model, other, case):
    text = case["text"]
    result = model.explain(text)
    for view, copies in ((result, 1), (han.compare([result, other.explain(text)]), 2)):
        page = Page(view.to_html())
        assert "".join(page.words) == printed(text) * copies
        assert not page.tags & {"img", "script", "a"}
        assert printed(text) in printed(svg_text(view.to_svg(width=2000)))
    uncoloured = printed(re.sub(r"\x1b\[[\d;]*m", "", result.to_terminal()))
    assert all(printed(sentence.text) in uncoloured for sentence in result.sentences)
    assert result.to_terminal(colour=False).replace("\n", "").isprintable()
    assert json.loads(result.to_json())["text"] == text


def test_a_checkpoints_own_names_stay_text(make_checkpoint):
    odd = "<img src=x>\x1b[2J&"
    result = han.load(make_checkpoint("<img>", labels={"a": odd, "b": odd + "!"})).explain(REVIEW)
    assert "img" not in Page(result.to_html(true_label="<img>")).tags
    assert "<img src=x>" in svg_text(result.to_svg())
    assert "\x1b" not in result.to_terminal(colour=False)


def test_latex_compiles_with_any_text(model, other, tmp_path, unavailable):
    if not shutil.which("pdflatex"):
        unavailable("pdflatex is not installed")
    text = "\n".join(
        [*(row["text"] for row in ROWS), " ".join(sorted(latex._TYPESETTABLE)), "x" * 900]
    )
    text += "".join(map(chr, range(1, 128))) + " good soup" * 900
    results = [each.explain(text, without=[(0, 3)]) for each in (model, other)]
    source = han.compare(results).to_latex(true_label="50% \\input{x}")
    (tmp_path / "figure.tex").write_text(source, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "figure.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Overfull" not in done.stdout
    assert "[U+670D]" in source
    assert "\\input{" not in source


def test_html_carries_the_weights_and_needs_nothing_else(model):
    result = model.explain(REVIEW)
    source = result.to_html()
    assert Page(source).sentence_weights == approx([s.weight for s in result.sentences], rel=1e-4)
    assert not re.search(r"https?:|url\(|src=", source)
    assert Page(result._repr_html_()).words == Page(source).words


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
        assert [cell.mark.hue for cell in figure.bands[0][0][0].cells] == ["plus", "minus"]
    assert figure.legend[1].high == "+40 towards 2 stars"


def test_different_sentence_breaks_align_by_span(model):
    two = by_hand(model, [0.5, 0.5], [0.5] * 4)
    one = replace(two, arrays=two.arrays._replace(ends=[4], sentence_weights=[1]))
    assert [[len(rows) for rows in band] for band in draw([two, one]).bands] == [[2, 1]]
    assert len(draw([two, two]).bands) == 2


@pytest.mark.parametrize("sentences", [range(1, 2), slice(1, 2), (1, 2)])
def test_exports_take_a_width_a_range_and_a_true_label(model, sentences):
    result = model.explain(REVIEW)
    options = {"width": 320, "sentences": sentences, "true_label": "2.0"}
    assert Page(result.to_html(**options)).words == ["Lovely", "staff", ",", "though", "!"]
    assert "True label: 2 stars" in svg_text(result.to_svg(**options))
    image = Image.open(io.BytesIO(result.to_png(**options)))
    assert (image.width, round(image.info["dpi"][0])) == (1000, 300)


@pytest.mark.parametrize("width", [160, 320, 640])
def test_long_sentences_and_words_wrap_inside_the_figure(model, width):
    result = model.explain("good soup, " * 30 + "W" * 200)
    scene = Scene(
        draw([result.with_effects(model.effects(result.text))], width=width, shading="effect")
    )
    for shape in scene.shapes:
        if isinstance(shape, Box):
            assert shape.x + shape.width <= width
        else:
            x, piece = shape.pieces[-1]
            assert x + typeset.width_of(piece, shape.size, shape.bold) <= width
    assert printed(result.text) in printed(svg_text(result.to_svg(width=width)))


def test_png_is_shaded_and_warns_of_missing_glyphs(model):
    with pytest.warns(UserWarning, match="lacks glyphs for 服"):
        image = Image.open(io.BytesIO(model.explain("Good café 服").to_png()))
    assert colours.HUES["sentence"] in {colour for _, colour in image.getcolors(10**6)}


def test_cautions_appear_only_when_due(model, make_checkpoint):
    assert draw([model.explain(REVIEW)]).cautions == []
    assert "means little" in model.explain("Das Essen war kalt.").to_html()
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


def test_the_darkest_word_is_readable_in_both_themes():
    def luminance(colour):
        linear = [c / 3294.6 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    css = asset("heatmap.css")
    inks = [tuple(bytes.fromhex(code)) for code in re.findall(r"--ink: #(\w+)", css)]
    assert inks[0] == colours.INK
    for hue in ("word", "plus", "minus"):
        themes = [tuple(map(int, rgb.split())) for rgb in re.findall(rf"--{hue}: ([\d ]+)", css)]
        assert themes[0] == colours.HUES[hue]
        for pair in zip(inks, themes, strict=True):
            darker, lighter = sorted(map(luminance, pair))
            assert lighter / darker >= 4.5
