from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from pytest import approx

WORDS = "[data-word-weight]"
STRUCK = ".han-box.han-struck"

in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def settled(page):
    expect(page.locator(".page[aria-busy=true]")).to_have_count(0)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def answered(page):
    expect(page.locator(".verdict").first).to_be_visible()
    settled(page)
    return page


@contextmanager
def hold(page):
    """In this block only first answers come, and no later stage."""
    page.route(
        "**/picture", lambda route: "stage" in route.request.post_data_json or route.continue_()
    )
    yield
    page.unroute("**/picture")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def box(page):
    return page.get_by_role("textbox", name="Review")


def copy(page, text):
    """Put a text on the real clipboard. Firefox lets no script write to it, but in a Ctrl+C."""
    page.evaluate(
        """text => addEventListener("copy", event => {
            event.clipboardData.setData("text/plain", text);
            event.preventDefault();
        }, {once: true})""",
        text,
    )
    page.keyboard.press("ControlOrMeta+c")


def paste(page, text):
    """In place of what the box holds."""
    box(page).click()
    page.keyboard.press("ControlOrMeta+a")
    copy(page, text)
    page.keyboard.press("ControlOrMeta+v")


def type_into(field, text):
    """In place of what the field holds."""
    field.click()
    field.page.keyboard.press("ControlOrMeta+a")
    field.page.keyboard.type(text)


def choose(page, option):
    page.get_by_role("radio", name=option, exact=True).click()


def tick(page, option):
    """A checkpoint to compare with, or a method."""
    page.locator(".choices").get_by_role("checkbox", name=option, exact=True).click()


def go_to(page, title):
    page.get_by_role("link", name=title).click()


def strike(page, word):
    page.locator(WORDS).get_by_text(word, exact=True).first.click(delay=60)


def download(page, title):
    """The bytes of the file that a button gives."""
    browser = page.context.browser
    if browser.browser_type.name == "chromium":
        with page.expect_download() as started:
            press(page, title)
        return started.value.path().read_bytes()
    before = set(browser.downloads.iterdir())  # Firefox tells Playwright of no such download
    press(page, title)
    for _ in range(900):
        new = set(browser.downloads.iterdir()) - before
        if len(new) == 1 and (file := new.pop()).suffix != ".part" and file.stat().st_size:
            return file.read_bytes()
        page.wait_for_timeout(50)
    raise AssertionError(f"No {title} file came.")


def shared_link(page):
    press(page, "Share link")
    expect(page.locator(".shared code")).to_be_visible()
    return page.locator(".shared code").inner_text()


def expect_weights(page, result):
    weights = [word.weight for word, _ in result.words()]
    expect(page.locator(".verdict small")).to_have_text(result.checkpoint)
    expect(page.locator(WORDS)).to_have_text([word.text for word, _ in result.words()])
    settled(page)
    shown = page.locator(WORDS).evaluate_all("words => words.map(w => +w.dataset.wordWeight)")
    assert shown == approx(weights, abs=1e-4)


def python_figure(models, text, struck=(), methods=("attention",), label=None):
    """The columns and options that the page must show for these choices."""
    columns = []
    for model in models:
        result = model.explain(text, without=struck)
        if result.has_verdict:
            result = result.with_breakdown(model.breakdown(text, without=struck))
        on = {"label": label} if label in model.labels else {"target": "rating"}
        effects = {
            method: model.effects(text, method=method, without=struck, **on)
            for method in methods
            if method != "attention"
        }
        if effects and len(models) == 1 and result.has_verdict:
            rankings = [effects.get(method, method) for method in methods]
            result = result.with_curves(model.deletion_curves(text, rankings, without=struck, **on))
        columns += [result.with_effects(effects[m]) if m in effects else result for m in methods]
    return columns, {"shading": "paper" if "attention" in methods else "effect"}
