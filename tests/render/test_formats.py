import io
import json
import re
from html.parser import HTMLParser
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from pytest import approx

import han
from han.explain.drawing import draw
from han.locations import asset
from han.render import colours
from han.render.canvas import Box
from han.render.scene import Scene
from tests.cases import REVIEW, cases, printed
from tests.render.figures import TOPICS, svg_text, topics, written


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


@cases("stays_text")
def test_text_stays_text_in_every_export(model, other, case):
    text = case["text"]
    result = model.explain(text, verbatim=True)
    for view, copies in (
        (result, 1),
        (han.compare([result, other.explain(text, verbatim=True)]), 2),
    ):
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


def test_html_carries_the_weights_and_needs_nothing_else(model):
    result = model.explain(REVIEW)
    source = result.to_html()
    assert Page(source).sentence_weights == approx([s.weight for s in result.sentences], rel=1e-4)
    assert not re.search(r"https?:|url\(|src=", source)
    assert Page(result._repr_html_()).words == Page(source).words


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
            assert all(piece.x + piece.width <= width for piece in shape.pieces)
    assert printed(result.text) in printed(svg_text(result.to_svg(width=width)))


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


@pytest.mark.parametrize("width", [160, 320, 700, None])
@pytest.mark.parametrize("count", [1, 2, 4])
def test_ten_long_labels_fit_and_nothing_overlaps(count, width):
    scene = Scene(draw([topics(f"model {at}") for at in range(count)], width=width))
    texts = [shape for shape in scene.shapes if not isinstance(shape, Box)]
    places = [(p.x, p.x + p.width, t.y - 0.8 * t.size, t.y) for t in texts for p in t.pieces]
    assert max(right for _, right, _, _ in places) <= scene.width
    for a, b in combinations(places, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2]
    said = " ".join(piece.text for text in texts for piece in text.pieces)
    assert all(said.count(name) >= count for name in TOPICS)
    assert said.count("giraffes have") == count


def test_struck_and_unknown_words_are_marked_in_every_export():
    result = replace(written("was| not| xqz"), struck=frozenset({1}), ids=np.array([1, 1, 0]))
    shapes = Scene(draw([result])).shapes
    (line,) = [shape for shape in shapes if not isinstance(shape, Box) and shape.boxed]
    ink = [shape for shape in shapes if isinstance(shape, Box) and shape.colour == colours.INK]
    known, struck, unknown = (
        [box.y < line.y for box in ink if piece.x < box.x + box.width / 2 < piece.x + piece.width]
        for piece in line.pieces
    )
    assert (known, struck, set(unknown)) == ([], [True], {False})
    assert "Underlined words are unknown" in result.to_terminal()
    assert "Dotted words are unknown" in result.to_html()
    assert "was ~~not~~ xqz" in result.to_terminal(colour=False)
    assert re.findall(r"han-box han-(struck|unknown) ", result.to_html()) == ["struck", "unknown"]
