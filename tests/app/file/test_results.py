import csv
import io
from collections import defaultdict

import numpy as np
import pytest
from pytest import approx

import han
from han.app.file import filters, reviews, table_columns
from han.app.file.download import results_csv
from tests.app.file.uploaded import ran
from tests.cases import SAMPLE
from tests.tiny_transformer import save_transformer


def sheet(text):
    return list(csv.reader(io.StringIO(text)))


def test_a_run_agrees_with_explain_and_with_the_command(model, run, monkeypatch):
    monkeypatch.setattr(reviews, "_BATCH", 1500)  # so that rows lie in many batches
    found = ran(SAMPLE.read_bytes(), model)
    results = model.explain_many(map(found.reviews.text, range(40)))
    assert [model.labels[at] for at in found.predicted] == [each.label for each in results]
    tops = [max(results[at].sentences, key=lambda s: s.weight).text for at in (3, 4, 39)]
    assert found.answers.sentences.take(np.array([3, 4, 39])).to_pylist() == tops
    for typed in ("good", "brisket"):  # a known word, and an unknown one
        weights = [w.weight for each in results for w, _ in each.words() if w.text.lower() == typed]
        uses = found.answers.uses(typed)
        assert weights
        assert uses.weights == approx(weights, abs=1e-3)
        assert typed in found.sentence_at(uses.rows[-1], uses.positions[-1]).lower()
    sure_and_wrong = [
        r.readable and r.label != true and r.probabilities[r.label] >= 0.7
        for r, true in zip(results, found.reviews.labels, strict=True)
    ]
    assert found.confident_mistakes().tolist() == sure_and_wrong
    sheets = results_csv([found]).decode("utf-8-sig"), run("predict", SAMPLE, "-c", model.path)[1]
    page, command = ([row[:4] + row[-2:] for row in sheet(each)] for each in sheets)
    assert page == command


def test_scores_are_withheld_for_labels_that_a_checkpoint_lacks(model, other):
    stars, moods = (ran(SAMPLE.read_bytes(), each) for each in (model, other))
    assert (moods.scores, moods.confident_mistakes().any()) == (None, False)
    assert 'moods lacks: "1", "2"' in moods.withheld
    assert (moods.predicted >= 0).all()
    assert "two checkpoints" in filters.standing([stars, moods])["Disagreements"].caption
    assert "--" not in moods.withheld
    assert not stars.disagrees_with(stars).any()


def test_a_row_with_no_label_is_a_group_of_its_own(model):
    found = ran("text,stars\nGood soup.,5\nBad soup.,\nBad food.,1\n", model)
    groups, names = found.groups()
    assert [names[each] for each in groups] == ["5 stars", "No label", "1 star"]
    assert (found.scores["count"], found.unlabelled) == (2, 1)


def test_unreadable_rows_are_counted_and_have_no_verdict_in_the_table():
    german = "Das Essen war kalt und die Bedienung unfreundlich."
    found = ran(f"text,Row\nThe soup was cold.,a\n{german},b\n,c\n", han.load("amazon"))
    assert found.answers.cautions[0].startswith("amazon cannot read 1 row")
    assert filters.standing([found])["Problems"].rows.tolist() == [False, True, True]
    columns = table_columns.columns([found], np.arange(3))
    rows = table_columns.table(columns).to_pylist()
    assert [each.title for each in columns][-2:] == ["Row", "Problem"]
    assert list(rows[1].values())[:5] == [3, "Cannot read", None, german, "b"]
    assert "cannot read" in sheet(results_csv([found]).decode())[2][-1]


@pytest.mark.parametrize(
    ("phrase", "rows"),
    [("don't", [0]), ("DON’T  like", [0]), ("cafe", [1]), ('"fresh"', [1]), ("ok kettle", [])],
)
def test_search_covers_every_column_however_it_is_typed(model, phrase, rows):
    found = ran("text,product\nI don’t like it ok,Kettle\nIt was “fresh”,Café set\n", model)
    assert np.flatnonzero(found.reviews.containing(phrase)).tolist() == rows


def test_the_download_has_the_files_own_rows_and_numbers(model):
    found = ran("May's reviews\n\ntext,stars\nTrès good,5\n\n\nBad food,1\n", model)
    content = results_csv([found])
    assert content.startswith(b"\xef\xbb\xbf")
    firsts = ["".join(row[:1]) for row in sheet(content.decode("utf-8-sig"))]
    assert firsts == ["May's reviews", "", "text", "Très good", "", "", "Bad food"]
    assert found.reviews.numbers == [4, 7]


def test_with_no_header_a_column_of_the_download_gives_each_row(model):
    rows = sheet(results_csv([ran("Good food\n\nBad food\n", model, "a.txt")]).decode("utf-8-sig"))
    assert [row[:2] for row in rows] == [
        *(["text", "row"], ["Good food", "1"], ["", ""], ["Bad food", "3"])
    ]


@pytest.mark.parametrize(
    ("content", "delimiter", "decimal"),
    [
        ("text;stars\nGood, cheap;5\n", ";", ","),
        ("text;price\nGood, cheap;3.50\n", ";", "."),
        ("text\tprice\nGood, cheap\t3,50\n", "\t", ","),
        ('text,price\n"Good, cheap","3,50"\n', ",", "."),
    ],
)
def test_the_download_has_the_files_own_style(model, content, delimiter, decimal):
    lines = results_csv([ran(content, model)]).decode("utf-8-sig").splitlines()
    (row,) = csv.DictReader(lines, delimiter=delimiter)
    assert (row["text"], row["confidence"][1]) == ("Good, cheap", decimal)


@pytest.mark.parametrize(
    ("typed", "rows"), [("soup.", [0, 1, 1]), ("Good soup", [0]), ("zipper, soup", [1]), (" ", [])]
)
def test_a_phrase_is_followed_inside_reviews(model, typed, rows):
    found = ran("text\nGood soup and good\nSoup. A zipper, soup!\n", model)
    uses = found.answers.uses(typed)
    assert uses.rows.tolist() == rows
    if typed == "Good soup":
        assert uses.weights == approx(
            [sum(model.explain("Good soup and good").word_weights[:2])], abs=1e-3
        )


def test_most_attended_goes_by_attention_and_not_by_frequency(model):
    found = ran(SAMPLE.read_bytes(), model)
    label = np.bincount(found.predicted).argmax()
    shades = defaultdict(list)
    for at in np.flatnonzero((found.predicted == label) & found.predictions.readable):
        result = model.explain(found.reviews.text(at))
        for row, shade in zip(result.ids, result.shades, strict=True):
            shades[model.han.vocabulary.words[row]].append(shade)
    words = [word for word in shades if word[0].isalnum()]
    doubt = 2 + np.count_nonzero(found.predicted == label) / 100
    darkest = sorted(words, key=lambda word: -sum(shades[word]) / (len(shades[word]) + doubt))
    assert found.answers.most_attended(label, 5) == darkest[:5]
    assert darkest[:5] != sorted(words, key=lambda word: -len(shades[word]))[:5]


def test_gained_and_lost_list_the_rows_that_only_one_checkpoint_gets_right(model, make_checkpoint):
    runs = [ran(SAMPLE.read_bytes(), x) for x in (model, han.load(make_checkpoint("second", 5)))]
    texts = list(map(runs[0].reviews.text, range(40)))
    first, second = (np.array(x.model.predict(texts)) == x.reviews.labels for x in runs)
    for part, rows in (("gained", second & ~first), ("lost", first & ~second)):
        assert rows.any()
        assert filters.of_scores(runs, runs[1], part).rows.tolist() == rows.tolist()
    assert filters.of_scores(runs[1:], runs[1], "gained") is None


def test_a_row_past_a_transformers_window_is_named_for_that_model_alone(model, tmp_path):
    bert = han.load(f"hf:{save_transformer(tmp_path)}", called="bert")
    runs = [ran(f"text\nGood soup.\n{'The soup was good. ' * 9}\n", each) for each in (model, bert)]
    assert "bert read only the start of 1 row" in runs[1].answers.cautions[0]
    assert filters.standing(runs)["Problems"].rows.tolist() == [False, True]
    _, short, long = sheet(results_csv(runs).decode())
    assert (short[-1], long[-1].startswith("bert: The text is longer")) == ("", True)
