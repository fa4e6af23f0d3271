import os
from contextlib import ExitStack
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.server import ROOT, free_port, launched, serving
from han.app.workspace.database import HOME
from han.models import checkpoint
from tests.app.cases import GREEK, GREEK_CARD, TOPICS

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browsers(unavailable, tmp_path_factory):
    """`browsers("firefox")` starts it, once."""
    started = {}

    def start(name):
        if name not in started:
            downloads = tmp_path_factory.mktemp(name)
            try:
                started[name] = stack.enter_context(launched(playwright, name, downloads))
            except Error:
                unavailable(f"no {name.capitalize()} was found, so its tests can't run")
            started[name].downloads = downloads
        return started[name]

    with sync_playwright() as playwright, ExitStack() as stack:
        yield start


@pytest.fixture
def browser(browsers, request):
    return browsers(getattr(request, "param", "chromium"))


@pytest.fixture(scope="package")
def listed(model, other, shop, make_checkpoint):
    """The tests' own checkpoints, by name."""
    broken = make_checkpoint("broken")
    broken.write_bytes(broken.read_bytes()[:900])
    greek = make_checkpoint("greek", 2)
    stored = checkpoint.read(greek)
    words = list(stored.vocabulary)
    words[1:] = [*dict.fromkeys(GREEK.split()), *(f"ω{row}" for row in range(len(words)))]
    words = tuple(words[: len(stored.vocabulary)])
    checkpoint.save(replace(stored, vocabulary=words, card=GREEK_CARD), greek)
    subjects = make_checkpoint("subjects", 3, labels=TOPICS)
    paths = [model.path, other.path, broken, make_checkpoint("twin", 5), greek, subjects]
    return {path.stem: path for path in [*paths, shop.path]}


@pytest.fixture(scope="package")
def app(listed):
    paths = os.pathsep.join(map(str, listed.values()))
    with serving(environment={"HAN_CHECKPOINTS": paths, HOME: os.environ[HOME]}) as server:
        yield server.url


class Restartable(ExitStack):
    """`han app -c mine.safetensors -c py:…:tally`, from another folder."""

    def __init__(self, mine, others):
        super().__init__()
        self.mine, self.others, self.port, self.running = mine, others, free_port(), False

    def start(self):
        command = "han", "app", "-c", self.mine.name, "-c", "py:tests.app.functions:tally", "--port"
        environment = {"PYTHONPATH": str(ROOT), "HAN_CHECKPOINTS": self.others}
        environment[HOME] = os.environ[HOME]
        settings = {"folder": self.mine.parent, "environment": environment}
        self.url, self.pid = self.enter_context(serving(*command, port=self.port, **settings))
        self.running = True
        self.callback(setattr, self, "running", False)


@pytest.fixture(scope="package")
def restartable(make_checkpoint, model, other):
    others = os.pathsep.join(str(each.path) for each in (model, other))
    with Restartable(make_checkpoint("mine", 7), others) as server:
        yield server


@pytest.fixture
def own(restartable):
    """A server that a test may stop and start."""
    if not restartable.running:
        restartable.start()
    return restartable


@pytest.fixture(scope="package")
def profile():
    """One for each browser and set of options, so that tests share its cache of scripts."""
    made = {}

    def get(browser, options):
        key = browser, repr(options)
        if key not in made:
            usual = {"viewport": {"width": 1366, "height": 768}}
            if browser.browser_type.name == "chromium":
                usual["permissions"] = ["clipboard-read", "clipboard-write"]
                usual["reduced_motion"] = "reduce"  # animations are drawn by the processor
            made[key] = browser.new_context(**usual | options)
        return made[key]

    return get


@pytest.fixture
def visit(browser, profile, app):
    """`visit("file", checkpoint="stars")` opens the app in a new tab, which is a new visitor."""
    pages, faults = [], []

    def open_page(path="", context=None, server=app, **query):
        pages.append(page := profile(browser, context or {}).new_page())
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(f"{server}/{path}?{urlencode(query, doseq=True)}")
        return page

    yield open_page
    for page in pages:
        if not page.is_closed():
            faults += page.get_by_test_id("stException").all_inner_texts()
            page.close()
    assert not faults
