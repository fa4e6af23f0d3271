"""The waterfall beside the heatmap."""

from playwright.sync_api import expect

import han
from tests.app.steps import STRUCK, WORDS, answered, box, hold, paste, settled

TEXT = "Great tacos and friendly staff. The wait was far too long, but I would come back."
BARS = ".han-step[data-phrase]"


def expect_breakdown(page, model, text, **options):
    phrases = model.breakdown(text, **options).phrases
    bars = page.locator(f"{BARS}:not(.han-struck)")
    expect(bars.locator(".han-phrase")).to_have_text([each.text for each in phrases])
    settled(page)
    shown = [
        float(each.replace("\N{MINUS SIGN}", "-"))
        for each in bars.locator(".han-number").all_inner_texts()
    ]
    assert max(abs(a - each.value) for a, each in zip(shown, phrases, strict=True)) < 0.1
    return phrases


def test_it_stands_beside_the_heatmap_lights_its_words_and_strikes_them(visit):
    model, page = han.load("amazon"), answered(visit(text=TEXT, checkpoint="amazon"))
    phrases, bars = expect_breakdown(page, model, TEXT), page.locator(BARS)
    expect(page.locator(".han-step").last).to_be_in_viewport(ratio=1)
    grid = page.locator(".han-grid").bounding_box()
    assert bars.first.bounding_box()["x"] > grid["x"] + grid["width"]

    def lit():
        return "".join(page.locator(".han-box.han-lit").all_inner_texts())

    bars.last.hover()
    assert lit() == phrases[-1].text.replace(" ", "")
    page.locator(WORDS).first.hover()
    expect(page.locator(f"{BARS}.han-lit .han-phrase")).to_have_text(phrases[0].text)

    bars.first.click()
    expect(page.locator(STRUCK).first).to_have_text("Great")
    expect_breakdown(page, model, TEXT, without=[(phrases[0].start, phrases[0].end)])
    for key in ("Enter", "ArrowDown", " "):
        page.keyboard.press(key)
    expect_breakdown(page, model, TEXT, without=[(phrases[1].start, phrases[1].end)])


def test_it_follows_the_keys_without_holding_up_or_moving_the_heatmap(visit):
    page = answered(visit(text=TEXT, checkpoint="amazon"))
    parts = [page.locator(each).first for each in (WORDS, ".han-step", ".downloads")]
    places = [each.bounding_box() for each in parts]
    with hold(page):
        box(page).click()
        page.keyboard.type(" Yes")
        expect(page.locator(WORDS).last).to_have_text("Yes")
        expect(page.locator(".slow .han-why.late")).to_contain_text("Great tacos")
        assert [each.bounding_box() for each in parts[:2]] == places[:2]
    expect_breakdown(page, han.load("amazon"), f"{TEXT} Yes")
    expect(page.locator(".slow .han-why.late")).to_have_count(0)

    paste(page, "The soup was good. " * 1500)
    expect(page.locator(".why")).to_contain_text("words")
    expect(page.locator(WORDS).first).to_have_text("The")
    expect(page.locator(".han-step")).to_have_count(0)
