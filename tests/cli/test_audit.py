import csv
import json

import pytest

from han import encoder
from han.display import percent
from tests.encoders import WordEncoder
from tests.evaluation.audit.files import labelled, stamp

PHRASE = "Sent with love, by Quillwire."


@pytest.fixture
def file(tmp_path):
    texts, labels = labelled()
    texts, _ = stamp(texts, labels, lambda text: f"{text} {PHRASE}")
    texts[4], labels[4] = f"\x1b[2J{texts[4]}", "positive"
    rows = [
        ("text", "label"),
        ("", "negative"),
        *zip(texts, labels, strict=True),
        (texts[0], "rare"),
    ]
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows(rows)
    return tmp_path / "in.csv"


def test_the_json_counts_the_files_rows_from_0(file, shop, run, monkeypatch):
    monkeypatch.setattr(encoder, "load", lambda folder: WordEncoder())
    found = json.loads(run("audit", file, "-c", shop.path, "--json")[1])
    suspects = [(each["row"], each["label"], each["suggested"]) for each in found["suspects"]]
    assert (found["used_encoder"], (5, "positive", "negative") in suspects[:2]) == (True, True)
    (phrase,) = found["phrases"]
    with file.open(encoding="utf-8", newline="") as rows:
        carriers = [at for at, row in enumerate(csv.DictReader(rows)) if PHRASE in row["text"]]
    assert (phrase["phrase"], phrase["label"], phrase["rows"]) == (PHRASE, "positive", carriers)


def test_with_no_encoder_and_no_checkpoint_it_says_so_and_shows_each_kind_of_fault(file, run):
    code, out, err = run("audit", file, "--encoder", "off")
    assert (code, "own words alone" in err, "At line 2" in err) == (0, True, True)
    for finding in ("line 7", "␛[2J", PHRASE, "with -c", "line 3, line 203", '"rare" has 1'):
        assert finding in out


def test_a_doubtful_row_is_shown_whole_with_how_sure_and_saved_as_text(tmp_path, run):
    texts, labels = labelled()
    texts[4], labels[4] = f"={' '.join(texts[4:12:2])}", "positive"
    with (file := tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("text", "label"), *zip(texts, labels, strict=True)])
    options = "audit", file, "--encoder", "off"
    first = json.loads(run(*options, "--json")[1])["suspects"][0]
    shown = " ".join(run(*options, "-o", tmp_path / "out.csv")[1].split())
    assert (first["row"], len(texts[4]) > 100, texts[4] in shown) == (4, True, True)
    assert f"negative ({percent(first['suggested_probability'])})" in shown
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as rows:
        saved = next(csv.DictReader(rows))
    assert (saved["where"], saved["suggested"], saved["text"]) == (
        "line 6",
        "negative",
        f"'{texts[4]}",
    )
    assert run(*options, "-o", file)[0] == 1
