"""The heatmap follows the keys, and leaves the box alone."""

from playwright.sync_api import expect

from tests.app.steps import (
    STRUCK,
    WORDS,
    answered,
    box,
    copy,
    expect_weights,
    in_both_browsers,
    paste,
    press,
    strike,
    type_into,
)
from tests.cases import REVIEW


@in_both_browsers
def test_three_pastes_and_a_typed_review_each_show_at_once(visit, model):
    page = answered(visit(checkpoint="stars"))
    for review in ("cold soup", REVIEW, "bad fries"):
        paste(page, review)
        expect_weights(page, model.explain(review))
    type_into(box(page), "good staff")
    expect_weights(page, model.explain("good staff"))

    page.locator("h1").click()  # with no field in focus
    copy(page, "lovely soup")
    page.keyboard.press("ControlOrMeta+v")
    expect_weights(page, model.explain("lovely soup"))
    page.get_by_role("button", name="Undo").click()
    expect(box(page)).to_have_value("good staff")


def test_answers_leave_the_caret_undo_and_an_input_methods_word_alone(visit):
    page = answered(visit(text="good soup", checkpoint="stars"))
    first = page.locator(WORDS).first.element_handle()
    box(page).click()
    for key in ("Home", "Control+ArrowRight"):
        page.keyboard.press(key)
    page.keyboard.type(" cold", delay=40)
    expect(page.locator(WORDS)).to_have_text(["good", "cold", "soup"])
    assert first.evaluate("word => word.isConnected")  # nothing was drawn anew, so nothing flashed
    for _ in " cold":  # Chromium may take it back in several steps
        page.keyboard.press("Control+z")
    expect(page.locator(WORDS)).to_have_text(["good", "soup"])

    page.keyboard.press("End")
    keyboard = page.context.new_cdp_session(page)
    for unfinished in (" h", " ha", " hao"):
        keyboard.send(
            "Input.imeSetComposition", {"text": unfinished, "selectionStart": 2, "selectionEnd": 2}
        )
        expect(page.locator(WORDS).last).to_have_text(unfinished.strip())
    keyboard.send("Input.insertText", {"text": " 好"})
    expect(page.locator(WORDS)).to_have_text(["good", "soup", "好"])

    press(page, "Clear")
    expect(page.locator(".verdict")).to_be_hidden()
    expect(page.get_by_role("alert")).to_have_count(0)


@in_both_browsers
def test_quick_clicks_of_a_hand_that_slips_all_strike_and_a_drag_selects(visit):
    page = answered(visit(text=REVIEW, checkpoint="stars"))
    words = ["soup", "not", "Lovely", "though", "will", "back"]
    places = [page.locator(WORDS).get_by_text(word, exact=True).bounding_box() for word in words]

    def drag(place, start, way):
        x, y = place["x"] + start, place["y"] + 8
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + way, y + 2, steps=2)
        page.mouse.up()

    drag(places[0], 1, places[1]["x"] - places[0]["x"])
    assert "oup was" in page.evaluate("String(getSelection())")
    for place, slip in zip(places, [6, 0, 2, 5, -7, 8], strict=True):  # -7 ends off the word
        drag(place, 4, slip)
    expect(page.locator(STRUCK)).to_have_text(words)
    assert page.evaluate("String(getSelection())") == ""


def test_a_slow_answer_is_never_drawn_over_a_newer_one(visit, model):
    page, held = answered(visit(text="good soup", checkpoint="stars")), []
    page.route("**/picture", lambda route: held.append(route), times=1)
    box(page).click()
    page.keyboard.type(" was cold")
    strike(page, "good")  # on the heatmap of the older text
    expect(page.locator(".page.old")).to_be_attached()
    held[0].continue_()
    expect(page.locator(STRUCK)).to_have_text(["good"])
    expect(page.locator(WORDS)).to_have_text(["good", "soup", "was", "cold"])
