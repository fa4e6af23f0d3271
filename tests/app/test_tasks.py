from threading import Event

import pytest

from han import HanError
from han.app import tasks
from han.app.tasks import Task


@pytest.fixture(autouse=True)
def a_turn_a_step(monkeypatch):
    monkeypatch.setattr(tasks, "TURN", -1)
    monkeypatch.setattr(tasks, "LONGEST_WAIT", 30)


def stepping(name, steps, count):
    def work(progress):
        for _ in range(count):
            steps.append(name)
            progress(0)
        return name

    return Task(name, work)


def test_tasks_wait_for_a_pasted_review_and_then_take_turns():
    steps = []
    with tasks.paused():
        long, short = stepping("long", steps, 50), stepping("short", steps, 3)
        assert not tasks.soon_done([short])
        assert not steps
    assert (short.result(), long.result()) == ("short", "long")
    assert steps[:6] in (["long", "short"] * 3, ["short", "long"] * 3)


def test_a_stopped_task_does_no_more_and_can_start_again():
    steps, at_step, go_on = [], Event(), Event()

    def work(progress):
        at_step.set()
        go_on.wait(30)
        progress(0.5)
        steps.append("after")
        return len(steps)

    task = Task("", work)
    assert at_step.wait(30)
    task.stop()
    go_on.set()
    assert (task.stopped, task.done) == (True, False)
    task.start()
    assert (task.result(), steps) == (1, ["after"])


def test_a_failed_task_gives_its_error_and_its_turn():
    def fail(progress):
        raise HanError("No.")

    with pytest.raises(HanError, match="No"):
        Task("", fail).result()
    assert stepping("next", [], 2).result() == "next"
