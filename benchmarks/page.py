"""The page in Chromium: start-up, submit to heatmap against a bare page, and peak memory.

python -m benchmarks.page [--only answer|start|command|memory] [--rounds N]
"""

import argparse
import csv
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.lab import lab_times
from benchmarks.server import ROOT, chromium, serving
from benchmarks.texts import review
from han import checkpoint
from han.app.file.limits import MAX_BYTES, MAX_ROWS
from han.text import MAX_CHARACTERS

_HEATMAP, _ECHO = ".han-grid", '[data-testid="stText"]'
_BARE = "streamlit", "run", "benchmarks/bare_page.py", "--server.port"
_MINUTES = 1_200_000
_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}  # Python's default: the untimed first start compiles
_UNTIMED = 3  # the first submissions


def submit(page: Page, text: str, marker: str, selector: str) -> float:
    page.locator("textarea").fill(f"{marker} {text}")
    page.wait_for_timeout(150)
    script = (ROOT / "benchmarks" / "submit.js").read_text()
    elapsed = float(page.evaluate(script, [marker, selector]))
    page.wait_for_timeout(500)
    return elapsed


def report(what: str, pairs: list[tuple[float, float]], unit: str) -> None:
    theirs, ours = (median(side) for side in zip(*pairs, strict=True))
    print(
        f"{what}: {ours:.1f} {unit}, the bare page {theirs:.1f} {unit}: "
        f"{ours / theirs:.2f} times ({len(pairs)} rounds)"
    )


def start_time(browser: Browser, rounds: int) -> None:
    def seconds(command: tuple[str, ...], selector: str) -> float:
        with browser.new_context() as context:  # nothing is cached
            page, start = context.new_page(), time.perf_counter()
            with serving(*command, environment=_BYTECODE) as server:
                page.goto(server.url)
                page.wait_for_function("s => document.querySelector(s)", arg=selector, timeout=0)
                return time.perf_counter() - start

    pairs = [(seconds(_BARE, _ECHO), seconds((), _HEATMAP)) for _ in range(1 + rounds)]
    report("streamlit run app.py to the first heatmap", pairs[1:], "s")


def answer_time(browser: Browser, rounds: int, lab: bool) -> None:
    with serving() as app, serving(*_BARE) as bare:
        tabs = {_ECHO: browser.new_page(), _HEATMAP: browser.new_page()}
        for (selector, page), server in zip(tabs.items(), (bare, app), strict=True):
            page.goto(server.url, timeout=_MINUTES)
            page.locator(selector).wait_for(timeout=_MINUTES)

        def pair(n: int) -> tuple[float, float]:
            theirs, ours = (submit(tabs[each], review(n, 149), f"No{n}x", each) for each in tabs)
            return theirs, ours

        pairs = [pair(n) for n in range(_UNTIMED + rounds)]
        report("Submit to heatmap", pairs[_UNTIMED:], "ms")
        if lab:
            echo = tabs[_ECHO]
            lab_times(tabs[_HEATMAP], app.url, lambda n: submit(echo, review(n), f"No{n}y", _ECHO))
        for page in tabs.values():
            page.close()


def command_time() -> None:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "han", "explain", review(0)], capture_output=True, check=True
        )
        times.append(time.perf_counter() - start)
    print(f"han explain, as a whole process: {median(times):.1f} s")


def full_upload(path: Path) -> Path:
    """At both of the page's limits. One long word a review fills the bytes and saves minutes."""
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "stars"])
        for row in range(MAX_ROWS):
            text = f"{review(row, 25)} {row}".ljust(MAX_BYTES // MAX_ROWS - 30, "m")
            writer.writerow([text, row % 5 + 1])
    return path


def memory(browser: Browser) -> None:
    query = "&".join(f"checkpoint={name}" for name in list(checkpoint.available())[:4])
    page = browser.new_page()
    page.set_default_timeout(_MINUTES)
    with serving() as app, TemporaryDirectory() as folder:
        page.goto(f"{app.url}/?{query}")
        page.locator(_HEATMAP).first.wait_for()
        for n, text in enumerate((review(0, 50_000), "! " * 100_000, "a! " * 70_000)):
            submit(page, text[: MAX_CHARACTERS - 10], f"No{n}x", _HEATMAP)
        print(
            f"Peak memory, four checkpoints and texts at the limit: {app.peak_megabytes():,.0f} MB"
        )
        page.goto(f"{app.url}/?{query.partition('&')[0]}")  # the other three stay loaded
        page.get_by_role("link", name="Explore a file").click()
        page.get_by_test_id("stFileUploaderDropzoneInput").set_input_files(
            full_upload(Path(folder, "full.csv"))
        )
        page.get_by_text("Follow one word").wait_for()
        print(f"Peak memory, then a full upload: {app.peak_megabytes():,.0f} MB")
        with page.expect_download():
            page.get_by_role("button", name="Results as CSV").click()
        print(f"Peak memory, then its download: {app.peak_megabytes():,.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("answer", "start", "command", "memory"))
    parser.add_argument("--rounds", type=int, help="default: 60 answers, and 7 starts")
    options = parser.parse_args()
    with chromium() as browser:
        measures = {
            "answer": lambda: answer_time(browser, options.rounds or 60, lab=not options.only),
            "start": lambda: start_time(browser, options.rounds or 7),
            "command": command_time,
            "memory": lambda: memory(browser),
        }
        for name in [options.only] if options.only else measures:
            measures[name]()


if __name__ == "__main__":
    main()
