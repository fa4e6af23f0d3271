import json
import re

import pytest
from playwright.sync_api import expect

import han
from han.locations import asset
from tests.cases import REVIEW, ROWS, printed
from tests.ui.steps import WORDS, choose, expect_weights, settled, submit


def test_paste_read_the_heatmap_and_switch_checkpoint(visit):
    page = visit()
    for part in ("textarea", ".verdict", WORDS):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    page.evaluate("text => navigator.clipboard.writeText(text)", REVIEW)
    page.locator("textarea").press("ControlOrMeta+a")
    page.locator("textarea").press("ControlOrMeta+v")
    expect_weights(page, han.load().explain(REVIEW))
    choose(page, "imdb")
    expect_weights(page, han.load("imdb").explain(REVIEW))
    assert "text=" not in page.url

    for name, heading in (("How it works", "The equations"), ("Words", "Yang et al. found")):
        page.get_by_role("link", name=name).click()
        expect(page.get_by_text(heading)).to_be_visible()
    page.get_by_role("link", name="Explain a review").click()
    expect(page.locator("textarea")).to_have_value(REVIEW)
    expect_weights(page, han.load("imdb").explain(REVIEW))

    page.get_by_text("Negation", exact=True).click()
    expect(page.locator(WORDS).nth(1)).to_have_text("didn't")


def test_the_example_that_should_fool_yelp_does():
    if han.load().name != "yelp":
        pytest.skip("the Yelp checkpoint has been deleted")
    (text,) = (e["text"] for e in json.loads(asset("examples.json")) if e["name"] == "Fools it")
    assert han.load().explain(text).label in ("1", "2")


def test_bad_input_gets_a_message_and_keeps_the_text(visit):
    page = visit(checkpoint="stars")
    for text, message in (("  ", "empty"), ("a" * 200_001, "200,000")):
        submit(page, text)
        expect(page.get_by_role("alert")).to_contain_text(message)
        assert page.locator("textarea").input_value() == text
    submit(page, "Das Essen war kalt.")
    expect(page.get_by_text("its verdict means little")).to_be_visible()
    choose(page, "broken")
    expect(page.get_by_role("alert")).to_contain_text("truncated")
    choose(page, "moods")
    expect(page.locator(".han-unknown")).to_have_count(4)


def test_text_stays_text(visit):
    text = "\n".join(row["text"] for row in ROWS if "stays_text" in row)
    odd = "**a** $1 $2 :smile: :red[x] -> www.a.io"
    page = visit(text=text, checkpoint=["stars", odd])
    expect(page.get_by_role("alert")).to_contain_text("unknown checkpoint")
    assert odd in page.get_by_role("alert").inner_text().replace("\u2060", "")
    expect(page.get_by_role("alert").locator("a")).to_have_count(0)
    expect(page.locator(WORDS).last).to_be_attached()
    assert "".join(page.locator(WORDS).all_text_contents()) == printed(text)
    expect(page.locator(".han img")).to_have_count(0)


def test_a_long_text_is_drawn_in_pages_and_refused_a_link_and_effects(visit):
    page = visit(checkpoint="stars", shading="effect")
    submit(page, "The soup was good. " * 1200)
    expect(page.get_by_text("all 6,000 words")).to_be_visible()
    expect(page.locator(WORDS)).to_have_count(1500)
    expect(page.get_by_text("up to 5,000 words")).to_be_visible()
    page.get_by_role("button", name="Share link").click()
    expect(page.get_by_text("too long for a link")).to_be_visible()


def test_striking_out_by_mouse_and_keyboard(visit, model):
    page = visit(text="👍 " + REVIEW, checkpoint="stars")
    word, struck = page.locator(WORDS).nth(5), page.locator(".han-box.han-struck")
    expect(page.get_by_role("button", name="Share link")).to_be_attached()
    word.hover()
    expect(page.locator(".han-tip")).to_contain_text("Word weight")
    place = word.bounding_box()
    word.click()
    expect(struck).to_have_text(["good"])
    after = model.explain("👍 " + REVIEW, without=[(19, 23)])
    expect(page.locator(".verdict p")).to_contain_text(
        re.compile(f"→ {after.label} stars? {after.probabilities[after.label]:.0%}")
    )
    assert word.bounding_box() == place

    for key in ("Enter", "ArrowDown", " "):  # no waiting: quick presses must all count
        page.keyboard.press(key)
    expect(struck).to_have_text(["Lovely", "staff", ",", "though", "!"])
    page.get_by_role("button", name="Restore all").click()
    expect(struck).to_have_count(0)
    word.click()
    expect(struck).to_have_count(1)
    submit(page, "👍 " + REVIEW + " soon")
    expect(page.locator(WORDS).last).to_have_text("soon")
    expect(struck).to_have_count(0)


def test_compare_download_and_link(visit, model, other):
    page = visit(text=REVIEW, checkpoint="stars")
    page.get_by_role("combobox", name=re.compile("Compare with")).click()
    page.get_by_role("option", name="moods").click()
    page.keyboard.press("Escape")
    expect(page.locator(".han-note")).to_contain_text("rank correlation")
    page.locator(WORDS).nth(1).hover()
    expect(page.locator(".han-pointed")).to_have_text(["soup", "soup"])
    left, right = (page.locator(".han-row").nth(at).bounding_box() for at in (2, 5))
    assert (left["y"], left["x"] < right["x"]) == (right["y"], True)
    assert "text=" not in page.url

    choose(page, "Difference between the two")
    expect(page.locator(".han-column")).to_have_count(1)
    choose(page, "Effect on the verdict")
    expect(page.locator(".han-note").first).to_contain_text("attention and effect")
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").click()
    view = han.compare(m.explain(REVIEW).with_effects(m.effects(REVIEW)) for m in (model, other))
    assert download.value.path().read_text("utf-8") == view.to_svg(shading="effect")

    page.get_by_role("button", name="Share link").click()
    address = page.locator("code", has_text="text=").inner_text()
    friend = visit()
    expect(friend.locator("textarea")).to_have_value(re.compile("dumplings"))  # not ours
    friend.goto(address)
    expect(friend.locator("textarea")).to_have_value(REVIEW)
    expect(friend.locator(".han-note")).to_have_text(page.locator(".han-note").all_inner_texts())


def test_a_dark_phone_stacks_the_columns_and_shows_numbers_on_tap(visit):
    phone = {"viewport": {"width": 400, "height": 800}, "has_touch": True, "color_scheme": "dark"}
    page = visit(context=phone, text=REVIEW, checkpoint=["stars", "moods"])
    expect(page.locator(".han:has(.han-body)")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_role("button", name="Share link")).to_be_attached()
    first, second = (column.bounding_box() for column in page.locator(".han-column").all())
    assert second["y"] >= first["y"] + first["height"]
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 400
    page.locator(WORDS).nth(1).tap()
    expect(page.locator(".han-tip")).to_contain_text("Word weight")
    expect(page.locator(".han-struck")).to_have_count(0)
