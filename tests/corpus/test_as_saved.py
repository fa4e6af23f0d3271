"""Files as people save them: the cases, then others of each kind."""

import argparse
import json
from pathlib import Path

import pandas as pd
import pytest

from han import HanError, labels
from han.cli import file_options
from han.corpus import ColumnError, ReadOptions, Reason, open_corpus, read_text
from tests.corpus.saving import read, workbook, written, zipped

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
GOOD, BAD = "The soup was very good.", "It all came out cold."
BOTH = [(GOOD, "5"), (BAD, "1")]


def table(header, row):
    return "\n".join([header, *(row.format(text=text, stars=stars) for text, stars in BOTH), ""])


def lines(shape):
    return "\n".join(json.dumps(shape(text, int(stars))) for text, stars in BOTH)


@pytest.mark.parametrize("name", EXPECTED)
def test_case(name):
    case, parser = EXPECTED[name], argparse.ArgumentParser()
    file_options.add_options(parser)
    options, _ = parser.parse_known_args([str(CASES / name), *case.get("options", [])])
    rows = list(file_options.read(options).open(options.file).rows())
    assert [row.text for row in rows if not row.problem] == case["texts"]
    assert [row.label for row in rows if not row.problem] == case["labels"]
    assert all(case["or_says"] == row.place for row in rows if row.problem)


SHAPES = {
    "slashes.csv": table("product/title,review/score,review/text", "A blue cup,{stars},{text}"),
    "snake.csv": table("description,reviews_text,reviews_rating", "A blue cup,{text},{stars}"),
    "camel.csv": table("shopName,userComment,userRating,floor", "A B C,{text},{stars},{stars}"),
    "unnamed.csv": table("0,1", "{text},{stars}"),
    "asked.csv": table("Tell us about your meal.,Rate us.", "{text},{stars}"),
    "form.csv": table("Guests?,Why did you say so?,How many stars?", "2,{text},{stars}"),
    "store.csv": table("Store,Opinion,Mark", "{stars},{text},{stars}"),
    "reply.jsonl": lines(lambda t, s: {"review": {"text": t, "stars": s}, "reply": {"text": "Hi"}}),
    "deep.jsonl": lines(lambda t, s: {"a": {"b": {"body": t, "rating": s}}, "shop": {"rating": 3}}),
    "products.jsonl": lines(
        lambda t, s: {"name": "A blue cup", "reviews": [{"text": t, "stars": s}]}
    ),
    "struct.parquet": pd.DataFrame({"r": [{"text": t, "stars": s} for t, s in BOTH]}).to_parquet(),
    "a.train": table("", "__label__{stars} , {text}"),
    "last.txt": table("", "{text}\t__label__{stars}"),
    "tagged.csv": table("label,text", "__label__{stars},{text}"),
    "texts.zip": zipped({"all/5/a.txt": GOOD, "all/1/b.txt": BAD, "all/.DS_Store": "x"}),
    "bare.zip": zipped({"5/a.txt": GOOD, "1/b.txt": BAD}),
    "lines.zip": zipped({"a.txt": table("", "__label__{stars} {text}")}),
}


@pytest.mark.parametrize("name", SHAPES)
def test_other_files_of_those_kinds(tmp_path, name):
    assert sorted(read(written(tmp_path, name, SHAPES[name]))) == sorted(BOTH)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Das Frühstück war großartig, und die Gäste waren höflich."),
        ("cp1250", "Jídlo bylo výborné, číšník byl příjemný a určitě se vrátíme."),
        ("cp932", "部屋はとても清潔で、朝食もおいしかったです。"),
        ("cp949", "방이 아주 깨끗하고 직원들도 친절했습니다."),
        ("big5", "房間很乾淨，櫃檯的服務也很熱情，我們下次還會再來。"),
        ("utf-16", "Good 👍"),
    ],
)
def test_an_encoding_is_found_and_named(tmp_path, encoding, text):
    path = written(tmp_path, "a.csv", f'text,stars\n"{text}",5\n'.encode(encoding))
    assert read(path) == [(text, "5")]
    assert encoding in open_corpus(path).describe()
    assert read_text(text.encode(encoding), encoding) == (text, f"Read in the encoding {encoding}.")


def test_a_late_accent_decides_the_encoding(tmp_path):
    content = "text\n" + f"{GOOD}\n" * 20_000 + "A café"
    for encoding in ("utf-8", "cp1252"):
        assert read(written(tmp_path, "a.csv", content.encode(encoding)))[-1] == ("A café", "")


@pytest.mark.parametrize("text", ["BMW is good", "Très bon", "a\x1b[31m\x07b", ""])
def test_utf8_needs_no_note(text):
    assert read_text(text.encode()) == read_text(text.encode("utf-8-sig")) == (text, "")


def test_the_encoding_can_be_given(tmp_path):
    path = written(tmp_path, "a.txt", "Πολύ καλό".encode("cp1253"))
    assert read(path, encoding="windows-1253") == [("Πολύ καλό", "")]
    for encoding, cause in (
        ("utf-8", "--encoding"),
        ("greek!?x", "no encoding"),
        ("hex", "no enc"),
    ):
        with pytest.raises(HanError, match=cause):
            read(path, encoding=encoding)


def test_the_sheet_and_header_can_be_given(tmp_path):
    path = written(tmp_path, "a.xlsx", workbook(["Old"], [], ["one.", "2"], *BOTH))
    corpus = ReadOptions(header=3, sheet="Data").open(path)
    assert corpus.table.columns == ["one.", "2"]
    assert [(row.number, row.text) for row in corpus.rows()] == [(4, GOOD), (5, BAD)]
    assert read(path, sheet="Sheet", header=0) == [("Notes on this export", "")]
    for options, cause in (
        ({"sheet": "x"}, '"Sheet", "Data"'),
        ({"sheet": "Data", "header": 2}, "blank"),
    ):
        with pytest.raises(HanError, match=cause):
            read(path, **options)


@pytest.mark.parametrize("name", EXPECTED)
def test_settled_options_read_the_same_rows(name):
    corpus = ReadOptions(("body",) if name == "two-texts.csv" else ()).open(CASES / name)
    assert list(corpus.options.open(CASES / name).rows()) == list(corpus.rows())


def test_rows_have_a_spreadsheets_numbers(tmp_path):
    path = written(tmp_path, "a.csv", 'May\ntext,stars\n"One\ntwo",1\n\n,\ntext,stars\nFine,3\n')
    assert [(row.number, row.place) for row in open_corpus(path).rows()] == [
        (3, "line 3"),
        (7, "line 8"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        f'text,stars\n{GOOD},5\n"Fresh fish,1\n{BAD},1\nA pie of 12",2\n',
        f'mood;text\ngood;{GOOD}\nbad;"Fresh fish\nbad;A pie of 12"\n',
    ],
)
def test_stray_quotes_never_join_rows_in_silence(tmp_path, content):
    first, joined = open_corpus(written(tmp_path, "a.csv", content)).rows()
    assert (first.text, joined.text) == (GOOD, "")
    assert (joined.place, joined.problem.reason) == ("line 3", Reason.STRAY_QUOTE)


@pytest.mark.parametrize("text", ["Good, cheap\nFine", "Food,5\nand the rest", "a\tb\nc"])
@pytest.mark.parametrize("delimiter", ",\t")
def test_a_quoted_cell_of_several_lines_stays_one(tmp_path, text, delimiter):
    content = pd.DataFrame({"id": [1], "text": [text], "stars": [5]}).to_csv(sep=delimiter)
    assert read(written(tmp_path, "a.csv", content)) == [(text, "5")]


@pytest.mark.parametrize("last", ["Total,,6", "TOTAL:,2 reviews,", ",Average,3", "Avg rating,,3"])
def test_a_totals_row_is_no_review(tmp_path, last):
    content = table("id,text,stars", "7,{text},{stars}") + last
    *reviews, total = open_corpus(written(tmp_path, "a.csv", content)).rows()
    assert [(row.text, row.label) for row in reviews] == BOTH
    assert (total.text, total.label) == ("", "")
    assert (total.place, total.problem.reason) == ("line 4", Reason.TOTALS)


@pytest.mark.parametrize(
    "rows",
    [
        [("Average", "3"), (GOOD, "5")],
        [("Great", "5"), ("Average", "3")],
        [(GOOD, "5"), ("Total rubbish", "1")],
        [("2010", "5"), ("$100", "1"), ("10/10", "5")],
        [("👍", "good"), ("😐", "average")],
    ],
)
def test_short_texts_are_reviews(tmp_path, rows):
    content = "text,label\n" + "\n".join(map(",".join, rows))
    assert read(written(tmp_path, "a.csv", content)) == rows


def test_numbers_do_not_hide_the_text_column(tmp_path):
    path = written(tmp_path, "a.csv", "Review,Item\n2010,A blue cup\n$100,A red cup\nFine,A cup")
    assert [text for text, _ in read(path)] == ["2010", "$100", "Fine"]


@pytest.mark.parametrize("name", ["Store", "Store number", "Agent"])
def test_a_column_of_places_is_no_label(tmp_path, name):
    path = written(tmp_path, "a.csv", table(f"text,{name}", "{text},Leeds {stars}"))
    assert open_corpus(path).label_column is None
    if name != "Agent":  # which one might train on
        with pytest.raises(ColumnError, match="--label-column"):
            open_corpus(path, need_labels=True)
    assert open_corpus(path, label_column=name).label_column == name


@pytest.mark.parametrize("names", ["stars,rating", "category,user_rating"])
def test_two_label_columns_are_asked_about(tmp_path, names):
    path = written(tmp_path, "a.csv", table(f"text,{names}", "{text},{stars},{stars}"))
    assert f"{labels.listing(names.split(','))}. Choose" in open_corpus(path).describe()
    with pytest.raises(ColumnError):
        open_corpus(path, need_labels=True)


def test_a_list_of_objects_is_never_the_text(tmp_path):
    path = written(tmp_path, "a.jsonl", lines(lambda t, s: {"text": [{"a": t, "stars": s}]}))
    with pytest.raises(ColumnError):
        open_corpus(path)


def test_a_formula_with_no_stored_value_is_reported(tmp_path):
    rows = ["text", "stars"], [GOOD, "=2+3"], ["=UPPER(A2)", 1]
    corpus = open_corpus(written(tmp_path, "a.xlsx", workbook(*rows)))
    first, second = corpus.rows()
    assert (first.text, first.label, second.text) == (GOOD, "", "")
    assert "formula at row 2" in corpus.describe()
    assert second.problem.reason is Reason.FORMULA


def test_joined_columns_leave_out_a_blank_one(tmp_path):
    path = written(tmp_path, "a.csv", "title,body\nHi,There\n,Alone\n")
    assert read(path, text_columns=("body", "1")) == [("There\nHi", ""), ("Alone", "")]


def test_a_label_map_fits_any_spelling(tmp_path):
    path = written(tmp_path, "a.csv", "text,label\nOne,1.0\nTwo,POS\nThree,3\nFour,4\n")
    found = read(path, label_map=labels.read_map("1=negative, pos = positive,3="))
    assert [label for _, label in found] == ["negative", "positive", "", "4"]
    for typed in ("0:negative", "=a", "0=a,0.0=b"):
        with pytest.raises(HanError, match="label map"):
            labels.read_map(typed)


@pytest.mark.parametrize("label", ["inf", "about 5"])
def test_a_first_review_with_an_odd_label_is_no_header(tmp_path, label):
    path = written(tmp_path, "a.csv", table(f"{label},A fine little place.", "{stars},{text}"))
    assert read(path) == [("A fine little place.", label), *BOTH]


@pytest.mark.parametrize("cell", ["#DIV/0!", "#N/A", "n/a", "NaN", "NULL", "-"])
def test_a_missing_value_is_no_label_unless_it_is_mapped(tmp_path, cell):
    path = written(tmp_path, "a.csv", table(f"{cell},A fine little place.", "{stars},{text}"))
    assert read(path) == [("A fine little place.", ""), *BOTH]
    assert read(path, label_map=((cell, "3"),))[0][1] == "3"


def test_a_guessed_header_is_named(tmp_path):
    path = written(tmp_path, "a.csv", table("Note,Bewertung", "{stars},{text}"))
    assert "Took row 1 as the header." in open_corpus(path).describe()


@pytest.mark.parametrize(
    "first",
    ["No label here.", "__label__1|2 Odd.", "# exported on Monday", "A review, with no label."],
)
def test_fasttext_labels_never_reach_the_text_whatever_the_first_line(tmp_path, first):
    path = written(tmp_path, "a.txt", f"{first}\n__label__1 Cold soup.\n__label__2 Fine, warm.\n")
    assert read(path)[1:] == [("Cold soup.", "1"), ("Fine, warm.", "2")]


@pytest.mark.parametrize(
    "top", ["label\ttext", "Stars\tComment", '"rating"\t"body"', "May export\nclass\tsentence"]
)
def test_a_table_whose_labels_are_fasttexts_stays_a_table(tmp_path, top):
    rows = "__label__1\tCold soup.\tA\n__label__2\tFine, warm.\tB\n"
    path = written(tmp_path, "a.tsv", f"{top}\tshop\n{rows}")
    assert read(path) == [("Cold soup.", "1"), ("Fine, warm.", "2")]


@pytest.mark.parametrize("content", ["5,\n4,\n1,\n", ",5\n,4\n,1\n", "stars\n5\n4\n", "5\n4\n"])
def test_ratings_with_no_reviews_are_not_read_as_texts(tmp_path, content):
    with pytest.raises(HanError, match="no column that looks like the text"):
        read(written(tmp_path, "a.csv", content))
