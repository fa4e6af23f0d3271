"""The page in Chromium: start-up, submit to heatmap against a bare page, and peak memory.

python -m benchmarks.page [--only time|memory]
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

from benchmarks.server import ROOT, Server, chromium, serving
from benchmarks.texts import review
from han import checkpoint
from han.analysis.limits import MAX_BYTES, MAX_ROWS
from han.text import MAX_CHARACTERS

_HEATMAP = "[data-word-weight]"
_MINUTES = 1_200_000


def peak_megabytes(server: Server) -> float:
    """Linux only."""
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def submit(page: Page, text: str, marker: str, selector: str) -> float:
    page.locator("textarea").fill(f"{marker} {text}")
    page.wait_for_timeout(150)
    script = (ROOT / "benchmarks" / "submit.js").read_text()
    elapsed = float(page.evaluate(script, [marker, selector]))
    page.wait_for_timeout(500)
    return elapsed


def answer_time(browser: Browser) -> None:
    start, page = time.perf_counter(), browser.new_page()
    with serving() as app:
        page.goto(app.url)
        page.locator(_HEATMAP).first.wait_for()
        print(f"streamlit run app.py to the first heatmap: {time.perf_counter() - start:.1f} s")
        with serving("streamlit", "run", "benchmarks/bare_page.py", "--server.port") as bare:
            bare_tab = browser.new_page()
            bare_tab.goto(bare.url)
            page.wait_for_timeout(5000)
            pairs = [
                (
                    submit(bare_tab, review(n, 149), f"No{n}x", '[data-testid="stText"]'),
                    submit(page, review(n, 149), f"No{n}x", ".st-key-heatmap"),
                )
                for n in range(23)
            ]
    theirs, ours = (median(side) for side in zip(*pairs[2:], strict=True))
    print(f"Submit to heatmap {ours:.0f} ms, bare page {theirs:.0f} ms: {ours / theirs:.2f} times")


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
            submit(page, text[: MAX_CHARACTERS - 10], f"No{n}x", ".st-key-heatmap")
        print(
            f"Peak memory, four checkpoints and texts at the limit: {peak_megabytes(app):,.0f} MB"
        )
        page.goto(f"{app.url}/?{query.partition('&')[0]}")  # the other three stay loaded
        page.get_by_role("link", name="Explore a file").click()
        page.locator("input[type=file]").set_input_files(full_upload(Path(folder, "full.csv")))
        page.get_by_text("Follow one word").wait_for()
        print(f"Peak memory, then a full upload: {peak_megabytes(app):,.0f} MB")
        with page.expect_download():
            page.get_by_role("button", name="Results as CSV").click()
        print(f"Peak memory, then its download: {peak_megabytes(app):,.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("time", "memory"))
    options = parser.parse_args()
    with chromium() as browser:
        if options.only != "memory":
            answer_time(browser)
            command_time()
        if options.only != "time":
            memory(browser)


if __name__ == "__main__":
    main()
