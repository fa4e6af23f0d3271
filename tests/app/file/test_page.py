import csv
import re

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from tests.app.steps import WORDS, press, settled, tick, type_into
from tests.cases import SAMPLE

CHART = "[data-testid=stVegaLiteChart]"
TALL = {"viewport": {"width": 1366, "height": 2400}}


@pytest.fixture
def page(visit):
    return visit("file", TALL, checkpoint="stars")


def upload(page, name, content):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    for another in page.locator("details:not([open])").get_by_text("Open another file").all():
        another.click()
    page.locator(".uploader input").set_input_files(file)


def pick(page, control, option):
    settled(page)
    field = page.get_by_role("combobox", name=re.compile(control))
    # A scroll closes the list, and is announced a frame late. Only Playwright clicks that soon.
    field.scroll_into_view_if_needed()
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    field.click()
    page.get_by_role("option", name=option).click()
    if control in ("Text columns", "Slice by"):  # these stay open; Escape may clear any other
        page.keyboard.press("Escape")


def listed(page, count):
    # During a rerun, the old line and the new one can both be there.
    expect(page.get_by_text(re.compile(rf"^{count} of \d+ reviews"))).to_have_count(1)
    settled(page)


def table(page):
    return page.locator('[class*="st-key-reviews-"] [data-testid=stDataFrame]')


def click_row(page, place):
    """A table takes a click only once it has seen the pointer come."""
    table(page).hover(position={"x": 190, "y": 52 + 35 * place})
    table(page).click(position={"x": 200, "y": 52 + 35 * place})


def opened(page):
    """The heading of the heatmap."""
    return page.locator("b", has_text=re.compile(r"^Row \d+$"))


def test_a_row_opens_in_view_and_a_score_lists_its_rows_whatever_was_filtered(visit, model):
    page = visit("file", {"viewport": {"width": 1280, "height": 800}}, checkpoint="stars")
    rows = list(csv.DictReader(SAMPLE.read_text("utf-8").splitlines(keepends=True)))
    results = model.explain_many(row["text"] for row in rows)
    cells = {}
    for number, (row, result) in enumerate(zip(rows, results, strict=True), start=2):
        names = (model.label_names[each] for each in (row["stars"], result.label))
        cells.setdefault("True {}, predicted {}:".format(*names), []).append(number)
    home, *others = cells  # the first holds row 2
    other = max(others, key=lambda name: len(cells[name]))

    press(page, "Open the sample")
    listed(page, 40)
    expect(page.locator(CHART)).to_have_count(0)
    expect(page.get_by_role("button", name="Report as HTML")).to_be_visible()
    table(page).evaluate("table => table.scrollIntoView({block: 'end'})")
    click_row(page, 2)
    expect(opened(page)).to_have_text("Row 4")
    expect(page.locator(WORDS).first).to_be_in_viewport()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(opened(page)).to_have_text("Row 2")
    page.get_by_role("radio", name="Problems").click()
    expect(opened(page)).to_have_count(0)
    page.get_by_role("button", name=other).click()
    listed(page, len(cells[other]))
    page.get_by_role("button", name=re.compile("stars says")).click()
    listed(page, 40)
    expect(opened(page)).to_have_text("Row 2")
    page.get_by_role("button", name=other).click()
    listed(page, len(cells[other]))
    click_row(page, 0)
    expect(opened(page)).to_have_text(f"Row {cells[other][0]}")
    expect(page.locator(WORDS)).to_have_text(
        [word.text for word, _ in results[cells[other][0] - 2].words()]
    )
    page.get_by_role("button", name=home).click()
    expect(page.get_by_role("button", name=home)).to_have_attribute("aria-pressed", "true")
    listed(page, len(cells[home]))

    tick(page, "twin")
    figures = page.get_by_text(re.compile(r"twin gains \d+ and loses"))
    gained = re.search(r"gains (\d+)", figures.inner_text())[1]
    settled(page)
    page.get_by_role("button", name=re.compile("rows? gained")).click()
    listed(page, gained)


def test_results_and_filters_outlast_a_bad_file_a_new_label_column_other_pages_and_a_reload(page):
    upload(
        page,
        "shop.csv",
        "product,text,stars,rating\nKettle,I don’t like the soup.,1,2\n\n"
        "Café set,The soup was good.,5,4\nKettle,Good soup and good food.,,5\n",
    )
    expect(page.get_by_text('Labels could be in "stars", "rating"')).to_be_visible()
    pick(page, "Label column", "stars")
    expect(page.get_by_text("on 2 reviews; 1 more with no label")).to_be_visible()
    type_into(page.get_by_label("Follow one word"), "soup.")
    page.keyboard.press("Enter")
    expect(page.get_by_text("then by true label")).to_be_visible()
    expect(page.locator(CHART).last).to_contain_text("No label")
    type_into(page.get_by_label("Follow one word"), " ")
    page.keyboard.press("Enter")
    expect(page.get_by_text("then by true label")).to_have_count(0)
    settled(page)
    for phrase, count in (("kettle", 2), ("don't", 1)):
        type_into(page.get_by_placeholder("Search every column"), phrase)
        page.keyboard.press("Enter")
        listed(page, count)
    expect(table(page).locator("td", has_text="Kettle")).to_have_count(1)

    upload(page, "bad.xlsx", b"PK\x03\x04 and no more")
    expect(page.get_by_text("bad.xlsx: it is damaged")).to_be_visible()
    page.get_by_role("button", name="Close the file").click()
    expect(page.locator(".kept b")).to_have_text(["bad.xlsx", "shop.csv"])
    page.get_by_role("button", name="Delete", exact=True).first.click()
    press(page, "Delete it")
    expect(page.locator(".kept b")).to_have_text(["shop.csv"])
    press(page, "Open")
    listed(page, 1)
    pick(page, "Label column", "rating")
    expect(page.get_by_text("on 3 reviews")).to_be_visible()
    page.get_by_role("link", name="Words").click()
    expect(page.get_by_text("One word, many reviews")).to_be_visible()
    page.get_by_role("link", name="Explore a file").click()
    expect(page.get_by_text("on 3 reviews")).to_be_visible()
    listed(page, 1)
    page.reload()
    expect(page.get_by_text("on 3 reviews")).to_be_visible()
    listed(page, 1)

    with page.expect_download() as download:
        page.get_by_role("button", name="Results as CSV").click()
    lines = download.value.path().read_text("utf-8").splitlines()
    assert [line.split(",")[0] for line in lines] == [
        *("\ufeffproduct", "Kettle", "", "Café set", "Kettle")
    ]


def test_the_controls_change_how_a_file_is_read(page, tmp_path):
    first_rows = page.get_by_test_id("stDataFrame").first
    upload(page, "a.csv", "title,body,mood\nTrès bon,Le café était très bon.,up\n".encode("cp1252"))
    expect(page.get_by_text("2 columns that could hold the text")).to_be_visible()
    pick(page, "Encoding", "cp1251")
    expect(first_rows).to_contain_text("Trиs bon")
    pick(page, "Encoding", "cp1252")
    expect(first_rows).to_contain_text("Très bon")
    for name in ("title", "body"):
        pick(page, "Text columns", name)
    pick(page, "Label column", "mood")
    expect(page.get_by_text('text from "title" and "body", labels from "mood"')).to_be_visible()
    expect(page.get_by_text("No scores for stars")).to_be_visible()
    pick(page, "“up” means", "5 stars")
    expect(page.get_by_role("button", name=re.compile("^True 5 stars.*: 1$"))).to_be_visible()

    book = Workbook()
    book.active.append(["The soup was good."])
    for row in (["Good food"], ["Bad food"], ["Lovely soup"]):
        (book["May"] if "May" in book else book.create_sheet("May")).append(row)
    book.save(tmp_path / "b.xlsx")
    upload(page, "b.xlsx", (tmp_path / "b.xlsx").read_bytes())
    expect(page.get_by_role("heading", name="a.csv")).to_have_count(0)
    pick(page, "Sheet", "May")
    listed(page, 3)
    pick(page, "Header", re.compile("^Row 1$"))
    listed(page, 2)


def test_a_slow_function_holds_up_no_checkpoint_can_be_stopped_and_opens_a_comparison(visit, own):
    rows = [f"The soup was {'not' if at % 4 else 'so'} good on day {at}." for at in range(60)]
    rows[0] = "<b>Lovely</b> soup."
    hold = own.mine.with_name("hold")
    hold.touch()
    try:
        page = visit("file", TALL, own.url, checkpoint=["stars", "tally"])
        upload(page, "days.txt", "\n".join(rows))
        listed(page, 60)
        expect(reading := page.get_by_text("tally is reading 60 reviews")).to_be_visible()
        page.locator('[class*="st-key-stop-"]').first.get_by_role("button").click()
        expect(reading).to_have_count(0)
        page.get_by_role("button", name="Start again").click()
        expect(reading).to_be_visible()
    finally:
        hold.unlink()
    expect(page.get_by_role("button", name="Report as HTML")).to_be_visible()
    page.get_by_role("radio", name=re.compile("“.*(not|so).*” [-+]")).first.click()
    expect(page.locator(".verdict-line")).to_contain_text("tally:")
    expect(page.locator(".han-several [data-phrase]").first).to_contain_text("The soup was")
    settled(page)
    click_row(page, 0)
    expect(page.locator(".han-skipped").first).to_have_text("<b>")
