import csv
import io

import pytest

from han.app.train import limits
from han.app.train.dataset import Corrections, read_dataset
from han.data import ReadOptions
from han.errors import HanError
from tests.app.train.tickets import SIGNATURE, tickets_csv


@pytest.fixture
def read(tmp_path):
    def call(content, *text_columns):
        (path := tmp_path / "My tickets.csv").write_bytes(content)
        return read_dataset(ReadOptions(text_columns, "label").open(path))

    return call


def cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_corrected_file_differs_by_the_corrections_alone(read):
    content = tickets_csv() + b"60,,billing\r\n61,=SUM(A1),\r\n"
    made = Corrections().with_label(0, "billing").with_label(2, "").with_label(4, "delivery")
    made = made.with_label(4, None).with_phrase(SIGNATURE, True)
    wanted = cells(content.replace(f" {SIGNATURE}".encode(), b"").replace(b"=", b"'="))
    wanted[1][2], wanted[3][2] = "billing", ""
    assert cells(read(content).corrected_csv(made)) == wanted


@pytest.mark.parametrize(
    ("phrase", "left"), [("Sent by me", ["Hi", "Late."]), ("Hi Sent by me", ["Late.", ""])]
)
def test_a_phrase_is_struck_from_joined_columns(read, phrase, left):
    rows = "".join(f"Hi,Sent by me Late.{' x' * row},{row % 2}\n" for row in range(20))
    dataset = read(f"title,body,label\n{rows}".encode(), "title", "body")
    assert cells(dataset.corrected_csv(Corrections(phrases=(phrase,))))[1][:2] == left


def test_a_fifth_is_held_out_and_copies_stay_together(read):
    header, _, body = tickets_csv().partition(b"\n")
    dataset = read(header + b"\n" + body + body.upper())
    assert dataset.sizes == {"billing": 58, "delivery": 62}
    assert len(dataset.held_out) == 24
    assert {row + 60 for row in dataset.held_out if row < 60} < dataset.held_out


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MOST_ROWS", 59, "up to 59 rows"),
        ("MOST_MEGABYTES", 0.001, "0.001 MB"),
        ("FEWEST_ROWS", 61, "at least 61"),
        ("MOST_LABELS", 1, "has 2 labels"),
    ],
)
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(HanError, match=cause):
        read(tickets_csv())
