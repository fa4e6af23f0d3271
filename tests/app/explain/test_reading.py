"""The picture is true, and in view."""

import re

import pytest
from playwright.sync_api import expect

import han
from han.app import cards
from tests.app.cases import GREEK, GREEK_CARD, TOPICS
from tests.app.steps import (
    STRUCK,
    WORDS,
    answered,
    choose,
    expect_weights,
    paste,
    press,
    settled,
)
from tests.cases import REVIEW, ROWS, printed

# The parts whose text leaves their own box, their column or the window.
CUT = """parts => parts.filter(part => part.textContent).filter(part => {
    const range = document.createRange();
    range.selectNodeContents(part);
    const [text, box] = [range, part].map(each => each.getBoundingClientRect());
    return text.left < box.left - 1 || text.right > Math.min(box.right, innerWidth) + 1;
}).map(part => part.textContent)"""


def test_the_example_that_should_fool_yelp_does():
    if han.load().name != "yelp":
        pytest.skip("the Yelp checkpoint has been deleted")
    assert han.load().explain(dict(cards.catalog({})["examples"])["Fools it"]).label in ("1", "2")


def test_bad_input_gets_a_message_and_keeps_the_text(visit):
    page = visit(text=REVIEW, checkpoint="stars", label="7", true_label="banana", width=5)
    expect(answered(page).get_by_role("alert")).to_contain_text(['"7"', '"banana"', "not 5"])
    paste(page, "a" * 200_001)
    expect(page.get_by_role("alert").first).to_contain_text("200,000")
    assert len(page.locator("textarea").input_value()) == 200_001
    paste(page, REVIEW)
    choose(page, "broken")
    expect(page.get_by_role("alert").first).to_contain_text("truncated")
    choose(page, "moods")
    expect(page.locator(".verdict small")).to_have_text("moods")
    expect(page.locator("textarea")).to_have_value(REVIEW)


def test_an_unreadable_text_has_no_verdict_and_is_offered_a_checkpoint_that_reads_it(visit, listed):
    page = answered(visit(checkpoint="stars"))
    choose(page, "greek")  # it can't read our example, so it shows its own
    expect(page.locator(".examples button")).to_have_text(list(GREEK_CARD["examples"]))
    expect(page.locator("textarea")).to_have_value(GREEK_CARD["examples"]["Cold soup"])
    paste(page, GREEK)
    choose(page, "stars")
    expect(page.locator(".verdict")).to_contain_text("Cannot read this text")
    expect(page.locator(WORDS)).to_have_text(GREEK.split())
    assert "%" not in page.locator(".answer").inner_text()
    press(page, "Read it with greek")
    expect_weights(page, han.load(listed["greek"]).explain(GREEK))
    expect(page.get_by_role("radio", name="greek")).to_be_checked()
    expect(page.locator(".verdict")).to_contain_text("% sure")

    paste(page, "xqzjv wkqxz pfjqv zzxqj vvqkx")
    expect(page.locator(".verdict")).to_contain_text("Cannot read this text")
    expect(page.get_by_role("button", name="Read it with")).to_have_count(0)


def test_text_stays_text_in_every_script(visit):
    text = "\n".join(row["text"] for row in ROWS if "stays_text" in row)
    odd = "**a** <img src=x> :smile: www.a.io"
    page = answered(visit(text=text, checkpoint=["stars", odd]))
    expect(page.get_by_role("alert")).to_contain_text(re.compile("unknown checkpoint"))
    assert odd in page.get_by_role("alert").inner_text()
    assert printed("".join(page.locator(".han-grid p").all_text_contents())) == printed(text)
    expect(page.locator(".explain :is(img, a)")).to_have_count(0)

    chinese = "服务很好，菜也很新鲜" * 12 + "。"
    paste(page, f"{chinese}\nהאוכל היה טעים, השירות איטי")
    rows = page.locator(".han-row p")
    expect(rows).to_have_text([chinese, "האוכל היה טעים, השירות איטי"])
    assert rows.evaluate_all(CUT) == []
    lefts = rows.last.locator(WORDS).evaluate_all("words => words.map(word => word.offsetLeft)")
    assert lefts == sorted(lefts, reverse=True)


def test_striking_out_by_mouse_and_keyboard(visit, model):
    page = answered(visit(text="👍 " + REVIEW, checkpoint="stars"))
    word, struck = page.locator(WORDS).nth(5), page.locator(STRUCK)
    word.hover()
    expect(page.locator(".han-tip")).to_contain_text(re.compile("Word weight.*Click to", re.S))
    place = word.bounding_box()
    word.click()
    expect(struck).to_have_text(["good"])
    after = model.explain("👍 " + REVIEW, without=[(19, 23)])
    expect(page.locator(".verdict .change")).to_contain_text(
        re.compile(f"→ {after.label} stars? {after.probabilities[after.label]:.0%}")
    )
    assert word.bounding_box() == place

    for key in ("Enter", "ArrowDown", " "):  # no waiting: quick presses must all count
        page.keyboard.press(key)
    expect(struck).to_have_text(["Lovely", "staff", ",", "though", "!"])
    for row in (0, 2):
        page.locator(".han-block").nth(row).click()
    expect(page.locator(".verdict")).to_contain_text("No verdict")
    assert "sure" not in page.locator(".answer").inner_text()
    assert "0.00" not in page.locator(".han-legend").text_content()
    press(page, "Restore all")
    expect(struck).to_have_count(0)
    word.click()
    expect(struck).to_have_count(1)
    paste(page, "👍 " + REVIEW + " soon")
    expect(page.locator(WORDS).last).to_have_text("soon")
    expect(struck).to_have_count(0)


def test_a_comparison_lines_up_and_its_difference_names_both(visit):
    page = answered(visit(text=REVIEW, checkpoint=["stars", "moods"]))
    page.get_by_text("Details", exact=True).click()
    expect(page.locator(".han-details[open]")).to_contain_text("rank correlation")
    page.locator(WORDS).nth(1).hover()
    expect(page.locator(".han-pointed")).to_have_text(["soup", "soup"])
    left, right = (page.locator(".han-row").nth(at).bounding_box() for at in (2, 5))
    assert (left["y"], left["x"] < right["x"]) == (right["y"], True)
    choose(page, "Difference between the two")
    expect(page.locator(".han-column")).to_have_count(1)
    page.locator(WORDS).nth(1).hover()
    expect(page.locator(".han-tip")).to_contain_text(re.compile("from stars.*from moods", re.S))

    paste(page, GREEK)  # a checkpoint that cannot read the text is compared with nothing
    choose(page, "greek")
    expect(page.locator(".verdict").last).to_contain_text("Cannot read this text")
    expect(page.locator(".han-column")).to_have_count(2)
    settled(page)
    assert "correlation" not in page.locator(".explain").text_content()


@pytest.mark.parametrize("others", [[], ["stars", "moods", "twin"]], ids=["alone", "four"])
def test_verdicts_and_ten_long_labels_are_never_cut_and_stay_in_sight(visit, others):
    page = answered(visit(text="The soup was not good.\n" * 30, checkpoint=["subjects", *others]))
    for name in TOPICS.values():
        expect(page.locator(".odds")).to_contain_text(name)
    for row, width in enumerate((1366, 800, 380), 25):
        page.set_viewport_size({"width": width, "height": 700})
        page.locator(".han-column").first.locator(".han-block").nth(row).click()
        settled(page)
        assert page.locator(".verdict > *, .han-bars > *").evaluate_all(CUT) == []
        for verdict in page.locator(".verdict").all():
            expect(verdict).to_contain_text("→")
            expect(verdict).to_be_in_viewport(ratio=0.99)
        expect(page.locator("textarea")).not_to_be_in_viewport()
        assert page.locator(".pinned").bounding_box()["height"] < 700 / (4 if width < 700 else 3)


def test_a_dark_phone_aligns_the_sentences_and_is_told_to_tap(visit):
    phone = {"viewport": {"width": 400, "height": 800}, "has_touch": True, "color_scheme": "dark"}
    page = answered(visit(context=phone, text=REVIEW, checkpoint=["stars", "moods"]))
    expect(page.locator(".han:has(.han-body)")).to_have_attribute("data-theme", "dark")
    tops = [row.bounding_box()["y"] for row in page.locator(".han-row").all()]
    assert sorted(tops) == [tops[at] for at in (0, 3, 1, 4, 2, 5)]
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 400
    page.locator(WORDS).nth(1).tap()
    expect(page.locator(".han-tip")).to_contain_text(re.compile("Word weight.*Tap again", re.S))
    assert "click" not in page.locator(".explain").inner_text().lower()
    settled(page)
    expect(page.locator(STRUCK)).to_have_count(0)
    page.locator(WORDS).nth(1).tap()
    expect(page.locator(STRUCK)).to_have_text(["soup", "soup"])
