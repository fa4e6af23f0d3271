import gc
import gzip
import tempfile
import tomllib
from threading import Event

import pytest

from han import HanError, locations
from han.app.file import reviews, uploads
from han.app.file.scratch import Scratch
from han.app.file.upload import Upload
from han.app.file.uploads import Uploads
from han.app.tasks import Task
from han.corpus import ReadOptions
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
    upload.map_label("2", "1")
    second = run_of(upload, model)
    assert second.predictions is first.predictions
    assert (first.reviews.labels, second.reviews.labels) == (["", ""], ["4", "1"])
    upload.choose(text_columns=("title", "text"))
    assert run_of(upload, model).predictions is not first.predictions


def test_a_new_label_column_or_header_drops_the_choices_that_rested_on_the_old():
    upload = Upload("a.csv", GOOD)
    upload.choose(text_columns=("text",), label_column="stars")
    upload.map_label("2", "1")
    upload.choose(label_column="rating")
    assert read(upload).labels == ["4", "2"]
    upload.choose(header=0)
    assert upload.options == ReadOptions(header=0)


def test_a_task_that_only_reads_stops_too():
    stored, began, ended, stopped = Scratch(), Event(), Event(), Event()
    stored.append(GOOD)
    got = []

    def work(_):
        began.set()
        stopped.wait(30)
        try:
            got.append(stored.open().read())
        finally:
            ended.set()

    task = Task("", work)
    assert began.wait(30)
    task.stop()
    stopped.set()
    assert ended.wait(30)
    assert not got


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
    visit = Uploads()

    def add(name, content):
        visit.add(name, content)
        try:
            read(visit[0])
        finally:
            visit.settle()

    add("good.csv", GOOD)
    good = visit[0]
    for name, content in (("empty.csv", b""), ("blank.csv", b"text,stars\n,5\n ,4\n")):
        with pytest.raises(HanError, match=r"(?i)no row"):
            add(name, content)
        assert [each.name for each in visit] == [name, "good.csv"]
    assert good.reviews.text(1) == "Bad soup."
    add("next.csv", GOOD)
    assert ([each.name for each in visit], good.reviews) == (["next.csv"], None)


def test_work_stops_when_its_visitor_leaves_and_goes_on_if_they_return():
    visit = Uploads()
    visit.add("a.csv", GOOD)
    task, ended = endless(visit[0])
    visit.leave()
    assert ended.wait(30)
    visit.stay()
    assert not task.stopped
    visit.close(visit[0])
    assert task.stopped


def test_an_upload_has_no_name_on_disk_and_ends_with_its_visit(model, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(uploads, "GRACE", 0)
    visit = Uploads()
    visit.add("a.csv", GOOD)
    upload = visit[0]
    found = run_of(upload, model)
    assert not list(tmp_path.iterdir())
    gc.disable()
    try:
        visit.leave()
        visit._closing.join(30)
    finally:
        gc.enable()
    assert not visit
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
