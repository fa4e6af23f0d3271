"""Where a run happens: the device, and this process's place among those that torchrun started."""

import ctypes
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import distributed

from han.errors import HanError

T = TypeVar("T")


@dataclass(frozen=True)
class Machine:
    device: torch.device
    rank: int = 0
    processes: int = 1

    @property
    def is_main(self) -> bool:
        """Whether this is the process that reports and writes files."""
        return self.rank == 0

    def broadcast(self, value: T) -> T:
        """The main process's value, in every process."""
        box = [value]
        if self.processes > 1:
            distributed.broadcast_object_list(box)
        return box[0]


@contextmanager
def open_machine(device_name: str) -> Iterator[Machine]:
    backends = {"cuda": torch.cuda, "mps": torch.backends.mps}
    if device_name != "cpu" and not backends[device_name].is_available():
        raise HanError(f'PyTorch finds no "{device_name}" device here. Use --device cpu.')
    if device_name == "mps" and torch.__version__ < "2.10":  # which has no embedding_bag there
        raise HanError("--device mps needs PyTorch 2.10 or later. Upgrade it, or use --device cpu.")
    device = torch.device(device_name)
    if device_name == "cuda":
        device = torch.device("cuda", int(os.getenv("LOCAL_RANK", "0")))
        torch.cuda.set_device(device)
    if int(os.getenv("WORLD_SIZE", "1")) == 1:
        yield Machine(device)
        return
    distributed.init_process_group("nccl" if device_name == "cuda" else "gloo")
    try:
        yield Machine(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()


def tune_process() -> None:
    """For a process that only trains: keep freed memory for the next step, and skip denormals."""
    torch.set_flush_denormal(True)
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        for setting in (trim_threshold, mmap_threshold):
            ctypes.CDLL(None).mallopt(setting, 2**30)
