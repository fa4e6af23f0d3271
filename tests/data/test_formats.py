import csv
import gzip
import json

import pandas as pd
import pytest

from han import HanError, labels
from han.data import ColumnError, open_corpus
from tests.data.saving import read, workbook, written, zipped

ROWS = [
    ("Très bon, “really”; good.", "4"),
    ('Two\nlines, "quoted".', "1"),
    ("007", "4"),
    ("TRUE", "2"),
]
RECORDS = [
    {"id": f"00{at}", "Text": text, "STARS": float(label)} for at, (text, label) in enumerate(ROWS)
]
FRAME = pd.DataFrame(RECORDS)
CSV = FRAME.to_csv(index=False)
LINES = "\n".join(map(json.dumps, RECORDS))


FILES = {
    "clean.csv": CSV,
    "semicolons.csv": FRAME.to_csv(index=False, sep=";", decimal=","),
    "declared.csv": "sep=;\n" + FRAME.to_csv(index=False, sep=";"),
    "tabs.tsv": FRAME.to_csv(index=False, sep="\t"),
    "unicode.txt": FRAME.to_csv(index=False, sep="\t").encode("utf-16"),
    "bom.csv": CSV.encode("utf-8-sig"),
    "no-bom.csv": CSV.encode("utf-16-le"),
    "windows.csv": CSV.encode("cp1252"),
    "title.csv": "Reviews\nExported on May 3, 2026\n\n" + CSV + "\n,,\n",
    "comma-title.csv": "Reviews, May 2026\n" + CSV,
    "other-title.csv": "Reviews, May 2026\n" + FRAME.to_csv(index=False, sep=";"),
    "padded-title.csv": "Reviews,,\n,,\n" + CSV,
    "zipped.csv.gz": gzip.compress(CSV.encode()),
    "one.zip": zipped({"out/a.csv": CSV, "__MACOSX/out/._a.csv": "x", "out/README.txt": "Hi"}),
    "parquet.zip": zipped({"a.parquet": FRAME.to_parquet()}),
    "book.zip": zipped({"a.xlsx": workbook(list(FRAME), *FRAME.values.tolist())}),
    "trailing.csv": FRAME.to_csv(index=False, lineterminator="," * 5000 + "\n"),
    "deep.json": json.dumps({"data": {"page": 1, "items": RECORDS}}),
    "lines.jsonl": LINES,
    "old-mac.jsonl": LINES.replace("\n", "\r"),
    "yelp_academic_dataset_review.json": LINES,
    "lines.json.gz": gzip.compress(LINES.encode()),
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"count": 4, "reviews": RECORDS}),
    "pandas.json": FRAME.to_json(),
    "table.parquet": FRAME.to_parquet(),
    "book.xlsx": workbook(["Reviews"], [], list(FRAME), *FRAME.values.tolist()),
}


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_rows(tmp_path, name):
    corpus = open_corpus(written(tmp_path, name, FILES[name]))
    assert (*corpus.text_columns, corpus.label_column) == ("Text", "STARS")
    assert [(row.text, row.label) for row in corpus.rows()] == ROWS
    assert [row.cells[0] for row in corpus.rows()] == ["000", "001", "002", "003"]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "full.csv",
            '"5","Good.\\nSo \\""fresh\\""."\n"1","Bad soup here."\n',
            [('Good.\nSo "fresh".', "5"), ("Bad soup here.", "1")],
        ),
        ("lines.txt", 'Good, cheap.\n\n"Fresh", no\n', [("Good, cheap.", ""), ('"Fresh", no', "")]),
        (
            "one.csv",
            "review\nGood, cheap.\nBad, slow, cold.\n",
            [("Good, cheap.", ""), ("Bad, slow, cold.", "")],
        ),
        (
            "bare.csv",
            "The soup was good.,pos\nIt was all bad.,neg\n",
            [("The soup was good.", "pos"), ("It was all bad.", "neg")],
        ),
        (
            "raw.tsv",
            'text\tlabel\n"Fresh fish\t1\nA 12" pie\t2\n',
            [('"Fresh fish', "1"), ('A 12" pie', "2")],
        ),
        ("quote.csv", 'text,label\n"Fresh" fish,1\n', [('"Fresh" fish', "1")]),
        (
            "german.csv",
            "Bewertung;Note\nDas war sehr gut;gut\nEs war zu kalt;mies\n",
            [("Das war sehr gut", "gut"), ("Es war zu kalt", "mies")],
        ),
        (
            "formula.xlsx",
            workbook(["text", "label"], ["=1+1 was the bill", 3]),
            [("=1+1 was the bill", "3")],
        ),
        (
            "gap.csv",
            "Export\nn/a,The soup was good.\n" + "1,Bad one.\n" * 5,
            [("The soup was good.", ""), *[("Bad one.", "1")] * 5],
        ),
        ("spaced.csv", 'label, text\n5.0e+00, "Good, cheap."\n', [("Good, cheap.", "5")]),
        (
            "topics.csv",
            "bug,It crashes on start.\nfeedback,I like the new look.\n",
            [("It crashes on start.", "bug"), ("I like the new look.", "feedback")],
        ),
        ("strings.json", '["Good.", "Bad."]', [("Good.", ""), ("Bad.", "")]),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_other_shapes(tmp_path, name, content, expected):
    assert read(written(tmp_path, name, content)) == expected


def test_a_folder_has_a_subfolder_for_each_label(tmp_path):
    for label, text in (("neg", "Bad"), ("pos", "Très bon"), ("unsup", "Hm"), (".git", "x")):
        (tmp_path / label).mkdir()
        (tmp_path / label / "1.txt").write_bytes(text.encode("cp1252"))
    (tmp_path / "urls.txt").write_text("x")
    assert read(tmp_path) == [("Bad", "neg"), ("Très bon", "pos"), ("Hm", "")]
    assert 'Passed over 1 file: "urls.txt"' in open_corpus(tmp_path).describe()


def test_ambiguous_columns_are_named_and_can_be_chosen(tmp_path):
    path = written(
        tmp_path, "a.csv", "title,body,stars,sentiment\nSo good,The soup was good,5,pos\n"
    )
    with pytest.raises(ColumnError, match=r'"title", "body".*--text-column'):
        open_corpus(path)
    with pytest.raises(ColumnError, match=r'"stars", "sentiment".*--label-column'):
        open_corpus(path, "body", need_labels=True)
    with pytest.raises(ColumnError, match='no column "words"'):
        open_corpus(path, "words")
    assert read(path, text_columns=("BODY",), label_column="4") == [("The soup was good", "pos")]


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.csv", 'text,label\n"One\ntwo",1\nGood, cheap,5\nFine,3\n', 4),
        ("a.jsonl", '{"text": "One"}\n{"text": \n{"text": "Fine"}\n', 2),
    ],
)
def test_a_broken_row_keeps_its_place_and_gives_its_line(tmp_path, name, content, line):
    first, broken, last = open_corpus(written(tmp_path, name, content)).rows()
    assert (first.problem, broken.text, last.text) == (None, "", "Fine")
    assert (broken.place, bool(broken.problem)) == (f"line {line}", True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "no rows"),
        ("a.csv", "text,label\n", "no rows"),
        ("a.csv", 'text,label\nFine,3\n"Never closed,1\nGood,5\n', "line 3"),
        ("a.json", '[\n{"text": "a"},\n{oops}]', "line 3"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:-12], "damaged"),
        ("a.parquet", FILES["table.parquet"][:-20], "damaged"),
        ("a.xlsx", FILES["book.xlsx"][:500], "damaged"),
        ("a.csv", bytes(range(256)) * 9, "not text"),
        ("a.zip", zipped({"a.csv": CSV, "b.csv": CSV}), '"a.csv", "b.csv"'),
        ("a.ods", zipped({"mimetype": "", "content.xml": ""}), "damaged"),
        ("a.xlsx", "<!DOCTYPE html>\n<p>Please sign in, then try again.</p>", "web page"),
        ("a.xls", "\n<table><tr><td>Good, cheap</td></tr></table>", "web page"),
    ],
    ids=range(12),
)
def test_unreadable_files_are_refused_with_their_cause(tmp_path, name, content, cause):
    with pytest.raises(HanError, match=cause):
        read(written(tmp_path, name, content))


def test_a_cell_longer_than_the_csv_modules_limit_is_read_whole(tmp_path):
    csv.field_size_limit(131_072)
    assert read(written(tmp_path, "a.csv", f"text,label\n{'ab ' * 90_000},1\n")) == [
        ("ab " * 90_000, "1")
    ]


def test_spellings_of_one_label():
    assert labels.distinct(["4", "4.0", "4,0", "4 stars", " 4 Stars", "10", "4.5"]) == [
        "4",
        "4.5",
        "10",
    ]
    assert labels.distinct(["Positive", "positive ", "Sport"]) == ["positive", "Sport"]
    assert labels.display_names(["1", "2"], "label") == {"1": "1", "2": "2"}
    assert labels.display_names(["1", "2"], "Stars") == {"1": "1 star", "2": "2 stars"}


def test_the_lines_that_a_stray_quote_ran_over_keep_their_order(tmp_path):
    texts = ['"Fresh fish', "Two", "Three", 'A 12" pie']
    path = written(tmp_path, "a.tsv", "text\tid\n" + "".join(f"{text}\t1\n" for text in texts))
    assert [text for text, _ in read(path)] == texts
