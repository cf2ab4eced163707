"""The head of `discourse_relator`: states of EDUs, which the tree and the relations share."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from ...annotations.attributions import get_attributions
from ...annotations.extensions import get_edus
from ...annotations.relations import get_relations
from ...annotations.tree import binary_nodes, get_tree
from ...models.reading import Labels
from ...models.relations import argument_reach
from ...models.units import PARAGRAPH, Units
from ..gold import Gold
from .attribution import AttributionSignals, attribution_losses
from .base import Head, Stage
from .layers import Context, WordTagger, floats, ints, range_sums
from .relations import ArgumentEdges, UnmarkedTypes, relation_losses
from .senses import add_sense_stages, find_sense_labels
from .tree import ActionScorer, NodeScorer, TreeTable, tree_losses

# How many EDUs before and after its anchor an argument may lie.
ARGUMENT_REACH = (60, 12)


class UnitStates(Stage):
    """Each EDU from its first and last word and a gated mean of all, then in context."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.dropout = nn.Dropout(dropout)
        self.gate = nn.Linear(width, 1)
        self.project = nn.Linear(3 * width, hidden)
        self.breaks = nn.Embedding(PARAGRAPH + 1, hidden)
        self.context = Context(hidden, dropout)

    def forward(self, vectors: Tensor, ranges: Tensor, breaks: Tensor) -> Tensor:
        firsts, lasts = ranges[:, 0], ranges[:, 1] - 1
        weights = self.gate(vectors).sigmoid() + 0.05
        mean = range_sums(vectors * weights, firsts, lasts) / range_sums(weights, firsts, lasts)
        pooled = self.dropout(torch.cat((vectors[firsts], vectors[lasts], mean), dim=1))
        return self.context(self.project(pooled) + 0.2 * self.breaks(breaks))

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"vectors": floats(9, self.width), "ranges": ints(4, 2) + 1, "breaks": ints(4)}


class RelatorHead(Head):
    """A stage exists only where the corpus has labels for it."""

    needs: ClassVar = {layer: layer for layer in ("rst_tree", "relations", "connectives")}

    def find_labels(self, references: list[Doc]) -> Labels:
        nodes = (node for doc in references for _, _, node in binary_nodes(get_tree(doc)))
        has_attributions = any(map(get_attributions, references))
        return {
            "tree_labels": sorted(
                map(list, {(n.nuclearity, n.relation) for n in nodes if n.relation})
            ),
            "tree_actions": ["shift", "reduce"],
            "argument_reach": list(ARGUMENT_REACH),
            "attribution_signals": ["source", "cue"] if has_attributions else [],
            **find_sense_labels([r for doc in references for r in get_relations(doc) or []]),
        }

    def add_layers(self) -> None:
        width, hidden, dropout = self.width, self.hidden, self.dropout
        labels, reach = len(self.labels["tree_labels"]), argument_reach(self.labels)
        self.stages["unit_states"] = UnitStates(width, hidden, dropout)
        self.stages["tree_table"] = TreeTable(hidden, dropout)
        self.stages["tree_splits"] = NodeScorer(hidden, hidden // 2, 1, dropout)
        self.stages["tree_labels"] = NodeScorer(hidden, hidden * 3 // 4, labels, dropout)
        if self.labels.get("tree_actions"):
            self.stages["tree_actions"] = ActionScorer(hidden, hidden // 4, dropout)
        self.stages["altlex_tags"] = WordTagger(width, hidden // 8, dropout)
        self.stages["unmarked_types"] = UnmarkedTypes(hidden, dropout)
        self.stages["argument_edges"] = ArgumentEdges(width, hidden, sum(reach) + 1, dropout)
        add_sense_stages(self)
        if self.labels.get("attribution_signals"):
            self.stages["attribution_signals"] = AttributionSignals(width, dropout)

    def losses(self, vectors: Tensor, gold: Gold) -> Iterator[Tensor]:
        attributions = get_attributions(gold.doc)
        if attributions and "attribution_signals" in self.stages:
            yield from attribution_losses(self, vectors, attributions, gold)
        edus, tree, relations = get_edus(gold.doc), get_tree(gold.doc), get_relations(gold.doc)
        if not edus:
            if relations:
                gold.skipped["relations of documents without EDUs"] += len(relations)
            return
        units = Units.of(gold.words, np.array([gold.range(e) for e in edus]), gold.sentence_ids)
        states = self.call("unit_states", vectors=vectors, ranges=units.ranges, breaks=units.breaks)
        if tree is not None:
            yield from tree_losses(self, states, units, tree, gold)
        if relations is not None:
            yield from relation_losses(self, vectors, states, units, relations, gold)
