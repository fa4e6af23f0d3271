"""What a model did not read is never passed off as read."""

import pytest

import han
from han.explain.drawing import draw
from han.explain.records import Skipped
from han.render import html
from tests.explain.readers import READERS

PASTED = "Ann\n3 days ago\nThe soup was <b>good</b>, though. Lovely staff!\nOwner: Thanks"


@pytest.fixture
def pasted(model):
    """The review's words, where the page has put them."""
    result = model.explain("The soup was good, though. Lovely staff!")
    edges, skipped = [0], []
    for word in result.word_texts:
        edges += [start := PASTED.index(word, edges[-1]), start + len(word)]
    parts = {"Ann\n3 days ago": "page", "<b>": "markup", "</b>": "markup", "Owner: Thanks": "reply"}
    for part, reason in parts.items():
        skipped.append(Skipped(start := PASTED.index(part), start + len(part), reason))
    return result.replace(text=PASTED, edges=edges[1:], skipped=tuple(skipped))


def lines(figure, column=0):
    rows = [row for band in figure.bands for row in band[column]]
    return [
        "".join(" " * w.spaced + (f"[{w.text}]" if w.unread else w.text) for w in row.words)
        for row in rows
    ]


def test_the_page_dims_skipped_parts_in_their_places(pasted):
    figure = draw([pasted], dim=True)
    assert lines(figure) == [
        *("[Ann 3 days ago]", "The soup was [<b>]good[</b>], though."),
        *("Lovely staff!", "[Owner: Thanks]"),
    ]
    assert figure.unread == "Not read: page text, markup, the owner's reply."
    assert '<span class="han-skipped" data-reason="markup">&lt;b&gt;</span>' in html.heatmap(figure)
    pages = [lines(draw([pasted], words, dim=True)) for words in (range(4), range(4, 10))]
    assert "".join(pages[0] + pages[1]) == "".join(lines(figure))


@pytest.mark.parametrize("kind", READERS)
def test_exports_leave_them_out_and_say_so(pasted, kind):
    opened = han.from_json(pasted.replace(reviews=((0, 48), (49, 62))).to_json())
    said = " ".join(READERS[kind](opened).split())
    assert (opened.skipped, opened.text) == (pasted.skipped, PASTED)
    assert ("days ago" in said, "Thanks" in said) == (False, False)
    assert "Not read, and left out: page text, markup, the owner" in said
    assert "2 reviews, which are read as one" in said


def test_the_part_past_a_window_is_dimmed_and_named(pasted):
    figure = draw([pasted.replace(cut_at=PASTED.index("Lovely"))])
    assert lines(figure) == ["The soup was good, though.", "[Lovely] [staff][!]"]
    assert "stars, which did not read it from “Lovely staff!" in figure.cautions[0]
