"""Files as people save them: the cases, then others of each kind."""

import argparse
import json
from pathlib import Path

import pandas as pd
import pytest

from han import HanError, labels
from han.cli import file_options
from han.data import ColumnError, ReadOptions, Reason, open_corpus, read_text
from tests.data.saving import read, workbook, written, zipped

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
    corpus = file_options.read(options).open(options.file)
    rows = [row for row in corpus.rows() if not row.problem]
    if name == "stray-quotes.tsv":  # a strict parse accepts it
        assert case["or_says"] in corpus.describe()
    else:
        assert [row.text for row in rows] == case["texts"]
        assert [row.label for row in rows] == case["labels"]
    assert all(row.place == case["or_says"] for row in corpus.rows() if row.problem)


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
    "splits.zip": zipped({"x/train/5/a.txt": GOOD, "x/test/1/b.txt": BAD, "x/test/urls.txt": "u"}),
    "sites.zip": zipped({"north/5/a.txt": GOOD, "south/1/b.txt": BAD}),
    "years.zip": zipped({"5/2024/a.txt": GOOD, "1/2025/b.txt": BAD}),
    "product.csv": table("Description,Rating,Guest Comment", "A blue cup for tea,{stars},{text}"),
    "described.csv": table("product,description,rating", "A blue cup for tea,{text},{stars}"),
    "stamp.csv": table("Exported:,3 March 2026\nOpinion,Mark", "{text},{stars}"),
    "dated.csv": table("Reviews,Exported 2026-03-01\nOpinion,Mark", "{text},{stars}"),
    "spring.csv": table("Reviews,Spring\ntext,mood", "{text},{stars}"),
    "keyed.csv": table("Shop:,Leeds,\nNo,Opinion,Mark", "7,{text},{stars}"),
    "two-headers.csv": table("Guest,Q1,Q2\nGuest,Your visit?,How many stars?", "Al,{text},{stars}"),
    "monkey.csv": table("Id,Why?,Stars?\n,Open-Ended Response,Response", "71,{text},{stars}"),
    "tabs.txt": table("", "u{stars}7\tp{stars}7\t{stars}\t{text} <sssss>"),
    "values.jsonl": lines(lambda t, s: {"body": {"value": t}, "rating": {"value": s}}),
    "feed.json": json.dumps(
        {
            "feed": {
                "link": [{"attributes": {"href": "page=2"}}],
                "entry": [
                    {"title": {"label": "My first go"}, "content": {"label": t}}
                    | {"im:rating": {"label": s}, "im:voteSum": {"label": "0"}}
                    for t, s in BOTH
                ],
            }
        }
    ),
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
        ("cp1251", "Очень вкусно, и официанты были внимательны."),
        ("gb18030", "房间很干净，前台的服务也很热情。"),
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
    found, note = read_text(text.encode(encoding), encoding)
    assert (found, f"encoding {encoding}, as in" in note, text[5:12] in note) == (text, True, True)
    english = "text,stars\n" + f"{GOOD * 200},5\n" * 10
    path = written(tmp_path, "a.csv", f'{english}"{text}",5\n'.encode(encoding))
    assert read(path)[-1] == (text, "5")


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
    corpus = open_corpus(written(tmp_path, "a.csv", content))
    first, joined = corpus.rows()
    assert (first.text, joined.text[:10], joined.problem) == (GOOD, "Fresh fish", None)
    assert "runs from line 3 to line" in corpus.describe()


@pytest.mark.parametrize(
    "last",
    [
        "Total,,6",
        "TOTAL:,2 reviews,",
        ",Average,3",
        "Avg rating,,3",
        "9,Average,3.5",
        "9,Mean,3.25",
    ],
)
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
        [(GOOD, "5"), ("Average", "3")],
        [(GOOD, "4.5"), ("Average", "2.5")],
        [
            ("Meh", "2"),
            ("No", "1"),
            ("👎", "1"),
            (":(", "1"),
            ("None better", "5"),
            ("Deleted", "1"),
        ],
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


@pytest.mark.parametrize(
    "name", ["Store", "Store number", "products", "product_type", "productLine", "Agent"]
)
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


@pytest.mark.parametrize(
    "text", ["n/a", "NA", "N.A.", "None.", " no comments! ", "[deleted]", "--", "...", "null"]
)
def test_a_placeholder_is_no_review_but_keeps_its_cell(tmp_path, text):
    path = written(tmp_path, "a.csv", f"title,body,stars\n{text},{text},3\n{GOOD},{text},5\n")
    first, second = ReadOptions(("title", "body")).open(path).rows()
    assert (first.text, first.cells[1], first.problem.reason) == ("", text, Reason.NON_ANSWER)
    assert (second.text, second.problem) == (GOOD, None)


@pytest.mark.parametrize("blank", ["", "n/a"])
def test_an_optional_question_is_found_past_its_blank_answers(tmp_path, blank):
    top = "Agent,Anything else?\n" + f"Leeds Corn Exchange,{blank}\n" * 700
    rows = read(written(tmp_path, "a.csv", top + f"York,{GOOD}\nYork,{BAD}\n"))
    assert (len(rows), rows[-1]) == (702, (BAD, ""))


@pytest.mark.parametrize(
    "content",
    [
        "order_id,customer,amount\n1,Mary Ann Smith,3\n2,Li Wei,20\n",
        "id,buyer\n1,Ann Lee\n2,Bo Chan\n",
        "order,buyer,total\n1,Jörg Müller-Groß,3\n2,Mary Ann Smith,20\n",
        "Description,Rating,Remarks\nA blue cup for tea,5,Great\nA red cup for tea,1,Poor\n",
    ],
)
def test_names_and_descriptions_are_not_judged_unasked(tmp_path, content):
    with pytest.raises(ColumnError, match="--text-column"):
        read(written(tmp_path, "a.csv", content))


def test_only_a_readme_or_licence_at_the_top_is_set_aside(tmp_path):
    names = "LICENSE.txt", "license/a.txt", "other/drivers_license_office.txt", "other/readme.txt"
    corpus = open_corpus(written(tmp_path, "a.zip", zipped({f"all/{x}": GOOD for x in names})))
    assert [row.label for row in corpus.rows()] == ["license", "other", "other"]
    assert 'Passed over 1 file: "LICENSE.txt"' in corpus.describe()


def test_two_levels_of_folders_that_could_be_labels_are_asked_about(tmp_path):
    path = written(tmp_path, "a.zip", zipped({"north/food/a.txt": GOOD, "south/bar/b.txt": BAD}))
    with pytest.raises(ColumnError, match="2 columns that could hold the label"):
        open_corpus(path, need_labels=True)


@pytest.mark.parametrize("name", ["text", "Opinion", 0])
def test_the_index_of_pandas_is_neither_a_row_nor_the_label(tmp_path, name):
    frame = pd.DataFrame({name: [GOOD, BAD]}, index=[5, 1]).rename(columns=str)
    assert read(written(tmp_path, "a.csv", frame.to_csv())) == [(GOOD, ""), (BAD, "")]
    stored = frame.iloc[[1, 0, 0]].to_parquet()
    assert open_corpus(written(tmp_path, "a.parquet", stored)).table.columns == [str(name)]


def test_rare_fields_share_a_column_and_none_is_lost(tmp_path):
    content = "\n".join(json.dumps({"text": GOOD, f"key {at}": at}) for at in range(500))
    corpus = open_corpus(written(tmp_path, "a.jsonl", content))
    *_, last = corpus.rows()
    assert (len(last.cells), last.text, last.cells[-1]) == (101, GOOD, '{"key 499": 499}')
    assert "401 rare fields" in corpus.describe()
