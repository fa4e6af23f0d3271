import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from han import HanError
from han.app import jobs
from han.app.jobs import Job


def awaited(coroutine):
    """In another thread, because Playwright may be running its own loop in this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


def endless(ended):
    def work(progress):
        try:
            while not ended.wait(0.01):
                progress(0)
        finally:
            ended.set()

    return work


def test_a_job_stands_aside_for_typing(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_PAUSE", 30)
    steps = []

    def typed(_):
        steps.append(job := Job(lambda _: steps.append("slow"), jobs.lane("test")))
        return jobs.soon_done([job])

    assert not awaited(jobs.first(typed))
    steps[0].result()
    assert steps[1:] == ["slow"]


def test_a_job_does_not_slip_in_between_the_answers_of_a_busy_server(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_PAUSE", 30)
    monkeypatch.setattr(jobs, "monotonic", lambda: now)
    monkeypatch.setattr(jobs, "_quiet_from", 0.0)
    now = 100.0
    awaited(jobs.first(lambda _: None))
    job = Job(lambda _: "done", jobs.lane("test"))
    assert not jobs.soon_done([job])
    now += 1
    assert job.result() == "done"


def test_endless_typing_holds_up_no_job_however_often_it_reports(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_PAUSE", 0.05)
    with jobs.going_first():
        job = Job(lambda progress: len([progress(0) for _ in range(5000)]), jobs.lane("test"))
        assert job.future.result(30) == 5000


def test_a_job_waits_only_for_its_own_kind_and_size():
    ended = Event()
    for _ in range(jobs.AT_ONCE):
        Job(lambda _: ended.wait(30), jobs.lane("slow model", 5000))
    alike = Job(lambda _: "done", jobs.lane("slow model", 9000))
    for lane in (jobs.lane("quick model", 5000), jobs.lane("slow model", 50)):
        assert Job(lambda _: "done", lane).result() == "done"
    assert not alike.done
    ended.set()
    assert alike.result() == "done"


def test_a_quick_answer_waits_only_for_its_own_kind():
    loaded = Event()

    async def ask_both():
        slow = jobs.first(lambda _: loaded.wait(30), "a model that is loading")
        return await asyncio.gather(slow, jobs.first(lambda _: loaded.set(), "another"))

    assert awaited(ask_both()) == [True, None]


def test_a_stopped_job_does_no_more_and_can_start_again():
    steps, at_step, go_on = [], Event(), Event()

    def work(progress):
        at_step.set()
        go_on.wait(30)
        progress(0.5)
        steps.append("after")
        return len(steps)

    job = Job(work, jobs.lane("test"))
    assert at_step.wait(30)
    job.stop()
    go_on.set()
    assert job.future.exception()
    assert (job.stopped, job.done) == (True, False)
    job.start()
    assert (job.result(), steps) == (1, ["after"])


def test_work_ends_when_nobody_waits_for_it_or_the_server_stops():
    left, closed = Event(), Event()
    with pytest.raises(TimeoutError):
        awaited(asyncio.wait_for(jobs.later(endless(left), jobs.lane("test")), 0.3))
    assert left.wait(30)
    job = Job(endless(closed), jobs.lane("test"))
    jobs.stop_all()
    assert job.future.exception(30)


def test_a_failed_job_gives_its_error():
    def fail(_):
        raise HanError("No.")

    with pytest.raises(HanError, match="No"):
        Job(fail, jobs.lane("test")).result()


def test_a_process_gives_its_code_has_no_input_to_block_on_and_ends_at_its_limit():
    assert jobs.run_module(["json.tool"], id, 30) == 1  # it reads its input to the end
    with pytest.raises(TimeoutError):
        jobs.run_module(["timeit", "while True: pass"], id, 0.1)
