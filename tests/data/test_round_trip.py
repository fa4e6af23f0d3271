"""Any table that csv, pandas or openpyxl wrote reads back cell for cell."""

import csv
import io
from pathlib import Path

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from han.data import ReadOptions, Reason, Source, read_table
from tests.data.saving import workbook

PIECES = [*",;|\t\"' \n\\", "\r\n", '""', "Good soup", "$1,200", "5", "007", "é", "好", "👎"]
PIECES += ["review", "Total", "Why?", "=1+1 is", "#N/A", "2026-03-01", "sep=;", "<b>"]
HEADERS = [
    ["text"],
    ["text", "label"],
    ["stars", "Review"],
    ["id", "Customer Comment", "rating", "shop"],
    ["reviews.text", "What did you like, and why?", "Price; in €"],
]


def tables(pieces):
    cells = st.lists(st.sampled_from(pieces), max_size=7).map("".join)

    def under(header):
        row = st.lists(cells, min_size=len(header), max_size=len(header))
        rows = st.lists(row.filter(lambda each: "".join(each).strip()), min_size=1, max_size=6)
        return rows.map(lambda each: (header, each))

    return st.sampled_from(HEADERS).flatmap(under)


def read_back(name, content, header):
    table = read_table(Source(name, lambda: io.BytesIO(content), len(content)), None, None)
    assert table.columns == header
    rows = list(ReadOptions(("1",), "").choose(Path(name), table).rows())
    assert Reason.CELL_COUNT not in [row.problem.reason for row in rows if row.problem]
    return [row.cells for row in rows]


@settings(max_examples=60)
@given(
    st.sampled_from(",;\t|"),
    tables([*PIECES, "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_csv(separator, table, quoting):
    (header, rows), file = table, io.StringIO(newline="")
    csv.writer(file, delimiter=separator, quoting=quoting).writerows([header, *rows])
    assert read_back("a.csv", file.getvalue().encode(), header) == rows


@settings(max_examples=60)
@given(st.sampled_from(",;\t|"), tables(PIECES), st.booleans())
def test_pandas(separator, table, index):
    header, rows = table
    content = pd.DataFrame(rows, columns=header).to_csv(sep=separator, index=index).encode()
    found = read_back("a.csv", content, ["column 1"] * index + header)
    assert [row[index:] for row in found] == rows


@given(tables([each for each in PIECES if each != "\r\n"]))  # XML reads it as \n
def test_openpyxl(table):
    header, rows = table
    rows = [[cell if cell.strip() else "" for cell in row] for row in rows]
    assert read_back("a.xlsx", workbook(header, *rows), header) == rows
