import pytest

import han
from han.themes.likeness import kinship
from tests.shop import findings, save_shop, shop_reviews

TEXTS = [row[-1] for row in shop_reviews()]


def rows(themes):
    return {theme.name: theme.rows.tolist() for theme in themes}


@pytest.fixture(scope="module")
def found(shop):
    return findings(shop, TEXTS)


def test_a_theme_is_a_thing_and_gathers_its_wordings(found):
    zipper, delivery = found.complaints
    assert (set(zipper.words), zipper.rows.tolist()) == (
        {"zipper", "zippers", "zip", "clasp"},
        list(range(12)),
    )
    assert zipper.name.startswith("zipper")
    assert set(delivery.name.split(", ")) == {"delivery", "shipping", "parcel"}
    assert delivery.rows.tolist() == list(range(12, 21))
    assert (zipper.said[0], delivery.said[0]) == ("broke", "late")


def test_a_complaint_inside_a_good_review_counts(found):
    assert found.verdicts[:12].tolist() == [1] * 12
    assert [theme.against for theme in found.complaints] == [12, 0]


def test_praise_is_found_and_a_thing_that_is_only_mentioned_is_not(found):
    assert rows(found.praise) == {
        "fabric, material": [*range(12), *range(21, 60)],
        "colour": list(range(12)),
    }


def test_a_sentence_is_judged_in_parts(shop):
    found = findings(shop, [f"I love the colour but the zipper broke on {n}." for n in range(3)])
    assert (rows(found.complaints), rows(found.praise)) == (
        {"zipper": [0, 1, 2]},
        {"colour": [0, 1, 2]},
    )


def test_words_are_kin_by_a_stem_and_not_by_chance():
    assert all(kinship(pair)[0, 1] for pair in (["zip", "zipper"], ["shipping", "shipment"]))
    assert not any(kinship(pair)[0, 1] for pair in (["car", "care"], ["pin", "pine"]))


def test_a_verb_stands_for_its_thing(shop):
    more = [f"{said} {n}" for n in range(4) for said in ("The smell is awful.", "It stinks.")]
    assert rows(findings(shop, more + TEXTS).complaints)["smell"] == list(range(8))


def test_a_thing_that_is_mostly_complained_of_outweighs_a_commoner_one(shop):
    more = [f"The dress is {'awful' if n < 14 else 'great'}. {n}" for n in range(60)]
    *_, last = findings(shop, TEXTS + more).complaints
    assert (last.name, last.count, last.mentions) == ("dress", 14, 120)


def test_copies_count_but_make_no_theme(shop):
    found = findings(shop, [*TEXTS, TEXTS[0].upper(), *["The smell is awful."] * 30])
    assert [theme.count for theme in found.complaints] == [13, 9]
    assert found.duplicates == 30


def test_rows_keep_their_numbers_past_skipped_ones_and_across_chunks(shop, found):
    shifted = findings(shop, ["", "Еда была холодной.", *TEXTS], characters=1000)
    assert [(theme.rows - 2).tolist() for theme in shifted.complaints] == [
        theme.rows.tolist() for theme in found.complaints
    ]
    assert (shifted.read, shifted.problems.unreadable, shifted.problems.skipped.count) == (60, 1, 1)


def test_a_thing_that_the_checkpoint_does_not_know_is_a_theme(shop):
    more = [f"The Frobnitz broke. {n}" for n in range(4)]
    assert rows(findings(shop, more + TEXTS).complaints)["frobnitz"] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("complaint", "praise", "name"),
    [
        ("拉链很坏。", "颜色很美。", "拉链"),
        ("Der Reissverschluss ist kaputt.", "Das ist sehr toll.", "reissverschluss"),
    ],
)
def test_other_languages_get_themes(shop, complaint, praise, name):
    texts = [f"{complaint if n < 4 else praise} {n}" for n in range(10)]
    assert rows(findings(shop, texts).complaints) == {name: [0, 1, 2, 3]}


def test_labels_with_no_sides_get_themes_by_label(tmp_path):
    path = save_shop(tmp_path / "topics.safetensors", {"repairs": "r", "care": "c"}, (-0.1, 0.1))
    texts = [
        f"{'The zipper broke' if n < 5 else 'The fabric is soft'}. A dress. {n}" for n in range(12)
    ]
    found = findings(han.load(path), texts)
    assert found.complaints == found.praise == []
    assert {label: rows(themes) for label, themes in found.by_label.items()} == {
        "care": {"fabric": list(range(5, 12))},
        "repairs": {"zipper": list(range(5))},
    }


@pytest.mark.parametrize("texts", [["!"], ["the"], ["Great."], ["It broke."] * 3, ["dress"]])
def test_next_to_no_text_gives_no_themes(shop, texts):
    found = findings(shop, [*texts, "It is."])
    assert found.complaints == found.praise == []


def test_a_file_with_nothing_readable_is_refused(shop):
    with pytest.raises(han.HanError, match="cannot read 1 row"):
        findings(shop, ["Еда была холодной.", ""])


def test_a_neutral_clause_counts_only_for_a_thing_that_is_mostly_complained_of(shop):
    more = [f"The smell is awful. {n}" for n in range(8)] + ["It is the smell. It is the colour."]
    found = findings(shop, more + TEXTS)
    assert rows(found.complaints)["smell"] == list(range(9))
    assert 8 not in rows(found.praise)["colour"]


def test_copies_do_not_make_a_thing_mostly_complained_of(shop):
    more = (
        ["The dress is awful."] * 90
        + ["My dress is poor."]
        + [f"Great, soft, lovely. {n}" for n in range(200)]
    )
    assert rows(findings(shop, more + TEXTS).complaints)["dress"] == list(range(91))


def test_things_of_which_the_same_is_said_are_one_theme(shop):
    more = [f"The {thing} is poor fillerab. {n}" for n in range(4) for thing in ("blorp", "gizmo")]
    assert rows(findings(shop, more + TEXTS).complaints)["blorp, gizmo"] == list(range(8))


def test_a_verb_does_not_swamp_a_thing(shop):
    more = [f"The odor is poor. {n}" for n in range(3)] + [f"It stinks. {n}" for n in range(30)]
    assert rows(findings(shop, more + TEXTS).complaints)["odor"] == [0, 1, 2]
