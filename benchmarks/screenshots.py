"""Retake the README's screenshots.

python -m benchmarks.screenshots [FOLDER]
"""

import sys
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Browser, expect

from benchmarks.server import chromium, serving
from han.locations import ASSETS

SHOTS = {
    "screenshot.png": "",
    "comparison.png": urlencode(
        {
            "text": "The plot is totally predictable, but the popcorn was fresh. "
            "It wasn't bad at all, and I would go back.",
            "checkpoint": ["yelp", "imdb"],
        },
        doseq=True,
    ),
    "methods.png": urlencode(
        {
            "text": "I wanted to love this film. The acting was wonderful, but the plot was dull "
            "and far too long. Not worth it.",
            "checkpoint": "imdb",
            "method": ["attention", "leave-one-out", "gradients", "shapley"],
        },
        doseq=True,
    ),
}
_LAST_PART = {"screenshot.png": ".page", "comparison.png": ".han-legend", "methods.png": ".curves"}
LAB_REVIEW = (
    "The soup was cold, but our waiter was truly lovely. We waited an hour for a table. "
    "I would not go back."
)


def lab(browser: Browser, url: str, folder: Path) -> None:
    """All seven steps, with the pointer on one number."""
    page = browser.new_page(viewport={"width": 1280, "height": 1300})
    page.goto(f"{url}/how?{urlencode({'text': LAB_REVIEW})}")
    expect(page.locator(".logit").last).to_be_visible()
    page.evaluate("document.fonts.ready")
    states, panel = (
        page.locator(each).bounding_box() for each in ('[data-step="2"]', "#follow .answered")
    )
    word = page.locator('[data-step="1"] .name', has_text="lovely").bounding_box()
    page.mouse.move(states["x"] + states["width"] / 4, word["y"] + word["height"] / 2)
    expect(page.locator("#follow .han-tip")).to_be_visible()
    left, top, width, height = (panel[side] for side in ("x", "y", "width", "height"))
    clip = {"x": left - 20, "y": top - 96, "width": width + 40, "height": height + 102}
    page.screenshot(path=folder / "lab.png", clip=clip, animations="disabled")


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else ASSETS
    expect.set_options(timeout=120_000)
    with serving() as app, chromium() as browser:
        for name, query in SHOTS.items():
            page = browser.new_page(
                viewport={"width": 1366, "height": 1400}, device_scale_factor=1.5
            )
            page.goto(f"{app.url}/?{query}")
            expect(page.locator(".page[aria-busy=false]")).to_be_visible()
            expect(page.locator(".han-step").last).to_be_visible()
            expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
            expect(page.get_by_test_id("stStatusWidget")).to_have_count(0)
            last = page.locator(_LAST_PART[name]).bounding_box()
            page.set_viewport_size(
                {"width": 1366, "height": round(last["y"] + last["height"]) + 16}
            )
            page.evaluate("document.fonts.ready")
            page.screenshot(path=folder / name, animations="disabled")
            page.close()
        lab(browser, app.url, folder)
    print("Wrote", *(folder / name for name in [*SHOTS, "lab.png"]))


if __name__ == "__main__":
    main()
