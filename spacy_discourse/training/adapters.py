"""Low-rank adapters (Hu et al. 2022), kept apart from the model that they change."""

import copy
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import safetensors.torch
import torch
from torch import Tensor, nn

from ..encoder.windows import TOKEN_TYPES

SCALE = 4.0


class Adapters(nn.Module):
    """A low-rank change to each linear layer of an encoder, and a change to its token types."""

    def __init__(self, rank: int) -> None:
        super().__init__()
        self.rank = rank
        self.tensors = nn.ParameterDict()

    def build(self, transformer: Any) -> None:
        self.tensors["types"] = torch.zeros(TOKEN_TYPES, transformer.config.hidden_size)
        for name, linear in _linears(transformer):
            self.tensors[f"{name}:down"] = nn.Linear(linear.in_features, self.rank).weight
            self.tensors[f"{name}:up"] = torch.zeros(linear.out_features, self.rank)
        self.to(transformer.device)

    @contextmanager
    def applied_to(self, transformer: Any) -> Iterator[None]:
        def adapt(name: str) -> Any:
            down, up = self.tensors[f"{name}:down"], self.tensors[f"{name}:up"]

            def hook(module: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
                low = inputs[0].flatten(end_dim=-2) @ down.T
                return output.flatten(end_dim=-2).addmm(low, up.T, alpha=SCALE).view(output.shape)

            return hook

        def add_types(module: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
            return output + nn.functional.embedding(inputs[0], self.tensors["types"])

        transformer.requires_grad_(False)
        with ExitStack() as hooks:
            types = transformer.embeddings.token_type_embeddings
            hooks.enter_context(types.register_forward_hook(add_types))
            for name, linear in _linears(transformer):
                hooks.enter_context(linear.register_forward_hook(adapt(name)))
            yield

    @torch.no_grad()
    def merged_into(self, transformer: Any) -> Any:
        """A copy of the model that gives the adapted results by itself."""
        transformer = copy.deepcopy(transformer)
        transformer.embeddings.token_type_embeddings.weight += self.tensors["types"]
        for name, linear in _linears(transformer):
            linear.weight += SCALE * self.tensors[f"{name}:up"] @ self.tensors[f"{name}:down"]
        return transformer

    def to_bytes(self) -> bytes:
        return safetensors.torch.save({name: t.data for name, t in self.tensors.items()})

    def from_bytes(self, data: bytes, device: torch.device) -> "Adapters":
        tensors = safetensors.torch.load(data)
        self.tensors = nn.ParameterDict({name: t.float() for name, t in tensors.items()})
        return self.to(device)


def _linears(transformer: Any) -> Iterator[tuple[str, nn.Linear]]:
    for name, module in transformer.encoder.named_modules():
        if isinstance(module, nn.Linear):
            yield name.replace(".", "/"), module
