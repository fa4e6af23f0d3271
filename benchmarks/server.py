"""A Streamlit server and a Chromium on this machine, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent


class Server(NamedTuple):
    url: str
    pid: int


@contextmanager
def serving(
    *command: str, folder: Path = ROOT, environment: Mapping[str, str] | None = None
) -> Iterator[Server]:
    """Run `python -m COMMAND PORT`; by default, the app."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = command or ("streamlit", "run", "app.py", "--server.port")
    settings = {**os.environ, "STREAMLIT_SERVER_HEADLESS": "true", **(environment or {})}
    arguments = [sys.executable, "-m", *command, str(port)]
    with subprocess.Popen(
        arguments, cwd=folder, env=settings, stdout=subprocess.DEVNULL
    ) as process:
        try:
            deadline = time.monotonic() + 90
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start: {arguments}")
                time.sleep(0.02)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:  # it waits for open connections
                process.kill()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on PATH, or else Playwright's own."""
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=next(found, None), args=flags)
        try:
            yield browser
        finally:
            browser.close()
