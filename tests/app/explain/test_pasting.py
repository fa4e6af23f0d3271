"""A review that is copied with its page."""

from playwright.sync_api import expect

import han
from tests.app.steps import (
    WORDS,
    answered,
    box,
    download,
    expect_weights,
    go_to,
    press,
    shared_link,
)

COLD, LOVELY = "The soup was cold and the waiter was rude.", "Lovely staff, and we will be back."
CARD = """<article><b>{name}</b><div>12 reviews</div><div>Rated {stars} out of 5</div>
<time>March 3, 2024</time><p>{text}</p><div><a>Helpful</a> <a>Share</a></div></article>"""


def paste_page(page, *cards):
    """Select all of a rendered page, copy it, and paste it into the box."""
    site = page.context.new_page()
    site.set_content("".join(cards))
    for key in "ac":
        site.keyboard.press(f"ControlOrMeta+{key}")
    site.close()
    box(page).click()
    for key in "av":
        page.keyboard.press(f"ControlOrMeta+{key}")


def test_the_rest_is_dimmed_until_it_is_asked_for_and_the_score_is_offered(visit):
    model, page = han.load("amazon"), answered(visit(checkpoint="amazon"))
    paste_page(page, CARD.format(name="Dana K.", stars=2, text=COLD))
    expect_weights(page, model.explain(COLD))
    text = box(page).input_value()
    expect(page.locator(".han-body")).to_contain_text("Helpful")
    expect(page.get_by_text("Not read: page text.")).to_be_visible()
    expect(page.locator(".printed")).to_contain_text("The reviewer gave 2 stars")
    press(page, "Use as true label")
    expect(page.locator(".verdict")).to_contain_text("True label: 2 stars")
    assert b"Helpful" not in download(page, "SVG")

    press(page, "Read it all")
    expect_weights(page, model.explain(text, verbatim=True))
    assert "verbatim=true" in shared_link(page)
    go_to(page, "Attention lab")
    expect(page.locator(".lab-sentence")).to_contain_text("Dana")
    press(page, "Skip that")
    expect(page.locator(".lab-sentence")).to_have_text(COLD)


def test_several_reviews_are_offered_one_by_one(visit, model):
    page = answered(visit(checkpoint="stars"))
    reviews = [("Dana K.", 2, COLD), ("Lee P.", 5, LOVELY)]
    paste_page(page, *(CARD.format(name=n, stars=s, text=t) for n, s, t in reviews))
    choice = page.get_by_role("group", name="Reviews")
    expect(choice).to_contain_text("2 reviews, read here as one")
    whole = box(page).input_value()
    for _, stars, text in reviews[::-1]:
        choice.get_by_role("button", name=text[:12]).click()
        expect_weights(page, model.explain(text))
        expect(page.locator(".printed")).to_contain_text(f"gave {stars} stars")
    press(page, "All as one")
    expect(box(page)).to_have_value(whole)
    expect(page.locator(WORDS).last).to_have_text(".")
