import csv
import json
from html.parser import HTMLParser

import pytest
from pytest import approx

from tests.shop import as_csv, shop_reviews

ROWS = shop_reviews()


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def report(run, shop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(content, *arguments):
        (tmp_path / "in.csv").write_bytes(content)
        return run("report", "in.csv", "-c", shop.path, "--encoder", "off", *arguments)

    return call


def test_json_counts_and_quotes_are_true(report, tmp_path):
    rows = [["Hats", "", "positive", ""], *ROWS, ROWS[3]]
    found = json.loads(report(as_csv(rows), "--json", "--by", "KIND")[1])
    assert [theme["rows"] for theme in found["complaints"]] == [
        [*range(1, 13), 61],
        list(range(13, 22)),
    ]
    for theme in found["complaints"] + found["praise"]:
        assert (theme["count"], theme["share"]) == (len(theme["rows"]), len(theme["rows"]) / 61)
        assert len(set(theme["quotes"])) == len(theme["quotes"]) > 0
        assert set(theme["said"]) <= set(theme["words"]) - set(theme["name"].split())
        for quote in theme["quotes"]:
            assert any(quote in rows[row][-1] for row in theme["rows"])
            assert any(word in quote.lower() for word in theme["words"])
    (by_kind,) = found["slices"]
    assert {each["value"]: each["count"] for each in by_kind["slices"]} == {
        "Tops": 39,
        "Coats": 21,
        "Hats": 2,
    }
    assert found["duplicates"] == {
        "count": 1,
        "most_repeated": [{"text": ROWS[3][-1], "rows": [4, 61]}],
    }
    assert (found["scores"]["accuracy"], found["scores"]["majority_baseline"]) == (48 / 61, 39 / 61)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_the_html_shows_themes_slices_and_scores_with_the_files_own_row_numbers(report, tmp_path):
    code, out, _ = report(as_csv(ROWS))
    page = Page(tmp_path / "report.html")
    text = " ".join(page.text.split())
    assert (code, out.split()[:2]) == (0, ["Complaints:", "zipper"])
    for part in ("12 20%", "By month of date", "By kind", "80.0%", "majority baseline 65.0%"):
        assert part in text
    assert "The delivery was late. row 14" in text
    assert ", ".join(map(str, range(2, 14))) in text
    assert '<span style="--s:1.0">late</span>' in (tmp_path / "report.html").read_text("utf-8")


def test_an_earlier_report_is_kept_unless_it_is_named(report, tmp_path):
    (earlier := tmp_path / "report.html").write_text("March")
    assert "Wrote report-2.html." in report(as_csv(ROWS))[2]
    assert earlier.read_text() == "March"
    report(as_csv(ROWS), "-o", "report.html")
    assert earlier.read_bytes() == (tmp_path / "report-2.html").read_bytes()


def test_users_text_stays_text_and_the_file_needs_no_script_or_network(report, tmp_path):
    mean = '"><script>x</script><img src=a.png>{{7*7}}\x1b'
    rows = [[mean + kind, f"The zipper broke {mean} {at}"] for at, kind in enumerate("aaabbb")]
    report(as_csv([*rows, rows[0]], (mean, "text")), "--by", "1")
    page = Page(tmp_path / "report.html")
    assert not {tag for tag, _ in page.tags} & {"script", "img", "link", "iframe"}
    assert all(each.get("href", "#")[0] == "#" and "src" not in each for _, each in page.tags)
    assert ("url(" in page.text, "@import" in page.text, "\x1b" in page.text) == (False,) * 3
    assert page.text.count(mean.replace("\x1b", "␛")) >= 4  # a review's tags are not quoted
    assert page.text.count("{{7*7}}␛") >= 5


def test_labels_that_the_checkpoint_lacks_cost_only_the_accuracy(report, tmp_path):
    report(as_csv([[*row[:2], "meh", row[3]] for row in ROWS]), "--label-column", "label")
    text = Page(tmp_path / "report.html").text
    assert ("There is no accuracy" in text, "zipper" in text) == (True, True)


def test_a_sentence_with_no_end_is_quoted_where_it_complains(report):
    texts = [["it is " * 100 + f"so the zipper broke {at}" + " it is" * 100] for at in range(2)]
    (theme,) = json.loads(report(as_csv(texts, ["text"]), "--json")[1])["complaints"]
    for quote in theme["quotes"]:
        assert (len(quote) <= 300, "zipper broke" in quote) == (True, True)
        assert any(quote in text for (text,) in texts)


def test_only_counts_its_rows_and_numbers_them_in_the_whole_file(report):
    only = ["--only", "KIND=hats", "--only", "kind=Tops", "--only", "date=2024-01"]
    found = json.loads(
        report(as_csv([*ROWS, ["Tops", "2024-02-01", "", "n/a"]]), "--json", *only)[1]
    )
    assert (found["count"], found["scores"]["count"], found["non_answers"]) == (10, 10, 0)
    assert [(theme["rows"], theme["share"]) for theme in found["complaints"]] == [([20], 0.1)]


def test_placeholders_are_counted_apart_and_give_a_slice_no_share(report):
    rows = [*ROWS, *[["Socks", "2024-02-01", "", "n/a"]] * 2]
    found = json.loads(report(as_csv(rows), "--json", "--by", "kind")[1])
    socks = found["slices"][0]["slices"][2]
    assert (found["skipped"], found["non_answers"], socks["count"], socks["share"]) == (
        2,
        2,
        2,
        None,
    )


def test_defined_themes_come_in_order_and_top_cuts_the_others(report):
    themes = [
        "post=Shipping was late.",
        "zips=The zipper broke.",
        "post=A late parcel.",
        "a=Fillerab",
    ]
    arguments = [part for theme in themes for part in ("--theme", theme)]
    found = json.loads(report(as_csv(ROWS), "--json", "--top", "1", *arguments)[1])
    assert [(each["name"], each["count"]) for each in found["defined"]] == [
        ("post", 9),
        ("zips", 12),
        ("a", 0),
    ]
    assert found["defined"][0].keys() == found["complaints"][0].keys()
    assert (len(found["complaints"]), len(found["praise"]), found["method"]) == (1, 1, "words")


def test_the_rows_file_has_the_reports_counts(report, tmp_path):
    rows = [["=Hats", "", "positive", ""], *ROWS]
    arguments = "--json", "--rows", "rows.csv", "--theme", "post=Shipping was late."
    found = json.loads(report(as_csv(rows), *arguments)[1])
    with (tmp_path / "rows.csv").open(encoding="utf-8", newline="") as file:
        written = list(csv.DictReader(file))
    assert (len(written), written[0]["kind"], written[1]["row"]) == (61, "'=Hats", "3")
    for key, title in (("defined", "Tracked"), ("complaints", "Complaints"), ("praise", "Praise")):
        for theme in found[key]:
            column = [each[f"{title}: {theme['name']}"] for each in written]
            assert [at for at, cell in enumerate(column) if cell] == theme["rows"]
            assert all(theme["name"] in written[at]["themes"] for at in theme["rows"])
    assert written[1]["Complaints: zipper broke"] == "The zipper broke."


def test_stars_and_months_are_given_for_each_theme_and_open_the_report(report, tmp_path):
    rows = [[*row[:2], 2 if at < 12 else 5 - at % 2, row[3]] for at, row in enumerate(ROWS)]
    content = as_csv(rows, ("kind", "date", "rating", "text"))
    found = json.loads(report(content, "--json", "-o", "report.html")[1])
    zipper = found["complaints"][0]
    assert (zipper["rating"], zipper["months"]) == ({"with": 2, "without": 4.5}, [12, 0])
    assert zipper["change"]["interval"] == approx([-0.5768, -0.2086], abs=1e-3)
    assert [theme["change"]["direction"] for theme in found["complaints"]] == [-1, -1]
    text = " ".join(Page(tmp_path / "report.html").text.split())
    for sentence in (
        "The commonest complaint is “zipper broke” (12 reviews, 20%)",
        "2.0 stars with it, 4.5 without",
        "“zipper broke” fell from 40% of reviews in Jan 2024 to 0% in Feb 2024",
        "stands out where kind is Coats: 60% of those reviews say it, against 20% of all",
    ):
        assert sentence in text


def test_a_change_that_one_of_many_themes_could_show_by_chance_is_not_marked(report):
    rows = [
        ["2024-01-15" if at < 8 or at > 44 else "2024-02-15", row[3]] for at, row in enumerate(ROWS)
    ]
    found = json.loads(report(as_csv(rows, ("date", "text")), "--json")[1])
    change = found["complaints"][0]["change"]
    assert (0.0125 < change["p"] < 0.05, change["direction"]) == (True, 0)


def test_chance_is_no_change_and_since_moves_the_periods(report):
    rows = [[f"2024-0{1 + at % 5}-15", row[3]] for at, row in enumerate(ROWS)]
    found = json.loads(report(as_csv(rows, ("date", "text")), "--json", "--since", "2024-05")[1])
    assert (found["months"]["since"], found["months"]["counts"]) == ("2024-05", [12] * 5)
    change = found["complaints"][0]["change"]
    assert (change["before"], change["after"], change["direction"]) == (10 / 48, 2 / 12, 0)
    assert found["complaints"][0]["rating"] is None


def test_the_order_of_day_and_month_is_asked_for(report):
    dated = [[f"0{1 + at % 2}/06/2024", row[3]] for at, row in enumerate(ROWS)]
    content = as_csv(dated, ("date", "text"))
    code, _, err = report(content)
    assert (code, "01/06/2024" in err, "--day-first or --month-first" in err) == (1, True, True)
    day, month = (
        json.loads(report(content, "--json", f"--{x}-first")[1]) for x in ("day", "month")
    )
    assert (day["months"], month["months"]["values"]) == (None, ["2024-01", "2024-02"])


def test_a_wrapped_function_gives_the_same_themes(report, shop, tmp_path, monkeypatch):
    code = f"import han\nm = han.load({str(shop.path)!r})\nw = han.wrap(m.predict_proba, m.labels)"
    (tmp_path / "wrapped_shop.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    found = json.loads(report(as_csv(ROWS), "-c", "py:wrapped_shop:w", "--json", "-o", "a.html")[1])
    late = next(theme for theme in found["complaints"] if "late" in theme["name"])
    assert (late["rows"], late["cost"]["stars"] < 0) == (list(range(12, 21)), True)
    assert "The delivery was late." in Page(tmp_path / "a.html").text


def test_a_pages_own_text_is_in_no_theme(report):
    rows = [[f"<p>The zipper <b>broke</b> on {at}.</p>"] for at in range(4)]
    (theme,) = json.loads(report(as_csv(rows, ["text"]), "--json")[1])["complaints"]
    assert (theme["name"], set(theme["words"])) == ("zipper broke", {"zipper", "broke"})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--by", "shop"], 'no column "shop"'),
        (["--by", "text"], "holds the reviews"),
        (["-o", "in.csv"], "over the input"),
        (["-o", "out.pdf"], "in .html"),
        (["--only", "kind"], "needs a column and a value"),
        (["--only", "kind=Socks"], 'has "Tops", "Coats", "Hats"'),
        (["--only", "kind=Hats", "--only", "date=2024-02"], "No row of in.csv has kind=Hats and"),
        (["--theme", "zips"], "needs a name and an example"),
        (["--top", "0"], "1 or more"),
        (["--since", "March"], "such as 2024-03"),
        (["--since", "2025-01"], "from 2024-01 to 2024-02"),
        (["--since", "2024-02", "--since-file", "in.csv"], "Give one of them"),
        (["--rows", "in.csv"], "over the input"),
        (["--saved-themes", "none.json"], "Can't read none.json"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(report, tmp_path, arguments, message):
    code, _, err = report(as_csv(ROWS), *arguments)
    assert (code, message in err) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]
