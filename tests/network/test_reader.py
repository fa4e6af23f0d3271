from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import torch

import han
from benchmarks.stock import StockHAN, largest_difference
from han.models import checkpoint
from han.models.hierarchical.model import HAN
from han.network import reader
from han.network.documents import bounded_runs
from han.network.workers import run_in_parallel
from tests.cases import REVIEW


@pytest.fixture(params=[1, 2])
def threads(request):
    torch.set_num_threads(request.param)
    yield request.param
    torch.set_num_threads(1)


def test_small_batches_side_by_side_change_nothing(model, monkeypatch, threads):
    monkeypatch.setattr(reader, "BATCH_WORDS", 20)
    texts = [REVIEW * times for times in (1, 4, 2)] + ["the", "Good. " * 20, "bad soup", REVIEW]
    results = model.explain_many(texts)
    torch.set_num_threads(1)
    assert [result.text for result in results] == texts
    assert largest_difference(StockHAN(checkpoint.read(model.path)), results) < 1e-5


def in_a_new_thread(work):
    with ThreadPoolExecutor() as pool:
        return pool.submit(work).result()


def test_workers_take_one_thread_each_and_other_threads_keep_theirs(threads):
    seen, together = [], Barrier(threads, timeout=30)

    def look(_):
        together.wait()
        seen.append((torch.get_num_threads(), in_a_new_thread(torch.get_num_threads)))

    run_in_parallel(look, range(4))
    assert seen == [(1, threads)] * 4
    assert torch.get_num_threads() == threads


@pytest.mark.parametrize("loads", ["before", "after"])
def test_the_default_dtype_changes_nothing(model, monkeypatch, loads):
    monkeypatch.setattr(reader, "BATCH_WORDS", 20)
    expected = [each.probabilities for each in model.explain_many([REVIEW, "bad soup"])]
    torch.set_default_dtype(torch.float64)
    try:
        used = model if loads == "before" else han.Classifier(HAN(model.name, model.path))
        found = [each.probabilities for each in used.explain_many([REVIEW, "bad soup"])]
    finally:
        torch.set_default_dtype(torch.float32)
    assert found == expected


def test_runs_are_bounded_and_a_larger_item_goes_alone():
    assert list(bounded_runs([2, 3, 9, 1, 1], 5)) == [slice(0, 2), slice(2, 3), slice(3, 5)]
