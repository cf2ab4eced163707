"""The stages and the loss of the PDTB relations."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from ...annotations.types import RELATION_TYPES, Argument, Relation
from ...encoder.words import Ints
from ...models.relations import UNMARKED_TYPES, Anchor, anchor_inputs, argument_reach, marked_units
from ...models.units import Units
from ..gold import Gold
from .base import UNKNOWN, Head, Stage, cross_entropy, index_of
from .connectives import phrase_tags
from .layers import embedding, feed_forward, floats, gather, ints, with_previous
from .senses import sense_losses

ALTLEX_WEIGHT = 8.0
TYPE_WEIGHT = 1.0
ARGUMENT_WEIGHT = 1.5
PLACES = 7 * 4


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

    def __init__(self, width: int, hidden: int, neighbours: int, dropout: float) -> None:
        super().__init__()
        self.width, self.hidden = width, hidden
        inner = hidden // 2
        self.dropout = nn.Dropout(dropout)
        self.query = nn.Linear(width + hidden, 2 * inner)
        self.types = embedding(len(RELATION_TYPES), 2 * inner)
        self.key = nn.Linear(hidden, inner)
        self.places = embedding(PLACES, inner)
        self.offsets = nn.Parameter(0.1 * torch.randn(neighbours, inner))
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
        keys = self.key(gather(self.dropout(states), neighbours)) + 4 * (
            self.places(places) + self.offsets
        )
        return (
            self.scores((shift + keys * (1 + gate.tanh())).relu()).transpose(1, 2) + mask[:, None]
        )

    def sample_inputs(self) -> dict[str, Tensor]:
        shape = 3, len(self.offsets)
        return {
            "vectors": floats(9, self.width),
            "states": floats(5, self.hidden),
            "ends": ints(3, 2),
            "types": ints(3),
            "units": ints(3),
            "neighbours": ints(*shape),
            "places": ints(*shape),
            "mask": floats(*shape),
        }


def relation_losses(
    head: Head, vectors: Tensor, states: Tensor, units: Units, relations: list[Relation], gold: Gold
) -> Iterator[Tensor]:
    altlexes = [r.connective for r in relations if r.type == "AltLex" and r.connective]
    logits = head.call("altlex_tags", vectors=vectors)
    yield ALTLEX_WEIGHT * cross_entropy(logits, phrase_tags(altlexes, gold))

    anchors, arguments = anchor_relations(relations, units, gold)
    types = np.zeros(len(units), dtype=np.int64)
    for anchor in (anchor for anchor in anchors if not anchor.words):
        types[anchor.unit] = index_of(list(UNMARKED_TYPES), anchor.type)
    logits = head.call("unmarked_types", states=states, marks=marked_units(anchors, units))
    yield TYPE_WEIGHT * cross_entropy(logits, types)
    if not relations:
        return

    before, after = reach = argument_reach(head.labels)
    inputs = anchor_inputs(anchors, units, reach)
    columns = arguments - inputs["units"][:, None] + before
    too_far = (columns < 0) | (columns > before + after)
    if too_far.any():
        gold.skipped["arguments that are out of reach"] += int(too_far.any(axis=1).sum())
    logits = head.call("argument_edges", vectors=vectors, states=states, **inputs)
    yield ARGUMENT_WEIGHT * cross_entropy(logits, np.where(too_far, UNKNOWN, columns))
    rows = {"ends": inputs["ends"], "types": inputs["types"], "arguments": arguments}
    yield from sense_losses(head, relations, vectors=vectors, states=states, **rows)


def anchor_relations(
    relations: list[Relation], units: Units, gold: Gold
) -> tuple[list[Anchor], Ints]:
    """Each gold relation's anchor, and the first and last unit of Arg1 and of Arg2."""

    def edges(argument: Argument) -> list[int]:
        words = gold.range(argument.spans[0])[0], gold.range(argument.spans[-1])[1] - 1
        return units.holding(np.array(words)).tolist()

    arguments = np.array([edges(r.arg1) + edges(r.arg2) for r in relations])
    anchors = []
    for relation, (first1, _, first2, _) in zip(relations, arguments.tolist(), strict=True):
        if relation.connective:
            words = [gold.range(span) for span in relation.connective.spans]
            anchors.append(Anchor(relation.type, int(units.holding(np.array(words[0][0]))), words))
        else:
            anchors.append(Anchor(relation.type, max(first1, first2)))
    return anchors, arguments
