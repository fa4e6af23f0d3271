"""A Streamlit server and a browser on this machine, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Playwright, sync_playwright

ROOT = Path(__file__).parent.parent
_PROGRAMS = {
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}


class Server(NamedTuple):
    url: str
    pid: int

    def peak_megabytes(self) -> float:
        """Linux only."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextmanager
def serving(
    *command: str,
    folder: Path = ROOT,
    environment: Mapping[str, str] | None = None,
    port: int | None = None,
) -> Iterator[Server]:
    """Run `python -m COMMAND PORT`; by default, the app, with a workspace of its own."""
    port = port or free_port()
    command = command or ("streamlit", "run", "app.py", "--server.port")
    settings = {**os.environ, "STREAMLIT_SERVER_HEADLESS": "true", **(environment or {})}
    with TemporaryDirectory(prefix="han-", ignore_cleanup_errors=True) as home:
        settings["HAN_HOME"] = (environment or {}).get("HAN_HOME", home)
        with running([sys.executable, "-m", *command, str(port)], port, folder, settings) as pid:
            yield Server(f"http://127.0.0.1:{port}", pid)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running(
    arguments: list[str], port: int, folder: Path, settings: Mapping[str, str] | None = None
) -> Iterator[int]:
    """The id of a process that has begun to listen on the port."""
    with subprocess.Popen(
        arguments, cwd=folder, env=settings, stdout=subprocess.DEVNULL
    ) as process:
        try:
            deadline = time.monotonic() + 90
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start: {arguments}")
                time.sleep(0.02)
            yield process.pid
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
def launched(playwright: Playwright, name: str, downloads: Path | None = None) -> Iterator[Browser]:
    """The "chromium" or "firefox" on PATH, or else Playwright's own."""
    found = next(filter(None, map(shutil.which, _PROGRAMS[name])), None)
    if name == "chromium":
        flags = ["--disable-gpu", "--disable-quic", "--font-render-hinting=none"]  # even spacing
        settings: dict[str, Any] = {"args": flags}
    else:  # a stock Firefox is driven through WebDriver BiDi
        settings = {"channel": found and "moz-firefox"}
    browser = playwright[name].launch(executable_path=found, downloads_path=downloads, **settings)
    with browser:
        yield browser


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, launched(playwright, "chromium") as browser:
        yield browser
