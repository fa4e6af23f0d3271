"""The network's forward and backward pass through level.cpp, which is compiled on first use."""

import ctypes
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache, reduce
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from han.network.documents import Documents, Integers, bounded_runs, distinct_ids, offsets
from han.network.network import Level, Network

_POOL = ThreadPoolExecutor()


@cache
def _library(hidden: int, attention: int) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("level.cpp"), f"{folder}/level.so"
        flags = "-O3 -std=c++17 -mavx2 -mfma -ffp-contract=fast -shared -fPIC"
        sizes = f"-DH={hidden}", f"-DA={attention}"
        subprocess.run(["g++", *flags.split(), *sizes, source, "-o", built], check=True)
        return ctypes.CDLL(built)


def _struct(*fields: Tensor | int) -> Any:
    values = [each if isinstance(each, int) else each.data_ptr() for each in fields]
    return (ctypes.c_int64 * len(values))(*values)


class _Level(torch.autograd.Function):
    """Gives the pooled vectors, and the attention weights.

    The gradient that comes back for the weights is taken as that of their scores.
    """

    @staticmethod
    def forward(context: Any, lengths: Integers, rows: Tensor, *given: Tensor) -> Any:
        context.parameters = parameters = [each.contiguous() for each in given]
        context.orders = _shared_out(lengths)
        context.layout = torch.from_numpy(offsets(lengths)), rows
        width, attention = parameters[3].shape
        context.run = _library(width // 2, attention).run
        results = torch.empty(len(lengths), width), torch.empty(len(rows))

        def work(order: Tensor) -> None:
            batch = _struct(len(order), order, *context.layout, *results)
            context.run(_struct(*parameters), batch, None)

        list(_POOL.map(work, context.orders))
        return results

    @staticmethod
    def backward(context: Any, *given: Tensor) -> Any:
        incoming = [each.contiguous() for each in given]

        def work(order: Tensor) -> list[Tensor]:
            gradients = [torch.from_numpy(np.zeros(p.shape, "f")) for p in context.parameters]
            batch = _struct(len(order), order, *context.layout, *incoming)
            context.run(_struct(*context.parameters), batch, _struct(*gradients))
            return gradients

        parts = zip(*_POOL.map(work, context.orders), strict=True)
        return None, None, *(reduce(Tensor.add_, each) for each in parts)


def _shared_out(lengths: Integers) -> list[Tensor]:
    """Each thread's sequences, the longest first. They are dealt out eight at a time."""
    order, threads = np.argsort(-lengths.astype(np.int64), kind="stable"), torch.get_num_threads()
    owners = np.arange(len(order)) // 8 % threads
    return [torch.from_numpy(order[owners == thread]) for thread in range(threads)]


def _level(level: Level, x: Tensor, rows: Tensor, lengths: Integers) -> tuple[Tensor, Tensor]:
    w_i, b_i, w_h, b_h = level.gru.arranged()
    attention = level.projection.weight.T, level.projection.bias, level.context
    return _Level.apply(lengths, rows, functional.linear(x, w_i, b_i), w_h, b_h, *attention)


def read(network: Network, x: Tensor, rows: Tensor, documents: Documents) -> tuple[Tensor, Tensor]:
    """The logits and word weights of `network.read`."""
    s, p_w = _level(network.word, network.dropout(x), rows, documents.sentence_lengths)
    rows = torch.arange(len(s))
    v, _ = _level(network.sentence, network.dropout(s), rows, documents.document_lengths)
    return network.output(network.dropout(v)), p_w


@torch.no_grad()
def predict(network: Network, documents: Documents) -> Tensor:
    """The logits of any number of documents."""
    network.eval()
    logits = []
    for run in bounded_runs(documents.word_counts, 100_000):
        batch = documents.take(np.arange(run.start, run.stop))
        distinct, rows = map(torch.from_numpy, distinct_ids(batch.ids))
        logits.append(read(network, network.embedding(distinct), rows, batch)[0])
    return torch.cat(logits)
