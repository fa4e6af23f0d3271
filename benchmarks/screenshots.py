"""Retake the README's screenshots.

python -m benchmarks.screenshots
"""

from playwright.sync_api import expect

from benchmarks.server import chromium, serving
from han.locations import ASSETS

SHOTS = {
    "screenshot.png": "",
    "comparison.png": "?checkpoint=yelp&checkpoint=yelp-early",
    "lab.png": "how?text=The+soup+was+not+good,+but+the+staff+were+lovely.",
}


def main() -> None:
    expect.set_options(timeout=120_000)
    with serving() as app, chromium() as browser:
        for name, address in SHOTS.items():
            page = browser.new_page(
                viewport={"width": 1366, "height": 740}, device_scale_factor=1.5
            )
            page.goto(f"{app.url}/{address}")
            part = page.locator('.desk[aria-busy=false], [data-step="5"]:has(svg)')
            expect(part).to_be_visible()
            expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
            expect(page.get_by_test_id("stStatusWidget")).to_have_count(0)
            bottom = part.evaluate("part => part.getBoundingClientRect().bottom")
            page.set_viewport_size({"width": 1366, "height": round(bottom) + 24})
            page.evaluate("document.fonts.ready")
            page.screenshot(path=ASSETS / name, animations="disabled")
            print(ASSETS / name)


if __name__ == "__main__":
    main()
