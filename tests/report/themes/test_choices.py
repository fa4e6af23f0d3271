import json
from pathlib import Path

import pytest

from han import HanError
from han.report.themes import definitions
from han.report.themes.definitions import TRACKED, Definition, define
from han.report.themes.findings import find_themes
from tests.shop import analysis, shop_reviews

TEXTS = [row[-1] for row in shop_reviews()]
ZIPPER, DELIVERY = list(range(12)), list(range(12, 21))


@pytest.fixture(scope="module")
def analysed(shop):
    return analysis(shop, TEXTS)


def complaints(found):
    return {theme.name: theme.rows.tolist() for theme in found.listed("complaints")}


def saved(analysed, *names):
    """The two complaints under these names, after a trip through a file."""
    named = zip(find_themes(analysed).listed("complaints"), names, strict=True)
    parts = [part for theme, name in named for part in theme.definitions(name)]
    return definitions.from_json(definitions.to_json(parts), "a.json")


@pytest.mark.parametrize("left_out", [0, 3])
def test_themes_are_renamed_merged_and_hidden_in_this_file_and_another(shop, analysed, left_out):
    other = analysis(shop, TEXTS[left_out:])
    zips, post = ([at - left_out for at in each if at >= left_out] for each in (ZIPPER, DELIVERY))
    for names, expected in [
        (("zips", "post"), {"zips": zips, "post": post}),
        (("all", "all"), {"all": zips + post}),
        ((None, "post"), {"post": post}),
    ]:
        assert complaints(find_themes(other, saved(analysed, *names))) == expected


def test_a_saved_theme_counts_reviews_too_few_to_make_a_theme(shop, analysed):
    found = find_themes(analysis(shop, TEXTS[11:]), saved(analysed, "zips", "post"))
    assert complaints(found)["zips"] == [0]


def test_a_tracked_theme_is_a_complaint_or_praise_as_its_examples_are(analysed):
    tracked = define("post", ["Shipping was late."]), define("nice", ["The fabric is lovely."])
    found = find_themes(analysed, tracked)
    post, nice = found.shown(TRACKED)
    assert (post.section.kind, nice.section.kind) == ("complaints", "praise")
    assert post.rows.tolist() == DELIVERY
    assert list(complaints(found).values()) == [ZIPPER, DELIVERY]
    assert post.weakest[-1].text == found.clauses.texts[post.clauses[-1]] != post.quotes[0].text


def test_a_tracked_theme_leaves_out_a_review_that_denies_it(shop):
    found = analysis(shop, ["The delivery was not late.", *TEXTS])
    (post,) = find_themes(found, [define("post", ["Shipping was late."])]).shown(TRACKED)
    assert post.rows.tolist() == [row + 1 for row in DELIVERY]


def test_tracked_themes_of_one_name_are_one(analysed):
    tracked = define("a", ["The zipper broke."]), define("a", ["Late parcel."])
    (merged,) = find_themes(analysed, tracked).shown(TRACKED)
    assert ({0, 12} <= set(merged.rows), tuple(merged.definitions("a"))) == (True, tracked)


def test_themes_of_another_task_are_refused(analysed):
    with pytest.raises(HanError, match='among "Sports"'):
        find_themes(analysed, [Definition("a", ("A goal.",), "Sports")])


def test_the_first_format_of_saved_themes_opens():
    content = (Path(__file__).parents[2] / "formats" / "themes-1.json").read_bytes()
    assert definitions.from_json(content, "a.json") == (
        Definition("post", ("The parcel was late.",)),
        Definition("zips", ("The zipper broke.", "My zip jammed."), "complaints", hidden=True),
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,example", "not a file of saved themes"),
        ({"version": 2, "themes": []}, "version"),
        ({"version": 1, "themes": [{"name": "a"}]}, "examples"),
        ({"version": 1, "themes": [{"name": "a", "examples": ["?"]}]}, "with words"),
        ({"version": 1, "themes": [{"name": " ", "examples": ["a"]}]}, "needs a name"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(content, message):
    with pytest.raises(HanError, match=message):
        definitions.from_json(json.dumps(content).encode(), "a.json")
