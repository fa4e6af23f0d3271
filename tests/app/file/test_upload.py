import gc
import gzip
import tempfile
import tomllib
from threading import Event

import pytest

from han import HanError, locations
from han.app.file import reviews, uploads
from han.app.file.upload import Upload
from han.app.file.uploads import Uploads
from han.data import ReadOptions
from tests.app.file.uploaded import ran, read, run_of

GOOD = b"title,text,stars,rating\nYes,Good soup.,5,4\nNo,Bad soup.,1,2\n"


def endless(upload, key="endless", **options):
    """A task that has begun, and an event that is set when its work ends."""
    began, ended = Event(), Event()

    def work(progress):
        try:
            while True:
                began.set()
                progress(0)
        finally:
            ended.set()

    task = upload.task(key, "", work, **options)
    assert began.wait(30)
    return task, ended


def test_a_model_reruns_only_for_other_texts(model):
    upload = Upload("a.csv", GOOD)
    first = run_of(upload, model)
    upload.choose(label_column="rating")
    second = run_of(upload, model)
    assert second.predictions is first.predictions
    assert (first.reviews.labels, second.reviews.labels) == (["", ""], ["4", "2"])
    upload.choose(text_columns=("title", "text"))
    assert run_of(upload, model).predictions is not first.predictions


def test_a_new_label_column_or_header_drops_the_choices_that_rested_on_the_old(model):
    upload = Upload("a.csv", GOOD)
    upload.choose(text_columns=("text",), label_column="stars")
    upload.map_label(model, "2", "1")
    upload.choose(label_column="rating")
    assert run_of(upload, model).true_classes.tolist() == [3, 1]
    upload.choose(header=0)
    assert upload.options == ReadOptions(header=0)


def test_work_that_is_no_longer_asked_for_stops():
    upload = Upload("a.csv", GOOD)
    with upload.needs():
        read(upload)
        task, ended = endless(upload, by_text=True)
    assert not task.stopped
    with upload.needs():
        read(upload)
    assert ended.wait(30)


def test_a_file_is_replaced_only_by_one_that_is_read():
    visit = Uploads("browser")

    def add(name, content):
        visit.add(Upload(name, content))
        try:
            read(visit.files[0])
        finally:
            visit.settle()

    add("good.csv", GOOD)
    good = visit.files[0]
    for name, content in (("empty.csv", b""), ("blank.csv", b"text,stars\n,5\n ,4\n")):
        with pytest.raises(HanError, match=r"(?i)no row"):
            add(name, content)
        assert [each.name for each in visit.files] == [name, "good.csv"]
    assert good.reviews.text(1) == "Bad soup."
    add("next.csv", GOOD)
    assert ([each.name for each in visit.files], good.reviews) == (["next.csv"], None)


def test_work_stops_when_its_visitor_leaves_and_goes_on_if_they_return(monkeypatch):
    monkeypatch.setattr(uploads, "RELOAD_SECONDS", 0)
    visit = Uploads("browser")
    visit.add(Upload("a.csv", GOOD))
    task, ended = endless(visit.files[0])
    visit.leave()
    assert ended.wait(30)
    visit.stay()
    assert not task.stopped
    visit.close(visit.files[0])
    assert task.stopped


def test_only_its_own_browser_gets_a_file_back_and_only_so_many_wait(monkeypatch):
    monkeypatch.setattr(uploads, "MOST_KEPT", 2)

    def tab(browser, name=None):
        visit = Uploads(browser)
        visit.take_over()
        if name:
            visit.add(Upload(name, GOOD))
        return visit

    def found(browser):
        return [each.name for each in tab(browser).files]

    tabs = [tab(browser, f"{browser}.csv") for browser in "abc"]
    assert found("a") == []  # its first tab is still open
    for each in tabs:
        each.leave()
    assert [found(browser) for browser in "xabcc"] == [[], [], ["b.csv"], ["c.csv"], []]


def test_each_set_of_labels_has_its_own_map(model, other):
    upload = Upload("a.csv", b"text,stars\nGood soup.,5\nBad soup.,1\nSoup.,3\n")
    for theirs, ours in (("5", "yes"), ("1", "no"), ("3", "")):
        upload.map_label(other, theirs, ours)
    stars, moods = run_of(upload, model), run_of(upload, other)
    assert (stars.true_classes.tolist(), moods.true_classes.tolist()) == ([4, 0, 2], [1, 0, -1])
    assert [row.label for row in moods.corpus.rows()] == ["yes", "no", ""]


def test_an_upload_has_no_name_on_disk_and_ends_with_its_visit(model, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(uploads, "KEPT_MINUTES", 0)
    visit = Uploads("browser")
    visit.add(Upload("a.csv", GOOD))
    upload = visit.files[0]
    found = run_of(upload, model)
    assert not list(tmp_path.iterdir())
    gc.disable()
    try:
        visit.leave()
        visit._timers[1].join(30)
    finally:
        gc.enable()
    assert not visit.files
    for gone in (lambda: found.reviews.text(0), lambda: found.predictions.sentences[0]):
        with pytest.raises(ValueError, match="closed file"):
            gone()


def test_the_page_takes_reviews_up_to_its_limit():
    assert len(read(Upload("a.txt", b"Good\n" * 100_000))) == 100_000
    with pytest.raises(HanError, match=r"up to 100,000 reviews and 150 MB.*han predict"):
        read(Upload("a.txt", b"Good\n" * 100_001))


def test_the_limit_in_bytes_is_the_servers_and_holds_after_unpacking(model, monkeypatch):
    settings = tomllib.loads(locations.STREAMLIT_CONFIG.read_text("utf-8"))
    assert settings["server"]["maxUploadSize"] * 10**6 == reviews.MAX_BYTES
    monkeypatch.setattr(reviews, "MAX_BYTES", 1000)
    assert len(ran(gzip.compress(b"Good soup\n" * 100), model, "a.txt.gz").reviews) == 100
    with pytest.raises(HanError, match="The page takes up to"):
        ran(gzip.compress(b"Good soup\n" * 101), model, "a.txt.gz")
