import json
from html.parser import HTMLParser

import pytest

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
        return run("report", "in.csv", "-c", shop.path, *arguments)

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
    assert (code, out.split()[:2]) == (0, ["Complaints:", "zipper,"])
    for part in ("12 20%", "By month of date", "By kind", "80.0%", "majority baseline 65.0%"):
        assert part in text
    assert "The delivery was late. row 14" in text
    assert ", ".join(map(str, range(2, 14))) in text
    assert '<span style="--s:1.0">late</span>' in (tmp_path / "report.html").read_text("utf-8")


def test_users_text_stays_text_and_the_file_needs_no_script_or_network(report, tmp_path):
    mean = '"><script>x</script><img src=a.png>{{7*7}}\x1b'
    rows = [[mean + kind, f"The zipper broke {mean} {at}"] for at, kind in enumerate("aaabbb")]
    report(as_csv([*rows, rows[0]], (mean, "text")), "--by", "1")
    page = Page(tmp_path / "report.html")
    assert not {tag for tag, _ in page.tags} & {"script", "img", "link", "iframe"}
    assert all(each.get("href", "#")[0] == "#" and "src" not in each for _, each in page.tags)
    assert ("url(" in page.text, "@import" in page.text, "\x1b" in page.text) == (False,) * 3
    assert page.text.count(mean.replace("\x1b", "␛")) >= 6


def test_labels_that_the_checkpoint_lacks_cost_only_the_accuracy(report, tmp_path):
    report(as_csv([[*row[:2], "meh", row[3]] for row in ROWS]), "--label-column", "label")
    text = Page(tmp_path / "report.html").text
    assert ("There is no accuracy" in text, "zipper" in text) == (True, True)


def test_a_clause_too_long_to_quote_is_cut_round_its_thing(report):
    texts = [["it is " * 100 + f"so the zipper broke {at}" + " it is" * 100] for at in range(2)]
    (theme,) = json.loads(report(as_csv(texts, ["text"]), "--json")[1])["complaints"]
    for quote in theme["quotes"]:
        assert (len(quote) <= 300, "zipper broke" in quote) == (True, True)
        assert any(quote in text for (text,) in texts)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--by", "shop"], 'no column "shop"'),
        (["--by", "text"], "holds the reviews"),
        (["-o", "in.csv"], "over the input"),
        (["-o", "out.pdf"], "should end in .html"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(report, tmp_path, arguments, message):
    code, _, err = report(as_csv(ROWS), *arguments)
    assert (code, message in err) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]
