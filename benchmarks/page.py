"""The page in Chromium, with real keys and a real mouse, against a bare Streamlit echo.

python -m benchmarks.page [--only answer|start] [--rounds N]
"""

import argparse
import time
from collections.abc import Callable
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

from benchmarks.server import ROOT, chromium, serving
from benchmarks.texts import review

_HEATMAP, _ECHO = ".han-grid", '[data-testid="stText"]'
_BARE = "streamlit", "run", "benchmarks/bare_page.py", "--server.port"
_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}  # Python's default: the untimed first start compiles
_KEY_MILLISECONDS = 90  # a quick typist
_PATIENCE = 120_000


def opened(browser: Browser, url: str, selector: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(path=ROOT / "benchmarks" / "timer.js")
    page.goto(url, timeout=_PATIENCE)
    page.locator(selector).first.wait_for(timeout=_PATIENCE)
    return page


def timed(page: Page, is_shown: str, act: Callable[[], None]) -> float:
    page.evaluate(f"() => {{ window.elapsed = timeUntil(() => {is_shown}) }}")
    act()
    return float(page.evaluate("window.elapsed"))


def last_key(page: Page, number: int, selector: str) -> float:
    """A new review of 150 words, whose last word is typed. The echo then needs a Ctrl+Enter."""
    word, keyboard = f"No{number}x", page.keyboard
    page.locator("textarea").click()
    keyboard.press("Control+a")
    keyboard.insert_text(f"{review(number, 149)} ")
    typed, key = (word, "Control+Enter") if selector == _ECHO else (word[:-1], word[-1])
    keyboard.type(typed, delay=_KEY_MILLISECONDS)
    is_shown = f"document.querySelector('{selector}')?.textContent.includes('{word}')"
    elapsed = timed(page, is_shown, lambda: keyboard.press(key))
    page.wait_for_timeout(150)
    return elapsed


def drag(page: Page, number: int, label: str) -> float:
    bar = page.get_by_label(label).bounding_box()
    assert bar
    x, y = bar["x"] + bar["width"] * (0.2 + 0.6 * (number % 2)), bar["y"] + bar["height"] / 2
    page.mouse.move(bar["x"] + bar["width"] / 2, y)
    page.mouse.down()
    page.wait_for_timeout(150)
    page.locator(".page").evaluate("root => { window.lab = root }")
    elapsed = timed(page, "lab.ariaBusy === 'false'", lambda: page.mouse.move(x + number, y))
    page.mouse.up()
    return elapsed


def report(what: str, pairs: list[tuple[float, float]], unit: str) -> None:
    theirs, ours = (median(side) for side in zip(*pairs, strict=True))
    print(
        f"{what}: {ours:.1f} {unit}, the bare page {theirs:.1f} {unit}: "
        f"{ours / theirs:.2f} times ({len(pairs)} rounds)"
    )


def answer_time(browser: Browser, rounds: int) -> None:
    """The two sides take turns, and the first round of each measure is not counted."""
    with serving() as app, serving(*_BARE) as bare:
        echo, page = opened(browser, bare.url, _ECHO), opened(browser, app.url, _HEATMAP)
        numbers = iter(range(10**6))

        def measure(what: str, ours: Callable[[int], float]) -> None:
            pairs = [(last_key(echo, next(numbers), _ECHO), ours(n)) for n in range(1 + rounds)]
            report(what, pairs[1:], "ms")

        measure("Last key to heatmap", lambda n: last_key(page, n, _HEATMAP))
        page.goto(f"{app.url}/how?{urlencode({'text': review(0)})}")
        page.get_by_role("tab", name="Change the attention").click()
        measure("Drag to new verdict", lambda n: drag(page, n, "Weight of word 1,"))
        for each in (echo, page):
            each.close()


def start_time(browser: Browser, rounds: int) -> None:
    def seconds(command: tuple[str, ...], selector: str) -> float:
        with browser.new_context() as context:  # nothing is cached
            page, start = context.new_page(), time.perf_counter()
            with serving(*command, environment=_BYTECODE) as server:
                page.goto(server.url)
                page.wait_for_function("s => document.querySelector(s)", arg=selector, timeout=0)
                elapsed = time.perf_counter() - start
                page.close()
        return elapsed

    untimed = rounds > 1
    pairs = [(seconds(_BARE, _ECHO), seconds((), _HEATMAP)) for _ in range(untimed + rounds)]
    report("streamlit run app.py to the first heatmap", pairs[untimed:], "s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("answer", "start"))
    parser.add_argument("--rounds", type=int, help="default: 25 answers, and 5 starts")
    options = parser.parse_args()
    with chromium() as browser:
        if options.only != "start":
            answer_time(browser, options.rounds or 25)
        if options.only != "answer":
            start_time(browser, options.rounds or 5)


if __name__ == "__main__":
    main()
