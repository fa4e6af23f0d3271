"""What a visitor takes away is what they saw."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

import han
from tests.app.steps import (
    STRUCK,
    WORDS,
    answered,
    choose,
    download,
    in_both_browsers,
    paste,
    press,
    python_figure,
    settled,
    shared_link,
    strike,
    tick,
    type_into,
)
from tests.cases import FORMATS, REVIEW


@in_both_browsers
def test_a_download_is_of_what_was_typed_just_before(visit, model):
    page = answered(visit(text=REVIEW, checkpoint="stars"))
    press(page, "Figure options")
    type_into(page.get_by_label("Width in pixels"), "320")
    (whole,), _ = python_figure([model], REVIEW)
    assert download(page, "SVG").decode() == whole.to_svg(width=320)
    page.get_by_label("With the breakdown").uncheck()
    assert download(page, "SVG").decode() == model.explain(REVIEW).to_svg(width=320)

    page.get_by_label("True label").select_option("2")
    strike(page, "not")
    type_into(page.get_by_label("From sentence"), "2")
    struck = model.explain(REVIEW, without=[(13, 16)])
    figure = download(page, "SVG").decode()
    assert figure == struck.to_svg(width=320, true_label="2", sentences=range(1, 3))
    assert ("Excerpt" in figure, "before:" in figure) == (True, True)

    longer = f"{REVIEW}. The soup was lovely. Good staff."  # it moves the buttons down
    paste(page, longer)
    assert download(page, "SVG").decode() == model.explain(longer).to_svg(width=320)
    for field in ("True label", "From sentence"):  # they belonged to the last text
        expect(page.get_by_label(field)).to_have_value("")

    page.get_by_label("Width in pixels").press("ControlOrMeta+a")
    page.keyboard.type("3")
    press(page, "PNG")
    expect(page.get_by_role("alert")).to_contain_text("not 3")
    type_into(page.get_by_label("Width in pixels"), "300")
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Figure options")
    strike(page, "not")
    expect(page.locator(STRUCK)).to_have_count(1)
    expect(page.get_by_label("Width in pixels")).to_be_hidden()


def open_file(page, path):
    with page.expect_file_chooser() as chooser:
        press(page, "Open a saved figure")
    chooser.value.set_files(path)


def test_downloaded_json_opens_as_the_view_that_was_saved_and_undo_as_the_last(visit, tmp_path):
    methods = ["attention", "leave-one-out"]
    chosen = {"method": methods, "scale": "absolute", "label": "2", "true_label": "4"}
    page = visit(text=REVIEW, checkpoint="twin", struck="13-16", sentences="1-2", **chosen)
    shown = answered(page).locator(".han-body").text_content()
    drawing = download(page, "SVG")
    (tmp_path / "mine.json").write_bytes(download(page, "JSON"))

    choose(page, "moods")
    for method in ("Leave-one-out", "Gradients"):
        tick(page, method)
    for option in ("Within each sentence", "This text"):
        choose(page, option)
    type_into(page.locator("textarea"), "My soup")
    type_into(page.get_by_label("Width in pixels"), "500")
    page.locator("select[name=label]").select_option("yes")
    own = shared_link(page)
    open_file(page, tmp_path / "mine.json")
    expect(page.locator(".choices")).to_contain_text("drawn from what twin found")
    expect(page.get_by_role("radio", name="moods")).to_be_hidden()
    assert download(page, "SVG") == drawing
    assert answered(page).locator(".han-body").text_content() == shown

    press(page, "Explain this text with twin")
    expect(page.get_by_role("radio", name="twin")).to_be_checked()
    assert download(page, "SVG") == drawing
    page.get_by_role("button", name="Rave").click()
    page.get_by_role("button", name="Undo").click()
    assert shared_link(page) == own


def test_a_link_keeps_the_whole_view(visit, model, other):
    page = answered(visit(text=REVIEW, checkpoint="stars"))
    tick(page, "moods")
    choose(page, "Leave-one-out")
    page.locator("select[name=label]").select_option("2")
    strike(page, "good")
    press(page, "Figure options")
    page.get_by_label("True label").select_option("yes")
    type_into(page.get_by_label("To sentence"), "2")
    assert "text=" not in page.url
    address = shared_link(page)
    settled(page)
    expect(page.locator(".verdict .detail")).to_have_text(
        ["Effect on 2 stars", re.compile("^True label: yes")]
    )

    friend = visit(**parse_qs(urlsplit(address).query))
    expect(answered(friend).locator(STRUCK)).to_have_text(["good", "good"])
    parts = ".verdicts *, .han-body *"
    looks = "all => all.map(e => e.textContent + e.style.cssText)"
    assert friend.locator(parts).evaluate_all(looks) == page.locator(parts).evaluate_all(looks)
    both = han.compare(python_figure([model, other], REVIEW, [(17, 21)], ["leave-one-out"], "2")[0])
    expected = both.to_html(shading="effect", true_label="yes", sentences=range(2))
    assert download(friend, "HTML").decode() == expected

    strike(page, "soup")
    expect(page.locator(".shared")).to_be_hidden()
    assert "text=" not in page.url


def test_a_saved_figure_opens_with_no_model_and_says_what_is_off(visit, tmp_path):
    page = answered(visit(checkpoint="stars"))
    paste(page, REVIEW)
    theirs = han.Explanation.from_weights(
        [["did", "n't", "work"], ["fine", "box"]],
        [[0.1, 0.6, 0.3], [0.5, 0.5]],
        [0.8, 0.2],
        {"bad": 0.9, "good": 0.1},
    )
    (tmp_path / "theirs.json").write_text(theirs.to_json())
    (tmp_path / "odd.json").write_text('{"text": 3}')

    open_file(page, tmp_path / "odd.json")
    expect(page.get_by_role("alert")).to_contain_text("odd.json can't be opened")
    expect(page.locator("textarea")).to_have_value(REVIEW)

    open_file(page, tmp_path / "theirs.json")
    expect(page.locator(WORDS)).to_have_text(["did", "n't", "work", "fine", "box"])
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("bad, 90% sure")
    expect(page.locator(".notices")).to_contain_text("need a model")
    expect(page.get_by_role("button", name="Share link")).to_be_disabled()
    expect(page.get_by_text("Within each sentence")).to_be_visible()
    expect(page.get_by_label("Leave-one-out")).to_be_disabled()
    strike(page, "work")
    assert download(page, "SVG").decode() == theirs.to_svg()

    open_file(page, FORMATS / "comparison-v1.json")
    expect(page.locator(".verdict")).to_have_count(2)
    choose(page, "Difference between the two")
    expect(page.locator(".han-column")).to_have_count(1)
    settled(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("textarea")).to_have_value(REVIEW)
    expect(page.locator(".verdict small")).to_have_text(["stars"])


def test_a_long_text_is_drawn_in_pages_and_refused_a_link_and_effects(visit):
    page = answered(visit(checkpoint="stars", shading="effect"))
    paste(page, "The soup was good. " * 1199 + "The staff was lovely.")
    expect(page.get_by_text("all 6,000 words")).to_be_visible()
    expect(page.locator(WORDS)).to_have_count(1500)
    expect(page.locator(".notices")).to_contain_text("up to 5,000 words")
    page.locator("select[name=page]").select_option(label="Words 4,501 to 6,000")
    expect(page.locator(WORDS).nth(1498)).to_have_text("lovely")
    page.locator("[data-part=share]").click()
    expect(page.locator("[data-part=remark]")).to_contain_text("too long for a link")
