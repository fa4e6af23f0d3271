import csv
import json

from playwright.sync_api import expect

from tests.app.file.test_page import pick, upload
from tests.app.steps import press, settled, type_into
from tests.shop import as_csv, shop_reviews

NAMES = "button.theme.complaints .name bdi"


def opened(visit, width=1366):
    page = visit("file", {"viewport": {"width": width, "height": 3000}}, checkpoint="shop")
    upload(page, "shop.csv", as_csv(shop_reviews()))
    expect(page.locator(NAMES)).to_have_count(2)
    settled(page)
    return page


def saved(page, button):
    """The file's name and text."""
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.suggested_filename, download.value.path().read_text("utf-8-sig")


def test_a_theme_lists_its_reviews_and_a_slice_has_its_own_report_on_a_phone(visit):
    page = opened(visit, width=400)
    page.locator(NAMES, has_text="zipper").click()
    expect(page.locator(".st-key-report [role=grid]").first).to_have_attribute(
        "aria-rowcount", "13"
    )

    pick(page, "Slice by", "kind")
    expect(page.locator(".slices tbody th")).to_have_text(["Tops", "Coats", "Hats"])
    expect(page.locator("td.leading > span").first).to_be_visible()
    frame = page.locator(".scroll:has(.slices)").first
    assert frame.evaluate("frame => frame.scrollWidth - frame.clientWidth") == 0
    settled(page)
    press(page, "Hats")
    expect(page.locator(".lead")).to_have_text("Only the 1 review where kind is Hats")
    expect(page.locator(NAMES)).to_have_count(1)
    name, html = saved(page, "Report as HTML")
    assert (name, "Coats" in html) == ("shop-Hats-report.html", False)
    rows = csv.DictReader(saved(page, "Themes by row as CSV")[1].splitlines())
    assert [(row["row"], "late" in row["themes"]) for row in rows] == [("22", True)]
    page.reload()
    expect(page.locator(".lead")).to_have_text("Only the 1 review where kind is Hats")


def test_themes_are_edited_and_follow_to_the_next_file(visit):
    page = opened(visit)
    page.get_by_role("button", name="Track a theme").click()
    type_into(page.get_by_role("textbox", name="Name", exact=True), "post")
    type_into(page.get_by_role("textbox", name="One or two sentences"), "Shipping was late.")
    press(page, "Track")
    expect(page.locator(".tracked .count b")).to_have_text("9")
    expect(page.get_by_role("textbox", name="One or two sentences")).to_have_count(0)

    page.locator(NAMES, has_text="zipper").click()
    expect(page.locator(".chosen .name")).to_contain_text("zipper")
    settled(page)
    type_into(page.get_by_role("textbox", name="Rename"), "zips")
    assert "<bdi>zips</bdi>" in saved(page, "Report as HTML")[1]
    pick(page, "Merge into", "late")
    expect(page.locator(".chosen .count b")).to_have_text("21")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".chosen .count b")).to_have_text("9")
    settled(page)
    press(page, "Hide")
    expect(page.locator(NAMES)).to_have_text(["post", "zips"])
    themes = saved(page, "Save these themes")[1]
    assert sum("hidden" in each for each in json.loads(themes)["themes"]) == 1

    april = [["Tops", f"0{1 + at % 2}/04/2024", *row[2:]] for at, row in enumerate(shop_reviews())]
    upload(page, "april.csv", as_csv(april[9:]))
    page.get_by_text("Day first", exact=True).click()
    expect(page.locator(".tracked .count b")).to_have_text("9")
    expect(page.locator(NAMES)).to_have_text(["post", "zips"])
    pick(page, "Changes since", "shop.csv")
    expect(page.locator(".changes tr", has_text="zips")).to_contain_text("20% 5.9%")
    settled(page)
    page.locator(".note .link", has_text="late").click()
    expect(page.locator(NAMES)).to_have_count(3)

    upload(page, "mine.json", themes.replace('"zips"', '""'))
    expect(page.get_by_text("A theme needs a name.")).to_be_in_viewport()
    upload(page, "mine.json", themes)
    expect(page.locator(NAMES)).to_have_text(["post", "zips"])
    expect(page.locator(".file-name")).to_have_text("april.csv")
