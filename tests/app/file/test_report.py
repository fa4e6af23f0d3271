from playwright.sync_api import expect

from tests.app.file.test_page import pick, upload
from tests.app.steps import settled
from tests.shop import as_csv, shop_reviews


def test_a_theme_lists_its_reviews_and_the_download_has_the_chosen_slices(visit):
    page = visit("file", {"viewport": {"width": 1366, "height": 2400}}, checkpoint="shop")
    upload(page, "shop.csv", as_csv(shop_reviews()))
    grid = page.locator(".st-key-report [role=grid]")
    for name, count in (("zipper", 12), ("delivery", 9)):
        theme = page.locator(".complaints button", has_text=name)
        theme.click()
        expect(theme).to_have_attribute("aria-pressed", "true")
        expect(grid).to_have_attribute("aria-rowcount", str(count + 1))
        settled(page)
    expect(page.locator(".slices")).to_have_count(2)

    pick(page, "Slice by", "kind")
    expect(page.locator(".slices tbody th")).to_have_text(["Tops", "Coats", "Hats"])
    expect(page.locator(".chosen h3")).to_contain_text("delivery")
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Report as HTML").click()
    saved = download.value.path().read_text("utf-8")
    assert ("Coats" in saved, "2024-01" in saved) == (True, False)


def test_a_slices_themes_are_in_view_on_a_phone(visit):
    page = visit("file", {"viewport": {"width": 400, "height": 4000}}, checkpoint="shop")
    upload(page, "shop.csv", as_csv(shop_reviews()))
    expect(page.locator("td.leading > span").first).to_be_visible()
    frame = page.locator(".scroll").first
    assert frame.evaluate("frame => frame.scrollWidth - frame.clientWidth") == 0
