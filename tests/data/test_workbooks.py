import datetime
import io
from pathlib import Path

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from han import HanError
from han.data import ReadOptions, open_corpus
from tests.data.saving import read, written, zipped

GOOD = "The soup was very good."
ANSWERS = [["Guest", "How was it?", "Stars?"], ["Al", GOOD, 5]]
CELL = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'


def saved(tmp_path, change=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(sheet)
    book.save(file)
    return written(tmp_path, "a.xlsx", file.getvalue())


def test_cells_read_as_the_sheet_shows_them(tmp_path):
    def pad(sheet):
        sheet["D2"].number_format = sheet["B2"].number_format = "00000"

    row = [None, GOOD, "007", 501, 3.5, datetime.datetime(2026, 3, 1), "#N/A", "=A1 & B1"]
    path = saved(tmp_path, pad, Data=[[None, "text", *"abcdef"], row])
    (found,) = open_corpus(path).rows()
    assert found.cells == ["", GOOD, "007", "00501", "3.5", "2026-03-01", "#N/A", "=A1 & B1"]


@pytest.mark.parametrize(
    "cover",
    [
        [],
        [["Spring survey"], *[["The answers are on the next sheet."]] * 5],
        [["Rating", "Count"], *[[stars, 9] for stars in range(5)]],
    ],
)
def test_the_sheet_of_reviews_is_found_behind_a_cover(tmp_path, cover):
    corpus = open_corpus(saved(tmp_path, Cover=cover, Answers=ANSWERS))
    assert [(row.text, row.label) for row in corpus.rows()] == [(GOOD, "5")]
    assert ("--sheet" in corpus.describe()) == bool(cover)


def test_rows_are_read_again_without_the_file(tmp_path, monkeypatch):
    opened = []

    class Counted:
        @staticmethod
        def from_filelike(file):
            opened.append(file)
            return CalamineWorkbook.from_filelike(file)

    monkeypatch.setattr("python_calamine.CalamineWorkbook", Counted)
    corpus = open_corpus(saved(tmp_path, Answers=ANSWERS))
    assert list(corpus.rows()) == list(corpus.rows())
    assert len(opened) == 1


def test_a_cell_far_out_is_refused_before_memory_is_taken_for_it(tmp_path):
    with pytest.raises(HanError, match="spans 5,000 rows by 16,384 columns"):
        read(saved(tmp_path, lambda sheet: sheet.cell(5000, 16384, "x"), Answers=ANSWERS))


@pytest.mark.parametrize("days", [10**10, 1e300, -1e12])
def test_a_duration_past_any_calendar_reads_as_its_number(tmp_path, days):
    def timed(sheet):
        sheet["D2"], sheet["D2"].number_format = days, "[h]:mm:ss"

    (row,) = open_corpus(saved(tmp_path, timed, Answers=ANSWERS), label_column="3").rows()
    assert (row.text, row.label, float(row.cells[3])) == (GOOD, "5", days)


@pytest.mark.parametrize("sheet", ["Long", "Negative"])
def test_such_a_duration_in_an_old_workbook_is_refused_by_its_row(sheet):
    with pytest.raises(HanError, match="Row 42 has a duration"):
        list(ReadOptions(sheet=sheet).open(Path(__file__).with_name("durations.xls")).rows())


def opendocument(tmp_path, ending):
    """The answers, then 900,000 blank rows, then a row with this after 100 blank cells."""
    blank = '<table:table-cell table:number-columns-repeated="100"/>'
    rows = [f"<table:table-row>{''.join(map(CELL.format, row))}" for row in ANSWERS]
    rows += [f'<table:table-row table:number-rows-repeated="900000">{blank}']
    rows += [f"<table:table-row>{blank}{ending}", ""]
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    sheet = f'<table:table table:name="Answers">{"</table:table-row>".join(rows)}</table:table>'
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<a {' '.join(spaces)}>{sheet}</a>",
    }
    return written(tmp_path, "a.ods", zipped(parts))


def test_opendocument_is_read_unless_a_cell_is_far_out(tmp_path):
    assert read(opendocument(tmp_path, "")) == [(GOOD, "5")]
    with pytest.raises(HanError, match="spans 900,003 rows by 101 columns"):
        read(opendocument(tmp_path, CELL.format("x")))


def test_of_two_sheets_of_reviews_the_first_is_read(tmp_path):
    path = saved(tmp_path, May=ANSWERS + ANSWERS[1:] * 40, June=ANSWERS + ANSWERS[1:] * 50)
    assert open_corpus(path).table.sheet == "May"
