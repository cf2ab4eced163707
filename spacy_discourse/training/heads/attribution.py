"""The stage and the loss of attributions."""

from collections.abc import Iterator

import numpy as np
import torch
from spacy.tokens import Span
from torch import Tensor, nn

from ...annotations.types import Attribution
from ...models.attribution import REACH, signal_inputs
from ..gold import Gold
from .base import UNKNOWN, Head, Stage, cross_entropy
from .layers import feed_forward, floats, gather, ints

# For each attribution, so that a document's only one does not rule its update.
SIGNAL_WEIGHT = 0.04
INNER = 64


class AttributionSignals(Stage):
    """Scores none, and each word around a content, as the source's and the cue's first and last."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.dropout = nn.Dropout(dropout)
        self.query = nn.Linear(2 * width, 2 * INNER)
        self.key = nn.Linear(width, INNER)
        self.offsets = nn.Parameter(0.1 * torch.randn(2 * REACH, INNER))
        self.context = nn.LSTM(INNER, INNER // 2, bidirectional=True, batch_first=True)
        self.scores = feed_forward(2 * INNER, INNER, 4, 0.0)
        self.none = feed_forward(INNER, INNER, 4, 0.0)

    def forward(self, vectors: Tensor, ends: Tensor, words: Tensor, mask: Tensor) -> Tensor:
        shift, gate = self.query(self.dropout(vectors[ends].flatten(1)))[:, None].chunk(2, dim=2)
        keys = self.key(gather(self.dropout(vectors), words)) + 4 * self.offsets
        pairs = (shift + keys * (1 + gate.tanh())).relu()
        logits = self.scores(torch.cat((pairs, self.context(pairs)[0]), dim=2)) + mask[:, :, None]
        return torch.cat((self.none(shift), logits), dim=1).transpose(1, 2)

    def sample_inputs(self) -> dict[str, Tensor]:
        return {
            "vectors": floats(9, self.width),
            "ends": ints(1, 2),
            "words": ints(1, 2 * REACH),
            "mask": floats(1, 2 * REACH),
        }


def attribution_losses(
    head: Head, vectors: Tensor, attributions: list[Attribution], gold: Gold
) -> Iterator[Tensor]:
    """A source that is missing or out of reach is none. A missing cue is unknown."""
    contents = np.array([gold.range(attribution.content) for attribution in attributions])

    def columns(span: Span | None, content: list[int], missing: int) -> list[int]:
        if span is None:
            return [missing] * 2
        start, end = gold.range(span)
        if content[0] - REACH <= start < end <= content[0]:
            return [1 + REACH + word - content[0] for word in (start, end - 1)]
        if content[1] <= start < end <= content[1] + REACH:
            return [1 + REACH + word - content[1] for word in (start, end - 1)]
        return [0, 0]

    targets = []
    for attribution, content in zip(attributions, contents.tolist(), strict=True):
        source = columns(attribution.source, content, 0)
        targets.append(source + columns(attribution.cue, content, UNKNOWN if any(source) else 0))
    inputs = signal_inputs(contents, len(gold.words))
    logits = head.call("attribution_signals", vectors=vectors, **inputs)
    yield SIGNAL_WEIGHT * min(len(targets), 15) * cross_entropy(logits, targets)
