"""The stages and the losses that find mentions and rank them."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from ...annotations.types import MENTION_KINDS, Center, Mention
from ...encoder.words import Ints
from ...models.mentions import REACH, edge_inputs, is_given
from ..gold import Gold
from .base import UNKNOWN, Head, Stage, cross_entropy
from .layers import feed_forward, floats, gather_from, ints, project_pairs

HEAD_WEIGHT = 4.0
EDGE_WEIGHT = 1.0
KIND_WEIGHT = 1.0
SALIENCE_WEIGHT = 0.3
EDGE_WIDTH = 48


class MentionHeads(Stage):
    """Whether each word heads a mention, and its keys as a mention's first and last word."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.heads = feed_forward(width, hidden // 2, 1, dropout)
        # Few words head a mention. Until it has learned which, it finds none.
        nn.init.constant_(self.heads.get_parameter("3.bias"), -1.5)
        self.firsts, self.lasts = nn.Linear(2 * width, EDGE_WIDTH), nn.Linear(2 * width, EDGE_WIDTH)

    def forward(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        keys = project_pairs(self.firsts, vectors), project_pairs(self.lasts, vectors, ahead=True)
        return self.heads(vectors)[:, 0], torch.stack(keys)

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"vectors": floats(5, self.width)}


class MentionDetails(Stage):
    """For each head, how far its mention reaches on each side, and its kind."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.queries = nn.Linear(width, 2 * EDGE_WIDTH)
        self.distances = nn.Parameter(0.1 * torch.randn(2, REACH, EDGE_WIDTH))
        self.scores = nn.Linear(EDGE_WIDTH, 1)
        self.kinds = feed_forward(width, hidden // 4, len(MENTION_KINDS), dropout)

    def forward(
        self, vectors: Tensor, edge_keys: Tensor, heads: Tensor, words: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        head_vectors = vectors[heads]
        keys = gather_from(edge_keys, torch.arange(2, device=words.device)[:, None], words)
        queries = self.queries(head_vectors).reshape(-1, 2, 1, EDGE_WIDTH)
        additive = self.scores((queries + keys + 4 * self.distances).relu())
        edges = additive + keys @ queries.transpose(2, 3) / EDGE_WIDTH**0.5
        return edges[..., 0] + mask, self.kinds(head_vectors)

    def sample_inputs(self) -> dict[str, Tensor]:
        return {
            "vectors": floats(5, self.width),
            "edge_keys": floats(2, 5, EDGE_WIDTH),
            "heads": ints(3),
            "words": ints(3, 2, REACH),
            "mask": floats(3, 2, REACH),
        }


class Salience(Stage):
    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.given = nn.Embedding(2, 16)
        self.scores = feed_forward(2 * width + 16, hidden // 4, 1, dropout)

    def forward(self, vectors: Tensor, heads: Tensor, firsts: Tensor, given: Tensor) -> Tensor:
        return self.scores(torch.cat((vectors[heads], vectors[firsts], self.given(given)), 1))[:, 0]

    def sample_inputs(self) -> dict[str, Tensor]:
        return {
            "vectors": floats(5, self.width),
            "heads": ints(3),
            "firsts": ints(3),
            "given": ints(3),
        }


def mention_losses(
    head: Head, vectors: Tensor, mentions: list[Mention], positions: Ints, gold: Gold
) -> Iterator[Tensor]:
    heads, firsts, lasts = positions.T
    logits, edge_keys = head.call("mention_heads", vectors=vectors)
    is_head = torch.zeros_like(logits)
    is_head[heads] = 1
    yield HEAD_WEIGHT * nn.functional.binary_cross_entropy_with_logits(logits, is_head)
    if not mentions:
        return
    inputs = edge_inputs(heads, gold.sentence_ids)
    edges, kinds = head.call("mention_details", vectors=vectors, edge_keys=edge_keys, **inputs)
    distances = np.column_stack((heads - firsts, lasts - heads))
    sentences = gold.sentence_ids[positions]
    reachable = (distances < REACH) & (sentences[:, 1:] == sentences[:, :1])
    if not reachable.all():
        gold.skipped["mention edges beyond reach or in another sentence"] += int((~reachable).sum())
    yield EDGE_WEIGHT * cross_entropy(edges, np.where(reachable, distances, UNKNOWN))
    yield KIND_WEIGHT * cross_entropy(kinds, [MENTION_KINDS.index(m.kind) for m in mentions])


def salience_losses(
    head: Head, vectors: Tensor, mentions: list[Mention], positions: Ints, centers: list[Center]
) -> Iterator[Tensor]:
    """Each forward center should outscore those after it; the first matter most."""
    numbers = {(mention.span.start, mention.span.end): i for i, mention in enumerate(mentions)}
    pairs = []
    for center in centers:
        ranked = [numbers[s.start, s.end] for s in center.forward if (s.start, s.end) in numbers]
        pairs += [(above, below) for i, above in enumerate(ranked[:3]) for below in ranked[i + 1 :]]
    if pairs:
        heads, firsts, _ = positions.T
        given = is_given(heads, np.array([mention.entity for mention in mentions]))
        scores = head.call("salience", vectors=vectors, heads=heads, firsts=firsts, given=given)
        above, below = np.array(pairs).T
        yield SALIENCE_WEIGHT * nn.functional.softplus(scores[below] - scores[above]).mean()
