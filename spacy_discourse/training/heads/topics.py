"""The head of `texttiler`."""

import torch
from torch import Tensor, nn

from ...models.topics import COHESION_FEATURES
from .base import Head, Stage
from .layers import Context, feed_forward, floats, ints, range_sums, with_previous

# The sizes of the blocks of sentences whose learned vectors are compared at each gap.
BLOCKS = (1, 2, 4, 8)
TOPIC_WIDTH = 64


class Topics(Stage):
    """For each sentence, logits for opening a section and a paragraph, and for section types."""

    def __init__(self, width: int, hidden: int, types: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.dropout = nn.Dropout(dropout)
        self.topic = nn.Linear(width, TOPIC_WIDTH)
        self.project = nn.Linear(2 * width, hidden)
        self.cohesion = feed_forward(COHESION_FEATURES + len(BLOCKS), hidden, hidden, 0.0)
        self.context = nn.Sequential(Context(hidden, dropout), Context(hidden, dropout))
        self.boundaries = feed_forward(2 * hidden, hidden // 2, 2, dropout)
        self.types = feed_forward(hidden, hidden // 2, types, dropout)

    def forward(self, vectors: Tensor, ranges: Tensor, cohesion: Tensor) -> tuple[Tensor, Tensor]:
        return self.classify(pool_sentences(vectors, ranges), cohesion)

    def classify(self, pooled: Tensor, cohesion: Tensor) -> tuple[Tensor, Tensor]:
        """Several texts can stand side by side, along a second axis."""
        similarities = _block_similarities(self.topic(pooled[..., self.width :]))
        features = torch.cat((cohesion, similarities), dim=-1)
        states = self.context(self.project(self.dropout(pooled)) + self.cohesion(3 * features))
        # Few sentences open either, and training starts from that.
        return self.boundaries(with_previous(states)) - 2, self.types(states)

    def sample_inputs(self) -> dict[str, Tensor]:
        return {
            "vectors": floats(9, self.width),
            "ranges": ints(4, 2) + 1,
            "cohesion": floats(4, COHESION_FEATURES),
        }


def pool_sentences(vectors: Tensor, ranges: Tensor) -> Tensor:
    """Each sentence's first word, and the mean of all."""
    firsts, ends = ranges[:, 0], ranges[:, 1]
    means = range_sums(vectors, firsts, ends - 1) / (ends - firsts)[:, None]
    return torch.cat((vectors[firsts], means), dim=1)


def _block_similarities(rows: Tensor) -> Tensor:
    here = torch.ones_like(rows.flatten(1)[:, 0], dtype=torch.int64).cumsum(0) - 1
    columns = []
    for size in BLOCKS:
        before = range_sums(rows, (here - size).clamp(min=0), (here - 1).clamp(min=0))
        after = range_sums(rows, here, torch.minimum(here + size - 1, here[-1]))
        columns.append(nn.functional.cosine_similarity(before, after, dim=-1))
    return torch.stack(columns, dim=-1)


class TopicHead(Head):
    """`topic_tuning` builds and trains it, once the encoder is fixed.

    Trained with the encoder, its noisy gradients cost every other task, and it learned less.
    """

    def add_layers(self) -> None:
        if "section_types" in self.labels:
            types = len(self.labels["section_types"])
            self.stages["topics"] = Topics(self.width, self.hidden, types, self.dropout)
