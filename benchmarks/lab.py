"""The attention lab's part of the page benchmark: dragging a weight, and sliding through a run."""

from collections.abc import Callable
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import Page

from benchmarks.server import ROOT
from benchmarks.texts import review

_SLIDERS = {
    "Drag a word's weight to the new verdict": ("Change the attention", "Weight of word 1,"),
    "Slide to another snapshot's heatmap": ("Watch it learn", "Point in training"),
}


def lab_times(page: Page, url: str, echo: Callable[[int], float]) -> None:
    """`echo(n)` is the bare page's time in milliseconds. The two sides take turns."""
    script = (ROOT / "benchmarks" / "slide.js").read_text()
    page.goto(f"{url}/how?{urlencode({'text': review(0)})}")
    for part, (title, (tab, label)) in enumerate(_SLIDERS.items(), 1):
        page.get_by_role("tab", name=tab).click()
        pairs = []
        for n in range(23):
            theirs = echo(100 * part + n)
            pairs.append((theirs, page.get_by_label(label).evaluate(script, n % 2 * 0.7 + 0.2)))
            page.wait_for_timeout(500)
        theirs, ours = (median(side) for side in zip(*pairs[2:], strict=True))
        print(f"{title} {ours:.0f} ms, bare page {theirs:.0f} ms: {ours / theirs:.2f} times")
