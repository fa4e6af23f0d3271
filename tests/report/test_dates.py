import pytest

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
        "20240314",
        "1710400000",
        "1710400000000",
    ],
)
def test_dates_as_people_write_them(written):
    assert find_months("Date", [written]) == ({written: "2024-03"}, "")


@pytest.mark.parametrize(
    "written", ["1710400000", "20240314", "May", "March 14", "size 12", "2024", "1.2.3", "2024-77"]
)
def test_other_things_are_not_dates(written):
    assert find_months("order", [written]) is None


def test_one_date_settles_the_order_for_its_column():
    assert find_months("on", ["01/02/2024", "13/02/2024"]).of["01/02/2024"] == "2024-02"
    assert find_months("on", ["01/02/2024", "02/13/2024"]).of["01/02/2024"] == "2024-01"


def test_an_order_that_is_a_guess_is_said():
    months = find_months("on", ["01/02/2024"])
    assert (months.of["01/02/2024"], "month first" in months.note) == ("2024-01", True)
