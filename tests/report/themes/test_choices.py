import json
from pathlib import Path

import pytest

from han import HanError
from han.report.themes import definitions
from han.report.themes.choices import Choices
from han.report.themes.definitions import Definition, define
from han.report.themes.findings import find_themes
from tests.shop import analysis, shop_reviews

TEXTS = [row[-1] for row in shop_reviews()]
ZIPPER, DELIVERY = list(range(12)), list(range(12, 21))


@pytest.fixture(scope="module")
def analysed(shop):
    return analysis(shop, TEXTS)


def complaints(found):
    return {theme.name: theme.rows.tolist() for theme in found.listed("complaints")}


def edited(analysed, *new_names):
    found = find_themes(analysed)
    for old, new in zip(complaints(found), new_names, strict=True):
        (theme,) = (each for each in found.themes if each.name == old)
        found = find_themes(analysed, Choices(definitions=found.renamed(theme, new)))
    return found


def test_themes_are_renamed_merged_and_hidden(analysed):
    assert complaints(edited(analysed, "zips", "post")) == {"zips": ZIPPER, "post": DELIVERY}
    assert complaints(edited(analysed, "all", "all")) == {"all": ZIPPER + DELIVERY}
    assert complaints(edited(analysed, None, "post")) == {"post": DELIVERY}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("zips", "post"), {"zips": list(range(9)), "post": list(range(9, 18))}),
        (("all", "all"), {"all": list(range(18))}),
        ((None, "post"), {"post": list(range(9, 18))}),
    ],
)
def test_saved_themes_count_another_file(shop, analysed, names, expected):
    saved = definitions.to_json(edited(analysed, *names).definitions())
    choices = Choices(definitions=definitions.from_json(saved, "a.json"))
    assert complaints(find_themes(analysis(shop, TEXTS[3:]), choices)) == expected


def test_a_tracked_theme_is_a_complaint_or_praise_as_its_examples_are(analysed):
    tracked = define("post", ["Shipping was late."]), define("nice", ["The fabric is lovely."])
    found = find_themes(analysed, Choices(definitions=tracked))
    assert [theme.section.kind for theme in found.defined] == ["complaints", "praise"]
    assert found.defined[0].rows.tolist() == DELIVERY
    assert list(complaints(found).values()) == [ZIPPER, DELIVERY]
    least = found.clauses.texts[found.defined[0].clauses[-1]]
    assert found.defined[0].weakest[-1].text == least != found.defined[0].quotes[0].text


def test_tracked_themes_are_merged_and_removed(analysed):
    choices = Choices(
        definitions=(define("a", ["The zipper broke."]), define("b", ["Late parcel."]))
    )
    found = find_themes(analysed, choices)
    a, b = found.defined
    (merged,) = find_themes(analysed, Choices(definitions=found.renamed(b, "a"))).defined
    assert (merged.name, {0, 12} <= set(merged.rows)) == ("a", True)
    left = find_themes(analysed, Choices(definitions=found.renamed(a, None))).defined
    assert [each.name for each in left] == ["b"]


def test_themes_of_another_task_are_refused(analysed):
    with pytest.raises(HanError, match='among "Sports"'):
        find_themes(analysed, Choices(definitions=(Definition("a", ("A goal.",), "Sports"),)))


def test_the_first_format_of_saved_themes_opens():
    assert definitions.read(Path(__file__).parents[2] / "formats" / "themes-1.json") == (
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
