"""The page addresses of release 0.1.0 (e7b3552) keep opening what they did."""

import pytest
from playwright.sync_api import expect

from tests.app.steps import WORDS


def test_a_link(visit):
    query = {"checkpoint": ["stars", "moods"], "shading": "word", "scale": "absolute"}
    page = visit(text="good soup", **query)
    expect(page.locator(WORDS)).to_have_text(["good", "soup"] * 2)
    expect(page.locator(".han-column > .han-name")).to_have_text(["stars", "moods"])
    expect(page.locator(".han-legend")).to_contain_text("Word attention in its sentence")
    expect(page.locator(".han-legend")).to_contain_text("Absolute scale")


@pytest.mark.parametrize("path", ["file", "words", "how"])
def test_a_page(visit, path):
    page = visit(path)
    expect(page.locator(f'a[aria-current="page"][href$="/{path}"]')).to_be_attached()
