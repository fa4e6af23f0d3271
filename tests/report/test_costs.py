import json

import numpy as np
import pytest
from pytest import approx

from tests.shop import as_csv

ZIP, LATE, SMELL = "The zipper broke.", "The delivery was late.", "The smell stinks."


@pytest.fixture
def report(run, shop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(rows, *arguments, header=("rating", "text")):
        (tmp_path / "in.csv").write_bytes(as_csv(rows, header))
        options = "-c", shop.path, "--encoder", "off", "--json"
        return json.loads(run("report", "in.csv", *options, *arguments)[1])

    return call


def reviews(count, seed=0, smell=0.1):
    """A broken zipper costs two stars and a smell one. Late parcels cost nothing, but they are
    the commonest complaint, and half of the zippers come in one."""
    dice, rows = np.random.default_rng(seed), []
    for at in range(count):
        zipped, smelly = dice.random() < 0.12, dice.random() < smell
        late = dice.random() < (0.7 if zipped else 0.15)
        said = [ZIP] * zipped + [LATE] * late + [SMELL] * smelly + ["The fabric is soft."]
        stars = 5 - 2 * zipped - smelly - (dice.random() < 0.5)
        rows.append([stars, f"{' '.join(said)} {seed} {at}"])
    return rows


def by_word(themes):
    return {word: t for t in themes for word in ("zipper", "late", "smell") if word in t["name"]}


def test_complaints_are_ranked_by_the_stars_they_cost_with_the_others_held_equal(report, tmp_path):
    found = report(reviews(400), "--theme", f"zips={ZIP}", "-o", "a.html")
    assert "zipper broke</b>” costs the most: −" in (tmp_path / "a.html").read_text("utf-8")
    themes = by_word(found["complaints"])
    assert list(themes) == ["zipper", "smell", "late"]
    assert themes["late"]["rating"]["with"] < themes["late"]["rating"]["without"] - 0.5
    for theme, truth in zip([*themes.values(), *found["defined"]], (-2, -1, 0, -2), strict=True):
        low, high = theme["cost"]["interval"]
        assert (low < truth < high, high - low < 0.45) == (True, True)


def test_with_no_stars_a_cost_is_the_mean_value_in_the_breakdowns(report, shop):
    texts = [f"{ZIP} I love the colour. {at}" for at in range(3)] + [
        f"{ZIP} {at}" for at in range(3)
    ]
    found = report([[text] for text in texts], header=["text"])
    values = [shop.breakdown(text).phrases[0].value for text in texts]
    (theme,) = found["complaints"]
    assert (found["cost_from"], theme["cost"]["stars"]) == ("breakdowns", approx(np.mean(values)))


def test_a_rare_complaint_of_angry_reviews_is_listed_and_the_rest_are_named(report):
    rows = [[1, f"{SMELL} {at}"] for at in range(4)] + [[2, "What a disappointment."]]
    rows += [[5, text] for _, text in reviews(100, smell=0)]
    rows += [[5, f"The colour is awful. {at}"] for at in range(8)]
    found = report(rows, "--top", "3")
    assert found["complaints"][0]["rows"] == [0, 1, 2, 3]
    assert found["angry"] == {"count": 5, "unlisted": [4]}


def test_two_files_are_counted_with_the_same_themes(report, tmp_path):
    march, april = reviews(400, 1, smell=0.01), reviews(400, 2, smell=0.08)
    swapped = [[text, stars] for stars, text in [*march, [1, ""]]]
    (tmp_path / "march.csv").write_bytes(as_csv(swapped, ("review", "stars")))
    found = report(april, "--since-file", "march.csv", "--rows", "rows.csv")
    themes = by_word(found["complaints"])
    assert {word: themes[word]["change"]["direction"] for word in themes} == {
        "zipper": 0,
        "smell": 1,
        "late": 0,
    }
    smell = themes["smell"]
    assert smell["rows"] == [at for at, (_, text) in enumerate(april) if SMELL in text]
    assert smell["change"]["before"] == sum(SMELL in text for _, text in march) / 400
    assert (smell["change"]["after"], found["count"]) == (smell["share"], 400)
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 1 + 400


def test_a_complaint_that_has_gone_is_listed_and_only_selects_in_both_files(report, tmp_path):
    header = "shop", "rating", "text"
    march = [["AB"[at % 2], *row] for at, row in enumerate(reviews(200, 1, smell=0.4))]
    (tmp_path / "march.csv").write_bytes(as_csv(march, header))
    april = [["AB"[at % 2], *row] for at, row in enumerate(reviews(200, 2, smell=0))]
    arguments = "--since-file", "march.csv", "--only", "shop=B", "-o", "a.html"
    smell = by_word(report(april, *arguments, header=header)["complaints"])["smell"]
    assert (smell["count"], smell["change"]["direction"]) == (0, -1)
    assert smell["change"]["before"] == sum(SMELL in row[2] for row in march[1::2]) / 100
    assert "of reviews in <bdi>march.csv</bdi> to 0%" in (tmp_path / "a.html").read_text("utf-8")
