"""The real encoder and a bundled checkpoint, on invented reviews."""

from itertools import cycle

import pytest

import han
from han.data import open_corpus
from han.report.themes.definitions import TRACKED, define
from han.report.themes.findings import find_themes
from tests.cases import SAMPLE
from tests.encoders import real_encoder
from tests.shop import analysis

KINDS = {
    "smell": "It smelled of chemicals.|There is a terrible odor.|It stinks like gasoline.|"
    "The stench was unbearable.",
    "delivery": "Delivery took over a month.|The package arrived three weeks late.|"
    "Shipping was delayed twice.|My parcel took forever to arrive.",
    "loud": "The speaker is too loud.|The sound is way too loud.|It is too noisy.|"
    "The alarm is much too loud.",
    "quiet": "The speaker is too quiet.|The sound is way too quiet.|It is not loud enough.|"
    "The alarm is much too faint.",
    "opinion": "I was so disappointed.|What a letdown.|Very disappointing.|Do not buy it.",
    "story": "I am 5'5\" and weigh 130 pounds.|I usually wear a size 8.|I returned it.",
}
OTHERS = (
    "The colour is lovely.|Setup was easy.|The battery lasts all week.|Good value.|Nice screen."
)
EACH = 12


@pytest.fixture(scope="module")
def analysed(unavailable):
    real_encoder(unavailable)
    others = cycle(OTHERS.split("|"))
    texts = [
        f"{wording} {next(others)} No. {n}"
        for wordings in KINDS.values()
        for n, wording in zip(range(EACH), cycle(wordings.split("|")), strict=False)
    ]
    return analysis(han.load("amazon"), texts, encoder=None)


def kinds(theme):
    return {list(KINDS)[row // EACH] for row in theme.rows}


def test_wordings_that_share_no_word_are_one_theme_and_opposites_are_two(analysed):
    themes = find_themes(analysed).listed("complaints")
    assert sorted(map(sorted, map(kinds, themes))) == [["delivery"], ["loud"], ["quiet"], ["smell"]]
    assert min(theme.count for theme in themes) >= 9


def test_two_examples_find_other_wordings_and_not_the_opposite(analysed):
    smell = define("smell", ["It has a bad smell.", "It reeks."])
    quiet = define("quiet", ["The volume is too quiet.", "Its sound is very faint."])
    found = find_themes(analysed, (smell, quiet)).shown(TRACKED)
    assert [(kinds(each), each.count >= 9) for each in found] == [
        ({"smell"}, True),
        ({"quiet"}, True),
    ]


@pytest.mark.usefixtures("analysed")
def test_the_sample_has_complaints_though_few_words_come_up_twice():
    texts = [row.text for row in open_corpus(SAMPLE).rows()]
    assert (
        len(find_themes(analysis(han.load("yelp"), texts, encoder=None)).listed("complaints")) >= 3
    )


def names(*clauses):
    others = cycle(OTHERS.split("|"))
    texts = [f"{clause} {next(others)} No. {n}" for n, clause in enumerate(clauses * 3)]
    found = find_themes(analysis(han.load("amazon"), texts, encoder=None))
    return [theme.name for theme in found.listed("complaints")]


@pytest.mark.usefixtures("analysed")
def test_a_complaint_that_lies_near_an_aside_is_a_theme():
    (name,) = names(
        "It shrank after one wash.",
        "It shrank badly in the wash.",
        "After washing, it had shrunk.",
        "I washed it once, and it shrank.",
    )
    assert "shrank" in name


@pytest.mark.usefixtures("analysed")
def test_a_name_keeps_the_denial_that_its_clauses_share():
    assert names(
        "It does not support Flash.",
        "Sadly it does not support Flash.",
        "The browser does not support Flash, which is awful.",
    ) == ["does not support flash"]
