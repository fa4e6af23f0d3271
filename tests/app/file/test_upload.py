import gzip
from concurrent.futures import CancelledError
from threading import Event

import pytest

from han import HanError
from han.app import jobs
from han.app.file import answers, reviews
from han.app.file.upload import opened, release
from han.data import ReadOptions, read_table
from tests.app.file.uploaded import ran, read, run_of, uploaded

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
    upload = uploaded("a.csv", GOOD)
    first = run_of(upload, model)
    upload.choose(label_column="rating")
    second = run_of(upload, model)
    assert second.predictions is first.predictions
    assert (first.reviews.labels, second.reviews.labels) == (["", ""], ["4", "2"])
    upload.choose(text_columns=("title", "text"))
    assert run_of(upload, model).predictions is not first.predictions


def test_a_new_label_column_or_header_drops_the_choices_that_rested_on_the_old(model):
    upload = uploaded("a.csv", GOOD)
    upload.choose(text_columns=("text",), label_column="stars")
    upload.map_label(model, "2", "1")
    upload.choose(label_column="rating")
    assert run_of(upload, model).scored.true.tolist() == [3, 1]
    upload.choose(header=0)
    assert upload.options == ReadOptions(header=0)


def test_work_that_is_no_longer_asked_for_stops():
    upload = uploaded("a.csv", GOOD)
    with upload.needs():
        read(upload)
        task, ended = endless(upload, by_text=True)
    assert not task.stopped
    with upload.needs():
        read(upload)
    assert ended.wait(30)


def test_closing_a_file_stops_its_work():
    upload = uploaded("a.csv", GOOD)
    _, ended = endless(upload)
    release(upload.item)
    assert ended.wait(30)


def test_the_opening_of_a_file_stands_aside_for_typing_and_stops_midway(monkeypatch):
    began, typing = Event(), Event()

    def read_once_typing(*arguments):
        began.set()
        assert typing.wait(30)
        return read_table(*arguments)

    monkeypatch.setattr("han.app.file.upload.read_table", read_once_typing)
    monkeypatch.setattr(jobs, "LONGEST_PAUSE", 30)
    opening = uploaded("a.csv", GOOD).read()
    assert began.wait(30)
    with jobs.going_first():
        typing.set()
        assert not jobs.soon_done([opening])
        opening.stop()
    assert isinstance(opening.future.exception(30), CancelledError)


def test_kept_answers_are_found_anew_once_han_has_changed(model, monkeypatch, tmp_path):
    read_by_now, upload = [], uploaded("a.csv", GOOD)
    monkeypatch.setattr(answers, "PACKAGE", tmp_path)
    monkeypatch.setattr(answers, "_han_digest", answers._han_digest.__wrapped__)
    for code in ("old", "old", "new"):
        (tmp_path / "text.py").write_text(code)
        answers.Answers(upload.item, read(upload), model, (shares := []).append)
        read_by_now.append(bool(shares))
    assert read_by_now == [True, False, True]


def test_each_set_of_labels_has_its_own_map(model, other):
    upload = uploaded("a.csv", b"text,stars\nGood soup.,5\nBad soup.,1\nSoup.,3\n")
    for theirs, ours in (("5", "yes"), ("1", "no"), ("3", "")):
        upload.map_label(other, theirs, ours)
    stars, moods = run_of(upload, model), run_of(upload, other)
    assert (stars.scored.true.tolist(), moods.scored.true.tolist()) == ([4, 0, 2], [1, 0, -1])
    assert [row.label for row in moods.corpus.rows()] == ["yes", "no", ""]


def test_choices_and_answers_outlive_the_process_and_need_no_model_again(model, monkeypatch):
    upload = uploaded("a.csv", GOOD + b"Hm,,3,3\n" + "Hm,Καλή σούπα,,\n".encode())
    upload.choose(text_columns=("text",), label_column="rating")
    upload.map_label(model, "2", "1")
    first = run_of(upload, model)
    release(upload.item)
    monkeypatch.setattr(answers.batch, "answers", None)
    again = run_of(opened(upload.item), model)
    assert again.answers is not first.answers
    assert again.scored.true.tolist() == [3, 0, -1, -1]
    assert (again.predictions.probabilities == first.predictions.probabilities).all()
    assert again.predictions.readable.tolist() == [True, True, True, False]
    assert again.answers.cautions[1:] == ["1 row skipped:", "At line 4: The text is empty."]
    assert (
        again.answers.uses("soup").weights.tolist() == first.answers.uses("soup").weights.tolist()
    )


def test_answers_that_find_no_room_are_shown_all_the_same(model, monkeypatch):
    monkeypatch.setenv("HAN_VISITOR_MB", "0.001")
    found = ran(GOOD, model)
    assert (len(found.predicted), "no room" in found.answers.unkept) == (2, True)


@pytest.mark.parametrize("content", [b"", b"text,stars\n,5\n ,4\n"])
def test_a_file_with_no_text_is_refused(content):
    with pytest.raises(HanError, match=r"(?i)no row"):
        read(uploaded("a.csv", content))


def test_the_page_takes_reviews_up_to_its_limit(monkeypatch):
    monkeypatch.setattr(reviews, "MAX_ROWS", 1000)
    assert len(read(uploaded("a.txt", b"Good\n" * 1000))) == 1000
    with pytest.raises(HanError, match=r"up to 100,000 reviews and 150 MB.*han predict"):
        read(uploaded("a.txt", b"Good\n" * 1001))


def test_the_limit_in_bytes_holds_after_unpacking(model, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_BYTES", 1000)
    assert len(ran(gzip.compress(b"Good soup\n" * 100), model, "a.txt.gz").reviews) == 100
    with pytest.raises(HanError, match="The page takes up to"):
        ran(gzip.compress(b"Good soup\n" * 101), model, "a.txt.gz")


def test_a_visitors_map_follows_the_one_that_the_reader_found(model):
    upload = uploaded("a.csv", "review,voted_up\nThe soup was good.,true\nBad soup.,false\n")
    for theirs, ours in (("positive", "5"), ("negative", "1")):
        upload.map_label(model, theirs, ours)
    found = run_of(upload, model)
    assert found.scored.true.tolist() == [4, 0]
    assert [row.label for row in found.corpus.rows()] == ["5", "1"]
