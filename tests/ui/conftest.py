import os
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from playwright.sync_api import Error, expect

from benchmarks.server import chromium, serving

expect.set_options(timeout=45_000)


@pytest.fixture(scope="package")
def browser(unavailable):
    with ExitStack() as stack:
        try:
            launched = stack.enter_context(chromium())
        except Error:
            unavailable("no Chromium was found, so the browser tests can't run")
        yield launched


@pytest.fixture(scope="package")
def app(browser, model, other, make_checkpoint):
    broken = make_checkpoint("broken")
    broken.write_bytes(broken.read_bytes()[:900])
    paths = [model.path, other.path, broken, make_checkpoint("twin", 5)]
    with serving(environment={"HAN_CHECKPOINTS": os.pathsep.join(map(str, paths))}) as server:
        yield server.url


@pytest.fixture
def visit(browser, app):
    pages = []

    def open_page(path="", context=None, **query):
        settings = {
            "viewport": {"width": 1366, "height": 768},
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        pages.append(browser.new_context(**settings | (context or {})).new_page())
        pages[-1].set_default_timeout(45_000)
        pages[-1].goto(f"{app}/{path}?{urlencode(query, doseq=True)}")
        return pages[-1]

    yield open_page
    for page in pages:
        crashes = page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
        assert not crashes
