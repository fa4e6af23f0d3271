"""Dropout from one random byte a value, which on a CPU costs a fifth of `nn.Dropout`."""

import torch
from torch import Tensor, nn


class Dropout(nn.Dropout):
    def forward(self, values: Tensor) -> Tensor:
        threshold = round(256 * self.p)
        if not (self.training and threshold):
            return values
        noise = torch.empty(values.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        kept = noise.view(torch.uint8)[: values.numel()].view(values.shape) >= threshold
        return values * kept.to(values).mul_(256 / (256 - threshold))
