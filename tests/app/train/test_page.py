import re
import shutil
from contextlib import contextmanager

import psutil
from playwright.sync_api import expect
from pytest import approx
from streamlit.testing.v1 import AppTest

import han
from han.app.train import limits
from han.app.workspace.database import drafts
from tests.app.steps import WORDS
from tests.app.train.test_runs import until
from tests.app.train.tickets import SIGNATURE, WRONG, tickets_csv

TRAINED = 300_000  # milliseconds; a run has low priority, and other tests run beside it


def button(within, title):
    return within.get_by_role("button", name=title)


def saved(page, title):
    with page.expect_download() as started:
        button(page, title).click()
    return started.value.path()


@contextmanager
def whole_browser(browser, profile):
    """One that keeps a profile on disk, and quits."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with browser.browser_type.launch_persistent_context(
        profile, executable_path=program
    ) as context:
        yield context.new_page()
        assert not context.pages[-1].get_by_test_id("stException").all_inner_texts()


def test_work_outlives_a_kill_and_the_browser_and_another_process_finishes_it(
    browser, own, app, visit, tmp_path
):
    with whole_browser(browser, tmp_path) as page:
        page.goto(f"{own.url}/train")
        file = {"name": "tickets.csv", "mimeType": "text/csv", "buffer": tickets_csv()}
        # On a new install, the libraries are compiled first.
        page.locator(".uploader input").set_input_files(file, timeout=TRAINED)
        sizes = page.locator(".label-sizes li")
        expect(sizes).to_have_text(["billing: 29 rows", "delivery: 31 rows"])
        button(page, "Train").click()
        until(lambda: any(drafts().glob("*/model.safetensors.state")), TRAINED / 1000)
        server = psutil.Process(own.pid)
        (worker,) = server.children()
        server.kill()
        own.close()
    with whole_browser(browser, tmp_path) as page:
        page.goto(f"{app}/train")
        expect(page.get_by_text("cut off when the server stopped")).to_be_visible()
        button(page, "Train").click()
        expect(button(page, "Stop")).to_be_visible()
        page.reload()
        audit_correct_and_compare(page)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
    until(lambda: not any(drafts().glob("*/*.parquet")))

    stranger = visit("train", {"locale": "en-IE"})
    expect(stranger.get_by_text("You use 0 KB")).to_be_visible()
    expect(stranger.get_by_text("tickets")).to_have_count(0)


def audit_correct_and_compare(page):
    expect(page.locator(WORDS).first).to_be_visible(timeout=TRAINED)
    expect(page.locator(".scores")).to_contain_text("TF-IDF")

    page.get_by_role("tab", name="Find what is wrong").click()
    expect(page.locator(".fault").first).to_contain_text(SIGNATURE[:-1])
    button(page, "Strike it from the file").first.dblclick(delay=150)
    expect(button(page, "Put it back")).to_be_visible()
    suspect = page.locator(".st-key-suspect-0")
    suspect.get_by_text("Heatmap").click()
    expect(suspect.locator(WORDS)).to_have_text(WRONG.replace(".", " .").split())
    button(suspect, "Change to billing").dblclick(delay=150)
    expect(button(suspect, "Change to billing")).to_be_disabled()
    expect(page.get_by_text("1 label changed, 1 phrase struck")).to_be_visible()
    corrected = saved(page, "Corrected file").read_text("utf-8-sig")
    assert (f"{WRONG},billing" in corrected, "Quillwire" in corrected) == (True, False)

    button(page, "Train again").click()
    expect(page.get_by_text("Of 12 rows, tickets-v2 gains")).to_be_visible(timeout=TRAINED)
    said = page.get_by_text("On the same held-out rows").inner_text()
    before, after = re.findall(r"([\d.]+)%", said)
    expect(page.locator(".scores tr").nth(1)).to_contain_text(f"{after}%")
    lead = re.search(r"(\S+) points", page.get_by_text("tickets-v2 gains").inner_text())[1]
    assert float(lead.replace("−", "-")) == approx(float(after) - float(before), abs=0.11)
    assert "quillwire" not in han.load(saved(page, "Checkpoint")).han.vocabulary.words
    button(page, "Try your own text").click()
    expect(page.get_by_role("radio", name="tickets-v2", exact=True)).to_be_checked()


def test_training_can_be_switched_off(monkeypatch):
    monkeypatch.setenv(limits.SWITCH, "off")
    app = AppTest.from_string("from han.app.train.page import page; page()").run(timeout=60)
    assert "switched off" in app.info[0].value
    assert not app.button
