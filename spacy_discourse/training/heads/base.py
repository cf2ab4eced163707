"""What all heads share. A head is a set of stages, each exported as one ONNX graph."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import get_torch_default_device
from torch import Tensor, nn

from ...models.reading import Array, Labels
from ..dropout import use_fast_dropout
from ..gold import Gold

UNKNOWN = -100


class Stage(nn.Module):
    def sample_inputs(self) -> dict[str, Tensor]:
        """Inputs to trace `forward` with, by the names of its arguments and in their order."""
        raise NotImplementedError


class Head(nn.Module):
    """This base has no stages: it serves a component that needs only the encoder's vectors."""

    # Each layer that it sets, and the gold layer that it cannot do without.
    needs: ClassVar[dict[str, str]] = {}

    def __init__(self, hidden: int, dropout: float) -> None:
        super().__init__()
        self.hidden, self.dropout = hidden, dropout
        self.width = 0
        self.labels: Labels = {}
        self.stages = nn.ModuleDict()
        # Layers that only shape the encoder in training, and are not exported.
        self.auxiliary = nn.ModuleDict()

    def find_labels(self, references: list[Doc]) -> Labels:
        return {}

    def add_layers(self) -> None:
        """Fill `stages` and `auxiliary`, now that the width and the labels are known."""

    def losses(self, vectors: Tensor, gold: Gold) -> Iterator[Tensor]:
        """A weighted term for each task that the reference has annotations for."""
        return iter(())

    def build(self, width: int, labels: Labels) -> None:
        self.width, self.labels = width, labels
        self.stages.clear()
        self.auxiliary.clear()
        self.add_layers()
        use_fast_dropout(self)
        self.to(self.device)

    @property
    def untaught(self) -> list[str]:
        return self.labels.get("untaught", [])

    @property
    def device(self) -> torch.device:
        return get_torch_default_device()

    def forward(self, vectors: Tensor, gold: Gold) -> Tensor:
        # Even with no term there must be a gradient: only the last listener backpropagates.
        return sum(self.losses(vectors, gold), 0 * vectors[0, :1])

    def call(self, stage: str, **inputs: Array | Tensor) -> Any:
        if stage not in self.stages:
            raise ValueError(
                f"Until it is exported, this component cannot run {stage!r}, which belongs to "
                "another. Put edu_segmenter and connective_tagger before it in the pipeline."
            )
        tensors = {k: torch.as_tensor(v, device=self.device) for k, v in inputs.items()}
        return self.stages[stage](**tensors)

    def run(self, stage: str, **inputs: Array) -> list[Array]:
        was_training = self.training
        self.eval()
        with torch.no_grad():
            outputs = self.call(stage, **inputs)
        self.train(was_training)
        return [t.cpu().numpy() for t in (outputs if isinstance(outputs, tuple) else [outputs])]

    def run_each(self, stage: str, batches: list[dict[str, Array]]) -> list[list[Array]]:
        return [self.run(stage, **batch) for batch in batches]


def cross_entropy(logits: Tensor, targets: Any, smoothing: float = 0.0) -> Tensor:
    """The mean over the targets that are not `UNKNOWN`; zero if there is none."""
    wanted = torch.as_tensor(np.asarray(targets, dtype=np.int64), device=logits.device).flatten()
    total = nn.functional.cross_entropy(
        logits.flatten(end_dim=-2), wanted, reduction="sum", label_smoothing=smoothing
    )
    return total / (wanted != UNKNOWN).sum().clamp(min=1)


def marginal_losses(logits: Tensor, allowed: Array) -> Tensor:
    """For each row, the negative log probability of all its allowed answers together."""
    mask = torch.as_tensor(allowed, device=logits.device)
    return logits.logsumexp(-1) - logits.masked_fill(~mask, -1e9).logsumexp(-1)


def index_of(labels: list[Any], label: Any) -> int:
    return labels.index(label) if label in labels else UNKNOWN
