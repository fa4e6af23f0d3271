from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from benchmarks.stock import StockHAN, largest_difference
from han import checkpoint, classifier
from han.model import reader
from han.model.documents import bounded_runs
from tests.cases import REVIEW


@pytest.fixture(params=[1, 2])
def threads(request):
    torch.set_num_threads(request.param)
    yield request.param
    torch.set_num_threads(1)


def test_small_batches_side_by_side_change_nothing(model, monkeypatch, threads):
    monkeypatch.setattr(reader, "BATCH_WORDS", 20)
    monkeypatch.setattr(classifier, "CHUNK_WORDS", 120)
    texts = [REVIEW * times for times in (1, 4, 2)] + ["the", "Good. " * 20, "bad soup", REVIEW]
    results = model.explain_many(texts)
    with ThreadPoolExecutor() as pool:
        assert torch.get_num_threads() == pool.submit(torch.get_num_threads).result() == threads
    torch.set_num_threads(1)
    assert [result.text for result in results] == texts
    assert largest_difference(StockHAN(checkpoint.read(model.path)), results) < 1e-5


def test_runs_are_bounded_and_a_larger_item_goes_alone():
    assert list(bounded_runs([2, 3, 9, 1, 1], 5)) == [slice(0, 2), slice(2, 3), slice(3, 5)]
