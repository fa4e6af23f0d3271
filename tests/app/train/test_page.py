import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

import han
from han.app.train import limits
from tests.app.steps import WORDS, box
from tests.app.train.tickets import SIGNATURE, WRONG, tickets_csv

TRAINED = 300_000  # milliseconds; a run has low priority, and other tests run beside it


def button(within, title):
    return within.get_by_role("button", name=title)


def saved(page, title):
    with page.expect_download() as started:
        button(page, title).click()
    return started.value.path()


@pytest.fixture
def alone(visit):
    """Each language has a browser profile of its own, and so its own cookie."""
    return lambda path, language: visit(path, {"locale": language})


def test_train_audit_correct_and_compare(alone):
    page = alone("train", "en-NZ")
    file = {"name": "tickets.csv", "mimeType": "text/csv", "buffer": tickets_csv()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".label-sizes li")).to_have_text(["billing 29", "delivery 31"])
    button(page, "Train").click()
    expect(button(page, "Stop")).to_be_visible()
    page.reload()
    expect(page.locator(WORDS).first).to_be_visible(timeout=TRAINED)
    expect(page.locator(".scores")).to_contain_text("TF-IDF")

    page.get_by_role("tab", name="Find what is wrong").click()
    expect(page.locator(".fault").first).to_contain_text(SIGNATURE[:-1])
    button(page, "Strike it from the file").first.click()
    expect(button(page, "Put it back")).to_be_visible()
    suspect = page.locator(".st-key-suspect-0")
    suspect.get_by_text("Heatmap").click()
    expect(suspect.locator(WORDS)).to_have_text(WRONG.replace(".", " .").split())
    button(suspect, "Change to billing").click()
    expect(page.get_by_text("1 label changed, 1 phrase struck")).to_be_visible()
    corrected = saved(page, "Corrected file").read_text("utf-8-sig")
    assert (f"{WRONG},billing" in corrected, "Quillwire" in corrected) == (True, False)

    button(page, "Train again").click()
    expect(page.get_by_text("Of 12 rows, tickets-v2 gains")).to_be_visible(timeout=TRAINED)
    assert "quillwire" not in han.load(saved(page, "Checkpoint")).vocabulary.words
    button(page, "Try your own text").click()
    expect(page.get_by_role("radio", name="tickets-v2", exact=True)).to_be_checked()

    stranger = alone("", "en-IE")
    expect(box(stranger)).to_be_visible()
    expect(stranger.get_by_role("radio", name="stars", exact=True)).to_be_visible()
    expect(stranger.get_by_text("tickets-v")).to_have_count(0)
    stranger.get_by_role("link", name="Train").click()
    expect(stranger.locator("input[type=file]")).to_be_attached()


def test_training_can_be_switched_off(monkeypatch):
    monkeypatch.setenv(limits.SWITCH, "off")
    app = AppTest.from_string("from han.app.train.page import page; page()").run(timeout=60)
    assert "switched off" in app.info[0].value
    assert not app.get("file_uploader")
