"""The page in Chromium, with real keys and a real mouse, against a bare Streamlit echo.

python -m benchmarks.page [--only answer|start|beside] [--rounds N] [--beside hf:ORG/NAME]

A time runs from the key's own event to the paint of its answer. The waterfall counts as drawn when
the page has nothing left to ask for. With --beside, the heatmap is also timed in a comparison with
that model, which is still at work on the text so far when the last key comes.
"""

import argparse
import time
from collections.abc import Callable
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

from benchmarks.server import ROOT, chromium, serving
from benchmarks.texts import review
from han.models import listing

_HEATMAP, _ECHO = ".han-grid", '[data-testid="stText"]'
_IS_WHOLE = "document.querySelector('.page[aria-busy=false] .han-step') !== null"
_BARE = "streamlit", "run", "benchmarks/bare_page.py", "--server.port"
_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}  # Python's default: the untimed first start compiles
_QUICK, _EASY = 90, 200  # milliseconds from key to key
_THINKING = 600  # milliseconds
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


def last_key(
    page: Page, number: int, selector: str, also: str = "true", pause: int = 0, pace: int = _QUICK
) -> float:
    """A new review of 150 words, whose last word is typed. The echo then needs a Ctrl+Enter."""
    word, keyboard = f"No{number}x", page.keyboard
    page.locator("textarea").click()
    keyboard.press("Control+a")
    keyboard.insert_text(f"{review(number, 149)} ")
    typed, key = (word, "Control+Enter") if selector == _ECHO else (word[:-1], word[-1])
    keyboard.type(typed, delay=pace)
    page.wait_for_timeout(pause)
    is_shown = f"document.querySelector('{selector}')?.textContent.includes('{word}') && {also}"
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


def report(
    what: str, pairs: list[tuple[float, float]], unit: str, base: str = "the bare page"
) -> None:
    theirs, ours = (median(side) for side in zip(*pairs, strict=True))
    print(
        f"{what}: {ours:.1f} {unit}, {base} {theirs:.1f} {unit}: "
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
        measure("Last key to waterfall", lambda n: last_key(page, 1000 + n, _HEATMAP, _IS_WHOLE))
        measure(
            "The same, at an easy pace",
            lambda n: last_key(page, 2000 + n, _HEATMAP, _IS_WHOLE, pace=_EASY),
        )
        page.goto(f"{app.url}/how?{urlencode({'text': review(0)})}")
        page.get_by_role("tab", name="Change the attention").click()
        measure("Drag to new verdict", lambda n: drag(page, n, "Weight of word 1,"))
        for each in (echo, page):
            each.close()


def beside_time(browser: Browser, rounds: int, other: str) -> None:
    """The typist stops before the last key, for long enough that the other model starts."""
    names = [next(iter(listing.available())), listing.name_of(other)]
    with serving("han", "app", "-c", other, "--port") as app:
        queries = (urlencode({"checkpoint": each}, doseq=True) for each in (names[:1], names))
        pages = [opened(browser, f"{app.url}/?{query}", _HEATMAP) for query in queries]

        def once(page: Page, number: int) -> float:
            elapsed = last_key(page, number, _HEATMAP, pause=_THINKING)
            page.get_by_role("button", name="Clear").click()  # which stops all its work
            page.wait_for_timeout(_THINKING)
            return elapsed

        pairs = [(once(pages[0], 2 * n), once(pages[1], 2 * n + 1)) for n in range(1 + rounds)]
        report(f"Last key to {names[0]}'s heatmap beside {names[1]}", pairs[1:], "ms", "alone")
        for page in pages:
            page.close()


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
    parser.add_argument("--only", choices=("answer", "start", "beside"))
    parser.add_argument("--beside", metavar="MODEL", help="as for han app -c")
    parser.add_argument("--rounds", type=int, help="default: 25 answers, and 5 starts")
    options = parser.parse_args()
    with chromium() as browser:
        if options.beside and options.only in (None, "beside"):
            beside_time(browser, options.rounds or 15, options.beside)
        if options.only in (None, "answer"):
            answer_time(browser, options.rounds or 25)
        if options.only in (None, "start"):
            start_time(browser, options.rounds or 5)


if __name__ == "__main__":
    main()
