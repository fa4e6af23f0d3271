import gzip

import pytest

from han import HanError
from han.data import formats, json_files, source
from tests.data.saving import read, workbook, written, zipped


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(source, "LONGEST", 10_000)
    monkeypatch.setattr(source, "_MOST_BLANK", 50_000)
    for module in (source, formats, json_files):
        monkeypatch.setattr(module, "WHOLE_FILE_LIMIT", 1_000_000)


HEAD, BOMB = b"text,stars\nGood,5\n", b"a" * 2_000_000
PAST = {
    "line.csv.gz": (gzip.compress(HEAD + BOMB), "100 times its size"),
    "blank.csv.gz": (gzip.compress(HEAD + b"\n" * 500_000), "100 times its size"),
    "blank.zip": (zipped({"a.csv": HEAD + b"\n" * 500_000}), "100 times its size"),
    "book.xlsx": (zipped({"[Content_Types].xml": BOMB}), "unpacks to 2 MB, too large. Save"),
    "texts.zip": (zipped({"a/1.txt": BOMB, "b/2.txt": BOMB}), "unpacks to 4 MB"),
    "blank.csv": (HEAD + b",\n" * 60_000, "blank lines"),
    "cell.csv": (HEAD + b"a" * 10_001, "too long at line 3"),
    "line.txt": (b"Good\n" + b"a" * 10_001, "too long at line 2"),
    "objects.json": (b"[" + b"{}," * 10_001 + b"{}]", "million objects"),
    "deep.json": (b"[" * 9000, "nested too deeply"),
}


@pytest.mark.parametrize("name", PAST)
def test_a_file_past_a_limit_is_refused_for_that(tmp_path, name):
    content, cause = PAST[name]
    with pytest.raises(HanError, match=cause):
        read(written(tmp_path, name, content))


def test_too_many_columns_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "LONGEST", 100_000)
    with pytest.raises(HanError, match="50,000 columns"):
        read(written(tmp_path, "a.csv", HEAD + b"Bad,1" + b"," * 50_000))


def test_a_large_gzip_of_real_rows_is_read(tmp_path):
    rows = "".join(f"Review number {number**3} of many,1\n" for number in range(30_000))
    assert len(rows) > source.WHOLE_FILE_LIMIT
    assert len(read(written(tmp_path, "a.csv.gz", gzip.compress(HEAD + rows.encode())))) == 30_001


def test_a_gzipped_workbook_is_not_called_damaged(tmp_path):
    packed = gzip.compress(workbook(["text"], ["Cold soup."]))
    with pytest.raises(HanError, match="Unpack the gzip"):
        read(written(tmp_path, "a.xlsx.gz", packed))
