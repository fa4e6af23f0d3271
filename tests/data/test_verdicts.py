"""Which column is the reviewer's own verdict, and the ways in which it is written."""

import pytest

from han import labels
from han.data import SavedThemesError, open_corpus
from tests.cases import FORMATS
from tests.data.saving import read, written

GOOD, BAD = "The soup was very good.", "It all came out cold."


def file(tmp_path, header, good, bad):
    return written(tmp_path, "a.csv", f"text,{header}\n{GOOD},{good}\n{BAD},{bad}\n")


@pytest.mark.parametrize(
    ("header", "good", "bad", "expected"),
    [
        ("voted_up,weighted_vote_score", "true,0.5", "false,0", ["positive", "negative"]),
        ("score,would_recommend", "0,Yes", "31,No", ["positive", "negative"]),
        ("sentiment,doRecommend", "neutral,1", "positive,0", ["positive", "negative"]),
        ("Recommended IND,Rating", "1,5", "0,2", ["5", "2"]),
        ("sentiment,score", "neutral,5", "positive,2", ["5", "2"]),
        ("sentiment,user_rating", "0.9,5", "0.1,2", ["5", "2"]),
        ("average_rating,user_rating", "4.5,5", "4.5,2", ["5", "2"]),
        ("sentiment,score", "positive,0.93", "negative,0.71", ["positive", "negative"]),
        ("helpful_score", "4", "1", ["", ""]),
    ],
)
def test_the_reviewers_own_verdict_is_the_label(tmp_path, header, good, bad, expected):
    assert [label for _, label in read(file(tmp_path, header, good, bad))] == expected


def test_a_column_or_map_that_is_given_is_taken_as_it_is(tmp_path):
    path = file(tmp_path, "recommended", "True", "False")
    assert read(path, label_column="recommended") == [(GOOD, "True"), (BAD, "False")]
    assert read(path, label_map=labels.read_map("true=5,false=1")) == [(GOOD, "5"), (BAD, "1")]


def test_four_stars_are_one_label_however_they_are_written():
    ways = ["4/5", "4 / 5", "★★★★☆", "⭐️⭐️⭐️⭐️", "****", "FOUR", "Four stars", "FOUR_STAR", "4★"]
    ways += ["Rated 4 out of 5 stars.", "4.0 of 5 bubbles", "4,0/5", "4 star rating", "Rating: 4"]
    assert labels.distinct(ways) == ["4"]
    assert labels.tidy("★★★½") == labels.tidy("3.5/5") == "3.5"
    others = ["4/10", "4 of 7", "fourth", "one-off", "1/5/2024"]
    assert list(map(labels.tidy, others)) == others


def test_pros_and_cons_are_read_with_the_comment(tmp_path):
    rows = "pros,cons,comment,likes,stars\nKind staff,Low pay,,3,4\nFree lunch,None,I stay.,0,5\n"
    expected = [("Kind staff\nLow pay", "4"), ("Free lunch\nI stay.", "5")]
    assert read(written(tmp_path, "a.csv", rows)) == expected


@pytest.mark.parametrize(("ending", "noted"), [('The screen is only 12"', True), ('Sad."', False)])
def test_an_inch_mark_that_closes_a_quote_gets_a_note(tmp_path, ending, noted):
    path = written(tmp_path, "a.csv", f'review\n{GOOD}\n"Fresh fish was not\n{BAD}\n{ending}\n')
    assert ("from line 3 to line 5" in open_corpus(path).describe()) == noted


def test_saved_themes_are_not_reviews():
    with pytest.raises(SavedThemesError, match="--saved-themes"):
        open_corpus(FORMATS / "themes-1.json")
