import io
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import han
from han import HanError
from han.app import cards
from han.app.file.review_table import chosen_part
from han.app.file.upload import opened
from han.app.train import runs
from han.app.train.dataset import Corrections
from han.app.train.training import Training
from han.app.workspace import Workspace, database, limits
from tests.app.file.uploaded import run_of
from tests.cases import FORMATS, TINY

SECRET = "Zanzibar's kettle leaks"
mine, theirs = Workspace("mine"), Workspace("theirs")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv(database.HOME, str(tmp_path / "home"))
    return tmp_path / "home"


def add(workspace, content, name="a.csv"):
    return workspace.add("file", name, io.BytesIO(content.encode()))


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_a_new_file_never_replaces_an_old_one_and_nobody_else_sees_either(home):
    assert (mine.files(), home.exists()) == ([], False)
    first, second = add(mine, "one"), add(mine, "two")
    first.write("note", ("a", 1))
    assert add(mine, "one") == first
    assert [each.path.read_text() for each in mine.files()] == ["two", "one"]
    assert [each.read("note", tuple[str, int], None) for each in (first, second)] == [
        ("a", 1),
        None,
    ]
    assert (theirs.files(), theirs.file(first.id)) == ([], None)
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}


def test_deleting_leaves_no_byte_and_spares_another_visitors_copy(home):
    item, shared, copy = add(mine, SECRET, f"{SECRET}.csv"), add(mine, "same"), add(theirs, "same")
    for note in (SECRET * 1000, SECRET):
        item.write("themes", note)
        item.keep("answers", io.BytesIO(note.encode() + b"!"))
    (database.drafts() / f"{item.id}.run").mkdir()
    (database.drafts() / f"{item.id}.run" / "rows").write_text(SECRET)
    item.delete()
    assert (b"Zanzibar" in on_disk(home), mine.files()) == (False, [shared])
    with pytest.raises(HanError, match="has been deleted"):
        item.write("late", SECRET)
    mine.write("themes", SECRET)
    mine.delete()
    assert (b"Zanzibar" in on_disk(home), copy.path.read_text()) == (False, "same")


def test_things_go_30_days_after_the_last_visit(home, monkeypatch):
    add(mine, "kept"), add(theirs, SECRET)
    start = time.time()
    for day, left in ((29, 1), (31, 0)):
        monkeypatch.setattr(time, "time", lambda day=day: start + day * 86400)
        limits.delete_unused()
        mine.note_visit()
        assert (len(mine.files()), len(theirs.files())) == (1, left)
    assert b"Zanzibar" not in on_disk(home)


@pytest.mark.parametrize(
    ("variable", "other", "cause"),
    [("HAN_VISITOR_MB", mine, "you can keep 0.001 MB"), ("HAN_TOTAL_MB", theirs, "is full")],
)
def test_a_file_past_a_limit_is_refused_and_a_deletion_makes_room(variable, other, cause):
    os.environ[variable] = "0.001"
    first = add(other, "a" * 600)
    with pytest.raises(HanError, match=cause):
        add(mine, "b" * 401)
    assert (other.files(), len(list(database.files().iterdir()))) == ([first], 1)
    first.delete()
    assert add(mine, "b" * 1000).size == 1000


def test_a_write_that_the_disk_refuses_is_explained_and_damages_nothing():
    item = add(mine, "kept")
    item.write("note", "before")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10**7, usual[1]))
    try:
        for write in (lambda x: add(mine, x), lambda x: item.write("note", x)):
            with pytest.raises(HanError, match="If its disk is full"):
                write("x" * (10**7 + 1))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (mine.files(), item.read("note", str, "")) == ([item], "before")
    assert list(database.files().iterdir()) == [item.path]


@pytest.mark.parametrize("way", ["one", "all", "unused"])
def test_deleting_works_on_a_full_disk_even_where_it_frees_no_file(way, home, monkeypatch):
    item, copy = add(mine, "same"), add(theirs, "same")
    item.write("note", SECRET)
    with database.transaction() as rows:
        rows.execute("UPDATE visitors SET seen = 0 WHERE id = 'mine'")
    full, connect = len(on_disk(home)), sqlite3.connect

    def with_no_room_for_a_journal(*arguments, **options):
        def judge(action, *_):
            is_change = action in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_DELETE)
            used = sum(path.stat().st_size for path in home.rglob("*") if path.is_file())
            return sqlite3.SQLITE_DENY if is_change and used > full - 10**5 else sqlite3.SQLITE_OK

        (connection := connect(*arguments, **options)).set_authorizer(judge)
        return connection

    monkeypatch.setattr(sqlite3, "connect", with_no_room_for_a_journal)
    with pytest.raises(HanError, match="If its disk is full"):
        item.write("note", "")
    {"one": item.delete, "all": mine.delete, "unused": limits.delete_unused}[way]()
    assert (b"Zanzibar" in on_disk(home), mine.files(), theirs.files()) == (False, [], [copy])
    copy.delete()
    assert list(database.files().iterdir()) == []


def test_a_run_whose_model_could_not_be_kept_does_not_start(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ITEMS", 1)
    mine.write("open", "")
    item = add(mine, "one")
    for refused in (lambda: add(mine, "two"), lambda: runs.start(item)):
        with pytest.raises(HanError, match="You can keep 1 files and models"):
            refused()
    assert (mine.files(), runs.latest(item)) == ([item], None)


KILLED = """
import io, os
from han.app.workspace import Workspace, database
os.fsync = lambda _: os.kill(os.getpid(), 9)
with database.transaction():
    Workspace("mine").files()[0].write("note", "Zanzibar" * 10**6)  # more than SQLite's cache
    Workspace("mine").add("file", "b.csv", io.BytesIO(b"Zanzibar"))
"""


def test_a_kill_in_the_middle_of_a_write_leaves_what_was_there_and_no_more(home):
    item = add(mine, "kept")
    item.write("note", "before")
    assert subprocess.run([sys.executable, "-c", KILLED], check=False).returncode == -9
    assert b"Zanzibar" in on_disk(home)
    assert (mine.files(), item.read("note", str, "")) == ([item], "before")
    limits.delete_unused()
    assert b"Zanzibar" not in on_disk(home)


def test_changes_made_at_once_are_all_kept():
    def count(_):
        add(mine, "one").update("count", int, 0, lambda before: before + 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(12)))
    assert [each.read("count", int, 0) for each in mine.files()] == [12]


def test_a_newer_or_damaged_workspace_is_refused_and_the_bundled_models_still_answer(home):
    with database.transaction() as rows:
        rows.execute("PRAGMA user_version = 2")
    for cause in ("newer han", "not a database"):
        before = on_disk(home)
        with pytest.raises(HanError, match=cause):
            add(mine, "one")
        assert (on_disk(home), "yelp" in cards.listed_for("mine")) == (before, True)
        (home / "workspace.sqlite").write_text("damaged " * 100)


def test_a_version_1_workspace_opens_whole(home):
    shutil.unpack_archive(FORMATS / "workspace-v1.zip", home)
    workspace = Workspace("visitor")
    (item,), (model,) = workspace.files(), workspace.models()
    assert (workspace.read("open", str, ""), model.name) == (item.id, "tickets-v1")
    assert model.path.read_bytes() == TINY.read_bytes()
    upload, training = opened(item), Training(item)
    run = run_of(upload, tiny := han.load(TINY, called="tiny"))
    assert run.summary() == '60 rows: text from "message", labels from "label".'
    assert upload.label_map(tiny) == (("billing", tiny.labels[0]),)
    assert (upload.field("search", "").value, chosen_part(upload, run)) == ("paket", (0, 1))
    dataset, result = training.dataset(), training.result()
    assert training.corrections() == result.corrections == Corrections({2: "billing"}, ("leider",))
    assert (dataset.sizes, len(dataset.held_out)) == ({"billing": 29, "delivery": 31}, 12)
    assert (result.summary.right, result.audit.suspects[0].suggested) == (12, "billing")
    assert training.models(result) == [model]
    assert "cut off" in runs.latest(item).error
