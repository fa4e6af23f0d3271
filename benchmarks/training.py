"""How much the Train page slows a pasted review, with as many runs going as the server allows.

    python -m benchmarks.training [--rows 1500] [--seconds 15]

Each run has its page open, so the server also redraws its progress and its curve.
"""

import argparse
import json
import time
from itertools import count
from urllib.request import Request, urlopen

import numpy as np
from playwright.sync_api import expect

from benchmarks.server import chromium, serving
from benchmarks.texts import review
from han.app.train.limits import RUNS_AT_ONCE

_numbers = count()  # every review is new, so no answer comes from a cache


def latencies(url: str, seconds: float) -> np.ndarray:
    """The median and the 95th percentile, in milliseconds, with a pause after each request."""
    times, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        body = json.dumps({"text": review(next(_numbers))}).encode()
        request = Request(f"{url}/api/explain", body, {"Content-Type": "application/json"})
        started = time.perf_counter()
        with urlopen(request) as response:
            response.read()
        times.append(1000 * (time.perf_counter() - started))
        time.sleep(0.1)
    return np.percentile(times, [50, 95])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1500)
    parser.add_argument("--seconds", type=float, default=15)
    options = parser.parse_args()
    rows = (
        json.dumps({"text": review(row), "label": "ab"[row % 2]}) for row in range(options.rows)
    )
    file = {"name": "rows.jsonl", "mimeType": "text/plain", "buffer": "\n".join(rows).encode()}
    with serving() as server, chromium() as browser:
        latencies(server.url, 1)
        idle = latencies(server.url, options.seconds)
        pages = [
            browser.new_context(reduced_motion="reduce").new_page() for _ in range(RUNS_AT_ONCE)
        ]
        for page in pages:
            page.set_default_timeout(300_000)
            page.goto(f"{server.url}/train")
            page.locator("input[type=file]").set_input_files(file)
            page.get_by_role("button", name="Train", exact=False).wait_for()
        for page in pages:
            page.get_by_role("button", name="Train", exact=False).click()
        phases = {"While the runs start": latencies(server.url, options.seconds / 3)}
        expect(pages[-1].get_by_text("Validation accuracy")).to_be_visible(timeout=300_000)
        phases["While they train"] = latencies(server.url, options.seconds)
        going = sum(page.get_by_role("button", name="Stop").count() for page in pages)
    print(f"Idle: median {idle[0]:.1f} ms, 95th percentile {idle[1]:.1f} ms")
    for title, busy in phases.items():
        print("{}: {:.2f} times the median, {:.2f} times the 95th".format(title, *busy / idle))
    print(f"{going} of {RUNS_AT_ONCE} runs were still going at the end.")


if __name__ == "__main__":
    main()
