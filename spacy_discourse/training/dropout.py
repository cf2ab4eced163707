"""Dropout that draws one random number. On a CPU, one for each unit takes a tenth of a step."""

import random
from functools import cache

import torch
from torch import Tensor, nn

POOL_SIZE = 1 << 22


class Dropout(nn.Dropout):
    """Takes its mask from a random place in a long one that was drawn once."""

    def forward(self, input: Tensor) -> Tensor:
        size = input.numel() if self.training and self.p else 0
        if not 0 < size <= POOL_SIZE // 2 or input.device.type != "cpu":
            return super().forward(input)
        start = random.randrange(POOL_SIZE - size)
        return input * _pool(self.p, input.dtype)[start : start + size].view(input.shape)


@cache
def _pool(rate: float, dtype: torch.dtype) -> Tensor:
    return nn.functional.dropout(torch.ones(POOL_SIZE, dtype=dtype), rate)


def use_fast_dropout(model: nn.Module) -> None:
    for name, module in list(model.named_modules()):
        if type(module) is nn.Dropout:
            model.set_submodule(name, Dropout(module.p).train(module.training))
