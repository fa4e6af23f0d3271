"""A model that is not han's, alone and beside one that is."""

from base64 import b64encode

from playwright.sync_api import expect

import han
from han.app.explain.answer import answer
from han.app.explain.picture import compose
from han.app.explain.stages import Stages
from han.app.view import View
from tests.app.functions import tally
from tests.app.steps import (
    STRUCK,
    WORDS,
    answered,
    box,
    choose,
    download,
    go_to,
    paste,
    press,
    settled,
    tick,
    type_into,
)

TEXT = "The soup was not warm. Lovely staff, and the bread was good too."


def test_a_slow_model_holds_up_no_other_and_stops_when_the_text_changes(visit, own):
    page = answered(visit(server=own.url, text=TEXT, checkpoint=["stars", "tally"]))
    hold, asked = (own.mine.with_name(name) for name in ("hold", "asked"))
    ours, theirs = (page.locator(".han-column").nth(at).locator(WORDS) for at in (0, 1))
    top = ours.first.bounding_box()
    hold.touch(), asked.touch()
    try:
        box(page).click()
        page.keyboard.type(" Cold")
        expect(page.locator(".progress")).to_contain_text("tally")
        page.keyboard.type(" tea")
        for words in (ours, theirs):
            expect(words.last).to_have_text("tea")
        expect(page.locator(".verdict.late")).to_contain_text("positive, 55% sure")
        assert ours.first.bounding_box() == top
    finally:
        hold.unlink()
    expect(page.locator(".verdict").last).to_contain_text("negative, 60% sure")
    settled(page)
    expect(page.locator(".progress label")).to_have_count(0)
    of_the_old_text = [line for line in asked.read_text().splitlines() if line.endswith("Cold")]
    assert of_the_old_text == [f"{TEXT} Cold"]  # its breakdown was never begun

    paste(page, "good boom")
    expect(page.get_by_role("alert")).to_contain_text(["tally raised ValueError"])
    expect(page.locator(".verdict small")).to_have_text(["stars"])
    settled(page)


def test_a_text_past_a_models_window_says_so_beside_its_verdict(model):
    result = model.explain(TEXT).replace(cut_at=TEXT.index("Lovely"))
    view = View(TEXT, saved=("cut.json", b64encode(result.to_json().encode()).decode()))
    drawn = answer(view, compose(view, {}, stages := Stages(print), {}), stages)["drawn"]
    assert "Read only the first 6 words" in drawn["verdicts"][0]


def test_a_comparison_is_struck_flipped_explained_and_saved(visit, own):
    page = answered(visit(server=own.url, text=TEXT, checkpoint="imdb"))
    tick(page, "tally")
    models = han.load("imdb"), tally.copy("tally", None)
    both = han.compare([m.explain(TEXT).with_breakdown(m.breakdown(TEXT)) for m in models])
    expect(page.locator(".han-widest").first).to_be_visible()
    expect(page.get_by_role("button", name="Restore all")).to_have_count(0)
    press(page, "Figure options")
    type_into(page.get_by_label("Title"), "Two readers")
    page.get_by_label("With its notes").uncheck()
    assert download(page, "SVG").decode() == both.to_svg(title="Two readers", notes=False)
    assert download(page, "PDF").startswith(b"%PDF")
    press(page, "Copy caption")
    assert page.evaluate("navigator.clipboard.readText()") == both.caption(title="Two readers")

    page.get_by_label("Model to flip").select_option("tally")
    press(page, "Flip it")
    expect(page.locator(".verdict").last).to_contain_text("→ negative")
    press(page, "Restore all")
    press(page, "Why this verdict?")
    expect(page.locator(".han-column").last.locator(WORDS).nth(3)).to_have_attribute(
        "data-effect", "-0.3"
    )
    expect(page.get_by_label("Gradients")).to_be_disabled()
    page.locator(".han-step[data-phrase]").first.click()
    expect(page.locator(".han-column").last.locator(STRUCK).first).to_have_text("The")

    press(page, "Back to attention")
    choose(page, "tally")
    expect(page.locator(".han-body")).to_contain_text("tally has no attention")
    for title, words in (
        ("Attention lab", "another kind of model"),
        ("Words", "Only han's own checkpoints"),
        ("Checkpoints", "Your own model"),
    ):
        go_to(page, title)
        expect(page.get_by_test_id("stMain")).to_contain_text(words)
