"""Methods side by side, the deletion curves, and flipping a verdict."""

from playwright.sync_api import expect
from pytest import approx

import han
from han.explain.methods import METHODS
from tests.app.steps import (
    STRUCK,
    WORDS,
    answered,
    box,
    choose,
    download,
    hold,
    paste,
    press,
    python_figure,
    settled,
    tick,
)


def expect_no_jump(page):
    """The text stays where it is while effects are on their way."""
    box(page).click()
    place = answered(page).locator(WORDS).first.bounding_box()
    with hold(page):
        page.keyboard.type(" so")
        expect(page.locator(".han-column.han-waiting").first).to_be_attached()
        assert page.locator(WORDS).first.bounding_box() == place


def test_attention_comes_at_once_and_the_slower_methods_fill_in(visit, model):
    text = "The soup was lovely. We will not be back"
    page = answered(visit(text=text, checkpoint="stars"))
    with hold(page):
        press(page, "Why this verdict?")
        titles = [each.title for each in METHODS.values()]
        expect(page.locator(".han-method b")).to_have_text(titles)
        expect(page.locator(".han-column.han-waiting")).to_have_count(3)
        box(page).click()
        page.keyboard.press("End")
        page.keyboard.type(", though")  # typing does not wait for them
        expect(page.locator(".han-column").first.locator(WORDS).last).to_have_text("though")

    settled(page)
    columns, options = python_figure([model], f"{text}, though", [], list(METHODS))
    for column, result in zip(page.locator(".han-column").all()[1:], columns[1:], strict=True):
        shown = column.locator(WORDS).evaluate_all("all => all.map(word => +word.dataset.effect)")
        assert shown == approx(result.flat_effects[1], abs=1e-4)
    expect(page.locator(".han-body")).to_contain_text("error")
    expect(page.locator(".han-chart")).to_contain_text("Random order")
    seconds = page.locator(".han-band:nth-child(3)").all()
    assert (len(seconds), len({each.bounding_box()["y"] for each in seconds})) == (4, 1)

    page.set_viewport_size({"width": 1366, "height": 330})
    page.locator(".han-band").last.scroll_into_view_if_needed()
    for each in page.locator(".verdict, .han-method b, .han-legend").all():
        expect(each).to_be_in_viewport(ratio=0.99)

    page.set_viewport_size({"width": 1366, "height": 768})
    assert download(page, "HTML").decode() == han.compare(columns).to_html(**options)
    expect(page.locator(".verdict .detail")).to_have_text("Effect on the rating")
    page.locator("select[name=label]").select_option("2")
    expect(page.locator(".verdict .detail")).to_have_text("Effect on 2 stars")
    expect_no_jump(page)
    tick(page, "moods")  # columns are now checkpoints
    expect(page.locator(".verdict")).to_have_count(2)
    expect(page.get_by_role("radio", name="Attention", exact=True)).to_be_checked()
    choose(page, "Gradients")
    expect_no_jump(page)


def test_one_click_takes_a_review_to_the_other_side_or_says_that_it_found_no_way(visit):
    model, text = han.load("amazon"), "The case is excellent and I love it. The cable broke."
    page = answered(visit(text=text, checkpoint="amazon"))
    press(page, "Flip it")
    flip, outcome = model.flip(text, target="rating"), page.locator("[data-part=flipped]")
    expect(outcome).to_contain_text("took amazon to the other side")
    expect(page.locator(STRUCK)).to_have_text([text[a:b] for a, b in flip.spans])
    expect(page.locator(".verdict .change")).to_contain_text(f"→ {flip.label}")
    press(page, "Restore all")
    expect(outcome).to_be_hidden()
    paste(page, "Excellent")
    press(page, "Flip it")
    expect(outcome).to_contain_text("found no words")
