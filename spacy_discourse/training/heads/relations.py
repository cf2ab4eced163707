"""The stages and the loss of the PDTB relations."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from ...annotations.types import RELATION_TYPES, Argument, Relation
from ...models.relations import REACH, UNMARKED_TYPES, Anchor, anchor_inputs, marked_units
from ...models.units import Units
from ..gold import Gold
from .base import UNKNOWN, Head, Stage, cross_entropy, index_of
from .connectives import phrase_tags
from .layers import embedding, feed_forward, floats, gather, ints, with_previous

ALTLEX_WEIGHT = 8.0
TYPE_WEIGHT = 1.0
ARGUMENT_WEIGHT = 1.5
SENSE_WEIGHT = 0.5
# Explicit relations take their connective's sense, but they are more examples to learn from.
EXPLICIT_SENSE_WEIGHT = 0.1
NEIGHBOURS = 2 * REACH + 1
PLACES = 7 * 4


def _sample_anchors(width: int, hidden: int) -> dict[str, Tensor]:
    return {
        "vectors": floats(9, width),
        "states": floats(5, hidden),
        "ends": ints(3, 2),
        "types": ints(3),
    }


class UnmarkedTypes(Stage):
    """Whether a relation without a connective ties a unit to what precedes it, and its type."""

    def __init__(self, hidden: int, dropout: float) -> None:
        super().__init__()
        self.hidden = hidden
        self.marks = nn.Embedding(3, 16)
        self.types = feed_forward(2 * (hidden + 16), hidden // 2, len(UNMARKED_TYPES), dropout)

    def forward(self, states: Tensor, marks: Tensor) -> Tensor:
        return self.types(with_previous(torch.cat((states, self.marks(marks)), dim=1)))

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"states": floats(5, self.hidden), "marks": ints(5)}


class ArgumentEdges(Stage):
    """For each anchor, scores each unit near it as the first and last of Arg1 and of Arg2."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.width, self.hidden = width, hidden
        inner = hidden // 2
        self.dropout = nn.Dropout(dropout)
        self.query = nn.Linear(width + hidden, 2 * inner)
        self.types = embedding(len(RELATION_TYPES), 2 * inner)
        self.key = nn.Linear(hidden, inner)
        self.places = embedding(PLACES, inner)
        self.offsets = nn.Parameter(0.1 * torch.randn(NEIGHBOURS, inner))
        self.scores = feed_forward(inner, inner, 4, dropout / 2)

    def forward(
        self,
        vectors: Tensor,
        states: Tensor,
        ends: Tensor,
        types: Tensor,
        units: Tensor,
        neighbours: Tensor,
        places: Tensor,
        mask: Tensor,
    ) -> Tensor:
        anchors = self.dropout(torch.cat((vectors[ends[:, 0]], states[units]), dim=1))
        shift, gate = (self.query(anchors) + self.types(types))[:, None].chunk(2, dim=2)
        keys = self.key(self.dropout(gather(states, neighbours))) + 4 * (
            self.places(places) + self.offsets
        )
        return (
            self.scores((shift + keys * (1 + gate.tanh())).relu()).transpose(1, 2) + mask[:, None]
        )

    def sample_inputs(self) -> dict[str, Tensor]:
        return {
            **_sample_anchors(self.width, self.hidden),
            "units": ints(3),
            "neighbours": ints(3, NEIGHBOURS),
            "places": ints(3, NEIGHBOURS),
            "mask": floats(3, NEIGHBOURS),
        }


class RelationSenses(Stage):
    def __init__(self, width: int, hidden: int, senses: int, dropout: float) -> None:
        super().__init__()
        self.width, self.hidden = width, hidden
        self.types = nn.Embedding(len(RELATION_TYPES), 16)
        self.senses = feed_forward(width + 4 * hidden + 16, hidden // 2, senses, dropout)

    def forward(
        self, vectors: Tensor, states: Tensor, ends: Tensor, types: Tensor, arguments: Tensor
    ) -> Tensor:
        parts = vectors[ends].mean(dim=1), states[arguments].flatten(1), self.types(types)
        return self.senses(torch.cat(parts, dim=1))

    def sample_inputs(self) -> dict[str, Tensor]:
        return {
            **_sample_anchors(self.width, self.hidden),
            "arguments": ints(3, 4),
        }


def relation_losses(
    head: Head, vectors: Tensor, states: Tensor, units: Units, relations: list[Relation], gold: Gold
) -> Iterator[Tensor]:
    altlexes = [r.connective for r in relations if r.type == "AltLex" and r.connective]
    logits = head.call("altlex_tags", vectors=vectors)
    yield ALTLEX_WEIGHT * cross_entropy(logits, phrase_tags(altlexes, gold))

    def edges(argument: Argument) -> list[int]:
        words = gold.range(argument.spans[0])[0], gold.range(argument.spans[-1])[1] - 1
        return units.holding(np.array(words)).tolist()

    arguments = np.array([edges(r.arg1) + edges(r.arg2) for r in relations])
    anchors = []
    types = np.zeros(len(units), dtype=np.int64)
    for relation, (first1, _, first2, _) in zip(relations, arguments.tolist(), strict=True):
        if relation.connective:
            words = [gold.range(span) for span in relation.connective.spans]
            anchors.append(Anchor(relation.type, int(units.holding(np.array(words[0][0]))), words))
        else:
            anchors.append(Anchor(relation.type, max(first1, first2)))
            types[anchors[-1].unit] = index_of(list(UNMARKED_TYPES), relation.type)
    logits = head.call("unmarked_types", states=states, marks=marked_units(anchors, units))
    yield TYPE_WEIGHT * cross_entropy(logits, types)
    if not relations:
        return

    inputs = anchor_inputs(anchors, units)
    offsets = arguments - inputs["units"][:, None]
    if too_far := int((abs(offsets) > REACH).any(axis=1).sum()):
        gold.skipped[f"arguments more than {REACH} EDUs away"] += too_far
    logits = head.call("argument_edges", vectors=vectors, states=states, **inputs)
    targets = np.where(abs(offsets) > REACH, UNKNOWN, offsets + REACH)
    yield ARGUMENT_WEIGHT * cross_entropy(logits, targets)

    rows = {"ends": inputs["ends"], "types": inputs["types"], "arguments": arguments}
    logits = head.call("relation_senses", vectors=vectors, states=states, **rows)
    labels = [sense for sense, _ in head.labels["relation_senses"]]
    senses = np.array([index_of(labels, relation.sense) for relation in relations])
    is_explicit = np.array([relation.type == "Explicit" for relation in relations])
    for weight, left_out in ((SENSE_WEIGHT, is_explicit), (EXPLICIT_SENSE_WEIGHT, ~is_explicit)):
        yield weight * cross_entropy(logits, np.where(left_out, UNKNOWN, senses), smoothing=0.05)
