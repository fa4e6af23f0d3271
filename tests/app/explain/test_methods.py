"""Methods side by side, the deletion curves, and flipping a verdict."""

from itertools import permutations

import pytest
from playwright.sync_api import expect
from pytest import approx

import han
from han.explain.methods import METHODS
from tests.app.steps import (
    STRUCK,
    WORDS,
    answered,
    box,
    download,
    press,
    python_figure,
    settled,
    shared_link,
    tick,
)
from tests.cases import REVIEW


def test_attention_comes_at_once_and_the_slower_methods_fill_in(visit, model):
    text, held = "The soup was lovely. We will not be back", []
    page = answered(visit(text=text, checkpoint="stars"))

    def hold_slow_work(route):
        held.append(route) if route.request.post_data_json["stage"] else route.continue_()

    page.route("**/picture", hold_slow_work)
    press(page, "Why this verdict?")
    expect(page.locator(".han-method b")).to_have_text([each.title for each in METHODS.values()])
    expect(page.locator(".han-column.han-waiting")).to_have_count(3)
    box(page).click()
    page.keyboard.press("End")
    page.keyboard.type(", though")  # typing does not wait for them
    expect(page.locator(".han-column").first.locator(WORDS).last).to_have_text("though")
    page.unroute("**/picture")

    settled(page)
    columns, options = python_figure([model], f"{text}, though", [], list(METHODS))
    for column, result in zip(page.locator(".han-column").all()[1:], columns[1:], strict=True):
        shown = column.locator(WORDS).evaluate_all("all => all.map(word => +word.dataset.effect)")
        assert shown == approx(result.flat_effects[1], abs=1e-4)
    expect(page.locator(".han-body")).to_contain_text("error")
    expect(page.locator(".han-chart")).to_contain_text("Random order")
    seconds = page.locator(".han-band:nth-child(3)").all()
    assert (len(seconds), len({each.bounding_box()["y"] for each in seconds})) == (4, 1)

    page.goto(shared_link(page))
    assert download(answered(page), "HTML").decode() == han.compare(columns).to_html(**options)
    assert download(page, "PDF").startswith(b"%PDF")
    tick(page, "moods")  # columns are now checkpoints
    expect(page.locator(".verdict")).to_have_count(2)
    expect(page.get_by_role("radio", name="Attention", exact=True)).to_be_checked()


@pytest.mark.parametrize("found", [True, False])
def test_one_click_strikes_the_words_that_flip_the_verdict_or_says_that_it_found_none(
    visit, model, found
):
    texts = (" ".join(words) for words in permutations(REVIEW.split()[:6], 3))
    text = next(t for t in texts if model.explain(t).readable and bool(model.flip(t)) == found)
    flip, page = model.flip(text), answered(visit(text=text, checkpoint="stars"))
    press(page, "Flip it")
    outcome = page.locator("[data-part=flipped]")
    expect(outcome).to_contain_text("changed the verdict" if found else "found no words")
    expect(page.locator(STRUCK)).to_have_text([text[a:b] for a, b in flip.spans] if flip else [])
    if flip:
        expect(page.locator(".verdict .change")).to_contain_text(f"→ {flip.label}")
        press(page, "Restore all")
        expect(outcome).to_be_hidden()


@pytest.mark.parametrize(
    ("names", "methods"), [(["stars"], list(METHODS)), (["stars", "moods"], ["gradients"])]
)
def test_the_text_stays_where_it_is_while_effects_are_on_their_way(visit, names, methods):
    page = answered(visit(text="good soup was cold", checkpoint=names, method=methods))
    word = page.locator(WORDS).first
    place = word.bounding_box()
    page.route(
        "**/picture", lambda route: route.request.post_data_json["stage"] or route.continue_()
    )
    box(page).click()
    page.keyboard.type(f" {len(methods)}")
    expect(page.locator(".han-column.han-waiting").first).to_be_attached()
    assert word.bounding_box() == place
    page.unroute("**/picture")
