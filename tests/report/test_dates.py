from datetime import date

import pytest

from han.report import dates
from han.report.dates import find_months


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-14",
        "2024-03-14T23:59:00-08:00",
        "2024/3/14 9:05",
        "2024-03",
        "2024年3月14日",
        "14/03/2024",
        "3/14/24 9:05 PM",
        "14.3.2024",
        "March 14, 2024",
        "14th Mar 2024",
        "14-Mar-24",
        "Mar 2024",
        "Thu, 14 Mar 2024 09:05:00 GMT",
        "Reviewed in Canada on March 14, 2024",
        "03 14, 2024",
        "Thu Mar 14 08:10:00 +0000 2024",
        "14/Mar/24 8:10 AM",
        "03/2024",
        "Mar-24",
        "2024-03-14 08:10:00.123 UTC",
        "1710400000.0",
        "1710400000000000000",
        "45365",
        "45365,34",
        "202403140810",
        "20240314",
        "1710400000",
        "1710400000000",
    ],
)
def test_dates_as_people_write_them(written):
    assert find_months("Date", [written]) == ({written: "2024-03"}, "", "")


@pytest.mark.parametrize(
    "written",
    [
        "1710400000",
        "20240314",
        "May",
        "March 14",
        "size 12",
        "2024",
        "1.2.3",
        "10.1.12",
        "45365",
        "12.2014",
        "2024-77",
    ],
)
def test_other_things_are_not_dates(written):
    assert find_months("order", [written]) is None


def test_one_date_settles_the_order_for_its_column():
    assert find_months("on", ["01/02/2024", "13/02/2024"]).of["01/02/2024"] == "2024-02"
    assert find_months("on", ["01/02/2024", "02/13/2024"]).of["01/02/2024"] == "2024-01"


@pytest.mark.parametrize(
    ("values", "asked"),
    [
        (["01/06/2024", "02/06/2024"], True),
        (["01.06.24 9:05", "02.06.24 9:05"], True),
        (["13/06/2024", "06/14/2024", "01/06/2024"], True),
        (["13/06/2024", "06/14/2024", "06/06/2024"], False),
        (["13/06/2024", "01/06/2024"], False),
        (["01/01/2024", "02/02/2024"], False),
    ],
)
def test_the_order_is_asked_for_where_it_changes_the_months(values, asked):
    assert bool(find_months("on", values).question) == asked
    answered = find_months("on", values, day_first=True)
    assert (answered.question, list(answered.of)) == ("", values)


def test_an_answer_moves_only_the_dates_that_could_be_either():
    values = ["13/06/2024", "06/14/2024", "01/06/2024"]
    day, month = (find_months("on", values, answer) for answer in (True, False))
    assert list(day.of.values()) == ["2024-06"] * 3
    assert list(month.of.values()) == ["2024-06", "2024-06", "2024-01"]
    assert "13/06/2024" in day.note


@pytest.mark.parametrize(
    ("values", "months"),
    [
        (["03/11/98", "03/25/98"], {"1998-03"}),
        ([f"24-03-{day:02}" for day in range(1, 31)], {"2024-03"}),
        ([f"{day:02}-03-14" for day in range(1, 31)], {"2014-03"}),
        (["01/11/23", "01/12/24", "01/13/24"], {"2023-01", "2024-01"}),
        (["01.11.2023", "21.12.2024"], {"2023-11", "2024-12"}),
        (["13/02/2024", "01/02/2024", "2024-02-03"], {"2024-02"}),
    ],
)
def test_one_format_reads_the_whole_column(values, months):
    found = find_months("order", values).of
    assert (list(found), set(found.values())) == (values, months)


@pytest.mark.parametrize("name", ["at", "Submitted At", "unixReviewTime", "created_utc"])
def test_a_number_is_a_date_under_a_dates_name(name):
    assert find_months(name, ["1415002200"]) == ({"1415002200": "2014-11"}, "", "")


@pytest.mark.parametrize(
    ("name", "value"),
    [("creator_id", "915002200"), ("creator", "915002200"), ("appVersion", "2024.1.2")],
)
def test_ids_and_versions_are_not_dates(name, value):
    assert find_months(name, [value]) is None


def test_an_order_that_puts_dates_in_the_future_loses(monkeypatch):
    monkeypatch.setattr(dates, "date", type("date", (date,), {"today": lambda: date(2026, 6, 1)}))
    assert find_months("on", ["22-03-27"]).of == {"22-03-27": "2022-03"}
