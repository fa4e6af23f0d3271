"""Nothing that a visitor wrote is lost."""

from playwright.sync_api import expect

import han
from tests.app.steps import (
    STRUCK,
    WORDS,
    answered,
    choose,
    copy,
    expect_weights,
    go_to,
    in_both_browsers,
    paste,
    strike,
    type_into,
)
from tests.cases import REVIEW


@in_both_browsers
def test_a_paste_replaces_the_example_and_outlives_a_reload_and_another_example(visit):
    page = visit()
    box = page.locator("textarea")
    for part in (box, page.locator(".verdict"), page.locator(WORDS).first):
        expect(part).to_be_in_viewport(ratio=1)
    box.click(position={"x": 200, "y": 24})
    copy(page, REVIEW)
    page.keyboard.press("ControlOrMeta+v")
    expect(box).to_have_value(REVIEW)
    expect_weights(page, han.load().explain(REVIEW))

    choose(page, "stars")
    expect(page.locator(".verdict small")).to_have_text("stars")
    strike(page, "not")
    page.reload()  # before the server has answered
    expect(page.locator(STRUCK)).to_have_text(["not"])
    expect(page.locator(".verdict small")).to_have_text("stars")
    expect(box).to_have_value(REVIEW)
    assert "soup" not in page.url

    examples = page.get_by_role("group", name="Examples")
    expect(examples).to_contain_text("Examples")
    for name in ("Rave", "Negation"):
        examples.get_by_role("button", name=name).click()
    expect(page.locator(WORDS).nth(1)).to_have_text("didn't")
    page.get_by_role("button", name="Undo").click()
    expect(box).to_have_value(REVIEW)
    expect(page.locator(STRUCK)).to_have_text(["not"])


def test_typing_is_kept_when_the_visitor_leaves_at_once(visit, model):
    page = answered(visit(checkpoint="stars"))
    box = page.locator("textarea")
    box.click()
    page.keyboard.type("The soup")
    go_to(page, "Checkpoints")
    expect(page.locator(".card-name").first).to_be_visible()
    go_to(page, "Explain a review")
    expect_weights(page, model.explain("The soup"))

    box.press("End")
    page.keyboard.type(" was good")
    page.evaluate("history.back()")
    expect(page.locator(".card-name").first).to_be_visible()
    page.evaluate("history.forward()")
    expect(box).to_have_value("The soup was good")
    expect_weights(page, model.explain("The soup was good"))

    box.press("End")
    page.keyboard.type(", though")
    page.reload()
    expect_weights(page, model.explain("The soup was good, though"))


def test_typing_is_kept_while_the_connection_is_down(visit, app, model):
    page = visit("_stcore/health")
    page.add_init_script(
        """WebSocket = class extends WebSocket {
            constructor(...given) { super(...given); window.socket = this; }
        }"""
    )
    page.goto(f"{app}/?checkpoint=stars")
    answered(page).context.set_offline(True)
    try:
        page.evaluate("socket.close()")
        paste(page, REVIEW)
        expect(page.locator(".page.old")).to_be_attached()
    finally:
        page.context.set_offline(False)
    expect_weights(page, model.explain(REVIEW))


def test_a_link_sets_the_visitors_own_text_aside_and_then_gives_way(visit, app):
    page = answered(visit(checkpoint="stars"))
    box = page.locator("textarea")
    type_into(box, "My soup")
    page.goto(f"{app}/?text=Lovely+soup&checkpoint=moods")
    expect(page.locator(WORDS)).to_have_text(["Lovely", "soup"])
    page.get_by_role("button", name="Rave").click()
    assert "text=" not in page.url  # or a reload would bring the link's text back
    page.get_by_role("button", name="Undo").click()
    expect(box).to_have_value("My soup")


def test_every_page_uses_the_checkpoint_that_was_chosen_last(visit):
    page = visit("words", checkpoint="stars")
    expect(page.get_by_text("stars carries no counts")).to_be_visible()
    go_to(page, "Explain a review")
    answered(page)
    choose(page, "moods")
    go_to(page, "Words")
    expect(page.get_by_text("moods carries no counts")).to_be_visible()
    choose(page, "twin")
    page.go_back()
    expect(page.locator(".verdict small")).to_have_text("twin")
