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
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_text("utf-8-sig")


def test_a_theme_lists_its_reviews_and_a_slice_has_its_own_report(visit):
    page = opened(visit)
    page.locator(NAMES).first.click()
    expect(page.locator(".st-key-report [role=grid]")).to_have_attribute("aria-rowcount", "13")

    pick(page, "Slice by", "kind")
    expect(page.locator(".slices tbody th")).to_have_text(["Tops", "Coats", "Hats"])
    settled(page)
    press(page, "Hats")
    expect(page.locator(".lead")).to_have_text("Only the 1 review where kind is Hats")
    expect(page.locator(NAMES)).to_have_count(1)
    assert "Coats" not in saved(page, "Report as HTML")
    rows = csv.DictReader(saved(page, "Themes by row as CSV").splitlines())
    assert [(row["row"], "late" in row["themes"]) for row in rows] == [("22", True)]


def test_themes_are_tracked_renamed_merged_hidden_and_saved(visit):
    page = opened(visit)
    page.get_by_role("button", name="Track a theme").click()
    type_into(page.get_by_role("textbox", name="Name", exact=True), "post")
    type_into(page.get_by_role("textbox", name="One or two sentences"), "Shipping was late.")
    press(page, "Track")
    expect(page.locator(".tracked .count b")).to_have_text("9")
    expect(page.locator(".chosen")).to_contain_text("The parcel arrived late.")
    page.keyboard.press("Escape")

    page.locator(NAMES, has_text="zipper").click()
    expect(page.locator(".chosen .name")).to_contain_text("zipper")
    settled(page)
    type_into(page.get_by_role("textbox", name="Rename"), "zips\n")
    expect(page.locator(".chosen .name")).to_contain_text("zips")
    pick(page, "Merge into", "late")
    expect(page.locator(".chosen .count b")).to_have_text("21")
    page.get_by_role("button", name="Undo").click()
    page.locator(NAMES, has_text="zips").click()
    expect(page.locator(".chosen .count b")).to_have_text("12")
    settled(page)
    press(page, "Hide")
    expect(page.locator(NAMES, has_text="zips")).to_have_count(0)

    page.get_by_role("button", name="Saved themes").click()
    themes = saved(page, "Save these themes")
    assert [each["name"] for each in json.loads(themes)["themes"] if "hidden" in each] == ["zips"]
    page.keyboard.press("Escape")
    upload(page, "next.csv", as_csv(shop_reviews()[:40]))
    expect(page.locator(NAMES, has_text="zipper")).to_have_count(1)
    settled(page)
    page.get_by_role("button", name="Saved themes").click()
    file = {"name": "a.json", "mimeType": "application/json", "buffer": themes.encode()}
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)
    expect(page.locator(".tracked .count b")).to_have_text("9")
    expect(page.locator(NAMES, has_text="zipper")).to_have_count(0)


def test_a_slices_themes_are_in_view_on_a_phone(visit):
    page = opened(visit, width=400)
    expect(page.locator("td.leading > span").first).to_be_visible()
    frame = page.locator(".scroll:has(.slices)").first
    assert frame.evaluate("frame => frame.scrollWidth - frame.clientWidth") == 0
