from playwright.sync_api import expect
from pytest import approx

WORDS = "[data-word-weight]"


def settled(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator(".desk[aria-busy=true]")).to_have_count(0)


def submit(page, text):
    page.locator("textarea").fill(text)
    page.get_by_role("button", name="Explain", exact=True).click()


def choose(page, option):
    page.get_by_test_id("stSidebar").get_by_text(option, exact=True).click()


def expect_weights(page, result):
    weights = [word.weight for word, _ in result.words()]
    expect(page.locator(".verdict small")).to_have_text(result.checkpoint)
    expect(page.locator(WORDS)).to_have_text([word.text for word, _ in result.words()])
    settled(page)
    shown = page.locator(WORDS).evaluate_all("words => words.map(w => +w.dataset.wordWeight)")
    assert shown == approx(weights, abs=1e-4)
