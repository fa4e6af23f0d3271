import re

from playwright.sync_api import expect

from tests.cases import SAMPLE
from tests.ui.steps import WORDS, settled


def test_explore_a_file(visit, model, tmp_path):
    (tmp_path / "a.csv").write_text(
        SAMPLE.read_text().replace("id,text", "title,body").replace("\n0", "\nVisit 0")
    )
    page = visit("file", checkpoint=["stars", "twin", "moods"])
    page.locator("input[type=file]").set_input_files(tmp_path / "a.csv")
    expect(page.get_by_text("Choose the text column")).to_be_visible()
    for column, name in (("Text column", "body"), ("Label column", "stars")):
        page.get_by_role("combobox", name=re.compile(column)).click()
        page.get_by_role("option", name=name).click()
        settled(page)
    expect(page.get_by_text("No scores for moods")).to_be_visible()
    expect(page.get_by_text("Macro F1")).to_have_count(2)

    page.get_by_role("link", name="How it works").click()
    expect(page.get_by_text("The equations")).to_be_visible()
    page.get_by_role("link", name="Explore a file").click()
    expect(page.get_by_text("40 of 40 reviews")).to_be_visible()
    cell = page.locator('[aria-roledescription="rect mark"]:not([aria-label*="reviews: 0"])').first
    count = re.search(r"reviews: (\d+)", cell.get_attribute("aria-label"))[1]
    cell.click(force=True)
    expect(page.get_by_text(f"{count} of 40 reviews")).to_be_visible()
    page.get_by_role("button", name=re.compile("stars says")).click()
    expect(page.get_by_text("40 of 40 reviews")).to_be_visible()

    page.get_by_placeholder("Search the reviews").fill("BRISKET")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 of 40 reviews")).to_be_visible()
    settled(page)
    page.get_by_test_id("stDataFrame").first.click(position={"x": 200, "y": 52})
    expect(page.locator(WORDS).nth(1)).to_have_text("brisket")
    with page.expect_download() as download:
        page.get_by_role("button", name="Results as CSV").click()
    lines = download.value.path().read_text().splitlines()
    assert (len(lines), "moods_prediction" in lines[0]) == (41, True)
