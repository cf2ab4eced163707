"""The head of `texttiler`."""

from collections.abc import Iterator

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from ...annotations.extensions import get_segments
from ...models.reading import Array, Labels
from ...models.topics import COHESION_FEATURES, topic_inputs
from ..gold import Gold
from .base import Head, Stage, cross_entropy, index_of
from .layers import Context, feed_forward, floats, gated_means, ints, range_sums, with_previous

BOUNDARY_WEIGHT = 5.0
TYPE_WEIGHT = 0.4
# The sizes of the blocks of sentences whose learned vectors are compared at each gap.
BLOCKS = (1, 2, 4, 8)
TOPIC_WIDTH = 64


class Topics(Stage):
    """For each sentence, a logit for opening a section, and those of the section's types."""

    def __init__(self, width: int, hidden: int, types: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.dropout = nn.Dropout(dropout)
        self.gate = nn.Linear(width, 1)
        self.topic = nn.Linear(width, TOPIC_WIDTH)
        self.project = nn.Linear(2 * width, hidden)
        self.cohesion = feed_forward(COHESION_FEATURES + len(BLOCKS), hidden, hidden, 0.0)
        self.context = nn.Sequential(Context(hidden, dropout), Context(hidden, dropout))
        self.boundaries = feed_forward(2 * hidden, hidden // 2, 1, dropout)
        self.types = feed_forward(hidden, hidden // 2, types, dropout)

    def forward(self, vectors: Tensor, ranges: Tensor, cohesion: Tensor) -> tuple[Tensor, Tensor]:
        return self.classify(self.pool(vectors, ranges), cohesion)

    def pool(self, vectors: Tensor, ranges: Tensor) -> Tensor:
        """Each sentence's first word, and a gated mean of all."""
        firsts, lasts = ranges[:, 0], ranges[:, 1] - 1
        return torch.cat((vectors[firsts], gated_means(self.gate, vectors, firsts, lasts)), dim=1)

    def classify(self, pooled: Tensor, cohesion: Tensor) -> tuple[Tensor, Tensor]:
        """Several texts can stand side by side, along a second axis."""
        similarities = _block_similarities(self.topic(pooled[..., self.width :]))
        features = torch.cat((cohesion, similarities), dim=-1)
        states = self.context(self.project(self.dropout(pooled)) + self.cohesion(3 * features))
        # Few sentences open a section, and training starts from that.
        return self.boundaries(with_previous(states))[..., 0] - 2, self.types(states)

    def sample_inputs(self) -> dict[str, Tensor]:
        return {
            "vectors": floats(9, self.width),
            "ranges": ints(4, 2) + 1,
            "cohesion": floats(4, COHESION_FEATURES),
        }


def _block_similarities(rows: Tensor) -> Tensor:
    here = torch.ones_like(rows.flatten(1)[:, 0], dtype=torch.int64).cumsum(0) - 1
    columns = []
    for size in BLOCKS:
        before = range_sums(rows, (here - size).clamp(min=0), (here - 1).clamp(min=0))
        after = range_sums(rows, here, torch.minimum(here + size - 1, here[-1]))
        columns.append(nn.functional.cosine_similarity(before, after, dim=-1))
    return torch.stack(columns, dim=-1)


class TopicHead(Head):
    may_skip = False

    def find_labels(self, references: list[Doc]) -> Labels:
        labels = {segment.label_ for doc in references for segment in get_segments(doc) or []}
        return {"section_types": sorted(labels - {""})} if labels else {}

    def add_layers(self) -> None:
        if "section_types" in self.labels:
            types = len(self.labels["section_types"])
            self.stages["topics"] = Topics(self.width, self.hidden, types, self.dropout)

    def losses(self, vectors: Tensor, gold: Gold) -> Iterator[Tensor]:
        if get_segments(gold.doc):
            inputs, is_first, types = self.read_sections(gold)
            boundary_logits, type_logits = self.call("topics", vectors=vectors, **inputs)
            yield from topic_losses(boundary_logits, type_logits, is_first, types)

    def read_sections(self, gold: Gold) -> tuple[dict[str, Array], Array, Array]:
        """The stage's inputs, and for each sentence whether it opens a section and its type."""
        segments = get_segments(gold.doc) or []
        segment_starts = np.array([gold.range(segment)[0] for segment in segments])
        starts = np.union1d(np.flatnonzero(np.diff(gold.sentence_ids)) + 1, segment_starts)
        types = np.array([index_of(self.labels["section_types"], s.label_) for s in segments])
        owners = segment_starts.searchsorted(starts, side="right") - 1
        inputs = topic_inputs(gold.predicted, gold.words, starts)
        return inputs, np.isin(starts, segment_starts), types[owners]


def topic_losses(
    boundary_logits: Tensor, type_logits: Tensor, is_first: Array, types: Array
) -> Iterator[Tensor]:
    if len(is_first) > 1:
        targets = boundary_logits.new_tensor(is_first[1:])
        loss = nn.functional.binary_cross_entropy_with_logits(boundary_logits[1:], targets)
        yield BOUNDARY_WEIGHT * loss
    yield TYPE_WEIGHT * cross_entropy(type_logits, types)
