"""Many visitors on one server. They send what the page's script would, with no browser.

python -m benchmarks.visitors [--only typing|effects|beside] [--share X]
"""

import argparse
import json
import math
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from statistics import median
from threading import Event
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from benchmarks.server import Server, serving
from benchmarks.texts import review
from han.models import checkpoint

_METHODS = ["attention", "leave-one-out"]
_numbers: Iterator[int] = count()  # no text comes twice, so the cache is of no help


class Visitor:
    def __init__(self, server: Server) -> None:
        self.connection = HTTPConnection(urlsplit(server.url).netloc, timeout=900)
        self.checkpoint = next(iter(checkpoint.available()))

    def close(self) -> None:
        self.connection.close()

    def picture(
        self, characters: int = 0, methods: list[str] = _METHODS[:1], until: float = math.inf
    ) -> tuple[float, bool]:
        """A new review, of 150 words or of this many characters, through its stages. As at a next
        key, those are given up at `until`. Gives the heatmap's time, and whether all of them came.
        """
        marker = f"Visitor{next(_numbers)}x"
        text = f"{marker} {review(hash(marker), characters or 149)}"[: characters or None]
        view = {"text": text, "checkpoints": [self.checkpoint], "methods": methods}
        missing = self._ask({"view": view}, marker, math.inf)
        drawn = time.perf_counter()
        try:
            while missing and time.perf_counter() < until:
                missing = self._ask({"view": view, "stage": missing[0]["stage"]}, marker, until)
        except TimeoutError:
            self.connection.close()
        return drawn, not missing

    def _ask(self, question: dict[str, Any], marker: str, until: float) -> Any:
        headers = {"Content-Type": "application/json"}
        self.connection.request("POST", "/api/page/picture", json.dumps(question), headers)
        self.connection.sock.settimeout(min(900, max(until - time.perf_counter(), 1e-3)))
        answer = json.load(self.connection.getresponse())
        if answer.get("notices", True) or marker not in answer["drawn"]["heatmap"]:
            raise RuntimeError(f"A wrong answer: {str(answer)[:300]}")
        return answer["next"]


def typing(server: Server, visitors: int, seconds: int) -> None:
    """Each time counts from when its request was due, so a slow answer cannot thin the load."""

    def type_on(number: int) -> list[tuple[float, bool]]:
        times, first = [], start + random.Random(number).random()
        with closing(Visitor(server)) as visitor:
            for due in first + np.arange(seconds):
                time.sleep(max(0, due - time.perf_counter()))
                drawn, is_whole = visitor.picture(until=due + 1)
                times.append((1000 * (drawn - due), is_whole))
        return times

    start = time.perf_counter() + 0.5
    with ThreadPoolExecutor(visitors) as pool:
        times, whole = np.concatenate(list(pool.map(type_on, range(visitors)))).T
    middle, tail = np.percentile(times, [50, 95])
    print(
        f"{visitors} visitors typing, {len(times):,} heatmaps, no errors: median {middle:.0f} ms, "
        f"95th percentile {tail:.0f} ms, slowest {times.max():.0f} ms; "
        f"{whole.mean():.0%} of the waterfalls came before the next key"
    )


def effects(server: Server, visitors: int, characters: int) -> None:
    def ask(_: int) -> None:
        with closing(Visitor(server)) as visitor:
            visitor.picture(characters, _METHODS)

    start = time.perf_counter()
    with ThreadPoolExecutor(visitors) as pool:
        list(pool.map(ask, range(visitors)))
    print(
        f"{visitors} visitors with effects on {characters:,} characters: "
        f"{time.perf_counter() - start:.0f} s, peak memory {server.peak_megabytes():,.0f} MB"
    )


def beside(server: Server, rounds: int, characters: int) -> None:
    def plain_times() -> list[float]:
        times = []
        with closing(Visitor(server)) as visitor:
            for _ in range(rounds):
                time.sleep(0.1)
                start = time.perf_counter()
                times.append(1000 * (visitor.picture()[0] - start))
        return times

    def keep_busy() -> None:
        with closing(Visitor(server)) as visitor:
            while not done.is_set():
                visitor.picture(characters, _METHODS)

    alone, done = plain_times(), Event()
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(keep_busy)
        try:
            shared = plain_times()
        finally:
            done.set()
        busy.result()
    print(
        f"A plain text: {median(alone):.1f} ms alone, and {median(shared):.1f} ms beside long "
        f"effects: {median(shared) / median(alone):.1f} times (slowest {max(shared):.0f} ms)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("typing", "effects", "beside"))
    parser.add_argument("--share", type=float, default=1, help="of the usual sizes")
    options = parser.parse_args()

    def size(usual: int) -> int:
        return max(1, round(usual * options.share))

    with serving() as app:
        with closing(Visitor(app)) as first:
            first.picture()
        measures = {
            "typing": lambda: typing(app, size(60), size(30)),
            "beside": lambda: beside(app, size(100), size(9900)),
            "effects": lambda: effects(app, size(20), size(9900)),
        }
        for name in [options.only] if options.only else measures:
            measures[name]()


if __name__ == "__main__":
    main()
