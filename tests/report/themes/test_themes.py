import numpy as np
import pytest

import han
from han import encoder
from han.evaluation.predictions import rows_of
from han.report.themes import space
from han.report.themes.claims import claims
from han.report.themes.clauses import read_clauses
from han.report.themes.findings import find_themes
from han.report.themes.space import Method
from tests.shop import analysis, findings, save_shop, shop_reviews

TEXTS = [row[-1] for row in shop_reviews()]


def rows(found, kind="complaints"):
    return [theme.rows.tolist() for theme in found.listed(kind)]


@pytest.fixture(scope="module")
def found(shop):
    return findings(shop, TEXTS)


def test_themes_are_named_by_what_is_wrong_and_ranked_by_size(found):
    assert rows(found) == [list(range(12)), list(range(12, 21))]
    zipper, delivery = found.listed("complaints")
    assert (zipper.name, "late" in delivery.name) == ("zipper broke", True)
    assert {"zipper", "broke"} <= set(zipper.words)


def test_a_complaint_inside_a_good_review_counts(found):
    assert (
        found.clauses.predictions.predicted[found.listed("complaints")[0].rows].tolist() == [1] * 12
    )


def test_praise_is_found_and_bare_opinion_and_plain_statements_are_not(found):
    said = {found.clauses.texts[at] for theme in found.themes for at in theme.clauses}
    assert "The fabric is lovely." in said
    assert not [text for text in said if "disappoint" in text or "bought" in text]


def test_quotes_differ_and_are_the_themes_own_clauses(found):
    for theme in found.themes:
        assert len({quote.text for quote in theme.quotes}) == len(theme.quotes) > 0
        assert all(row in theme.rows and text in TEXTS[row] for row, text in theme.quotes)


def test_a_clause_with_a_denial_is_the_last_to_be_quoted(shop):
    said = [
        "The zipper broke and it was not on, it broke",
        *(f"Zipper broke {n}" for n in range(3)),
    ]
    (theme,) = findings(shop, [*said, *TEXTS[21:]]).listed("complaints")
    assert (theme.count, sorted(row for row, _ in theme.quotes)) == (4, [1, 2, 3])


def test_coverage_is_the_share_of_complaints_in_the_listed_themes(shop):
    found = findings(shop, [*TEXTS, "The smell stinks. Fillerab."])
    assert found.coverage == pytest.approx(21 / 22)


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("I love the colour but the zipper broke.", ["I love the colour", "the zipper broke."]),
        ("Soft, lovely, perfect.", ["Soft, lovely, perfect."]),
        (
            "The parcel arrived very late and the zipper on it broke too.",
            ["The parcel arrived very late", "the zipper on it broke too."],
        ),
        ("It was. Zip broke 2. I bought 5 4 130 34", ["Zip broke 2."]),
    ],
)
def test_a_review_is_cut_into_clauses_that_say_something(shop, text, clauses):
    assert read_clauses(shop, rows_of([text])).texts == clauses


def test_copies_count_but_make_no_theme(shop):
    found = findings(shop, [*TEXTS, TEXTS[0].upper(), *["The smell stinks."] * 30])
    assert list(map(len, rows(found))) == [13, 9]
    assert found.duplicates == 30


def test_copies_do_not_raise_a_themes_rank(shop):
    assert list(map(len, rows(findings(shop, [*TEXTS, *[TEXTS[12]] * 10])))) == [12, 19]


def test_rows_keep_their_numbers_past_skipped_ones_and_across_chunks(shop, found):
    wide = " " * 160_000
    shifted = findings(shop, ["", "Еда была холодной." + wide, TEXTS[0] + wide, *TEXTS[1:]])
    assert rows(shifted) == [[row + 2 for row in each] for each in rows(found)]
    assert (shifted.selected.sum(), shifted.read) == (62, 60)


def test_a_neutral_clause_counts_where_its_subject_is_complained_of(shop):
    more = [f"The smell is awful. {n}" for n in range(15)] + ["It is the smell.", "It is a dress."]
    assert rows(findings(shop, more + TEXTS))[0] == list(range(16))


def test_a_large_file_is_sampled_yet_every_row_counts_and_a_slice_has_its_own(shop, monkeypatch):
    monkeypatch.setattr(space, "SAMPLE", 60)
    texts = [f"{text} {n}" for n in range(5) for text in TEXTS]
    found = analysis(shop, [*texts, "The smell stinks. 1", "The smell stinks. 2"])
    whole = rows(find_themes(found))
    assert {row for row in range(300) if row % 60 in (0, 3)} <= set(whole[0])
    assert [300, 301] not in whole
    assert rows(find_themes(found, selected=np.arange(302) >= 290)) == [[300, 301]]


@pytest.mark.parametrize(
    ("clause", "word", "denied"),
    [
        ("It is not see-through at all", "see", True),
        ("I did not find it scratchy or itchy", "itches", True),
        ("So unflattering", "flatters", True),
        ("It is itchy, not soft", "itchy", False),
        ("Not soft but itchy", "itchy", False),
        ("I can't believe how itchy it is", "itchy", False),
        ("I wish it weren't so itchy", "itchy", False),
        ("I could not close the zipper", "zips", False),
    ],
)
def test_a_denial_reaches_only_what_it_denies(clause, word, denied):
    ((stem, _),) = claims(word)
    assert {each for each in claims(clause) if each[0] == stem} == {(stem, denied)}


def test_a_name_holds_nothing_that_only_one_review_says(shop):
    said = [
        f"The zipper {word} {n}." for n, word in enumerate(["broke", "jammed", "stinks", "kaputt"])
    ]
    assert findings(shop, [*said, *TEXTS[21:]]).listed("complaints")[0].name == "the zipper"


@pytest.mark.parametrize(
    ("complaint", "praise", "name"),
    [
        ("拉链很坏。", "颜色很美。", "拉链很坏"),
        ("Der Reissverschluss ist kaputt.", "Das ist sehr toll.", "reissverschluss ist kaputt"),
    ],
)
def test_other_languages_get_themes(shop, complaint, praise, name):
    found = findings(shop, [f"{complaint if n < 4 else praise} {n}" for n in range(10)])
    assert (rows(found), name in found.listed("complaints")[0].name) == ([[0, 1, 2, 3]], True)


def test_the_method_is_known_and_chinese_downloads_nothing(shop, found, monkeypatch):
    assert found.analysis.space.method is Method.NO_ENCODER
    monkeypatch.delattr(encoder, "load")
    assert analysis(shop, ["拉链很坏。"], encoder=None).space.method is Method.NOT_ENGLISH


def test_labels_with_no_sides_get_themes_by_label(tmp_path):
    path = save_shop(tmp_path / "topics.safetensors", {"repairs": "r", "care": "c"}, (-0.1, 0.1))
    texts = [
        f"{'The zipper broke' if n < 5 else 'The fabric is soft'}. A dress. {n}" for n in range(12)
    ]
    found = findings(han.load(path), texts)
    assert [(each.among, [t.name for t in each.themes]) for each in found.rankings] == [
        ("care", ["fabric is soft"]),
        ("repairs", ["zipper broke"]),
    ]


@pytest.mark.parametrize("texts", [["!"], ["the"], ["Great."], ["It broke."] * 3, ["dress"]])
def test_next_to_no_text_gives_no_themes(shop, texts):
    assert findings(shop, [*texts, "It is."]).themes == []


def test_a_file_with_nothing_readable_is_refused(shop):
    with pytest.raises(han.HanError, match="cannot read 1 row"):
        findings(shop, ["Еда была холодной.", ""])
