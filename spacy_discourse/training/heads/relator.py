"""The head of `discourse_relator`: states of EDUs, which the tree and the relations share."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from ...annotations.extensions import get_edus
from ...annotations.relations import get_relations
from ...annotations.tree import binary_nodes, get_tree
from ...models.reading import Labels
from ...models.units import PARAGRAPH, Units
from ..gold import Gold
from .base import Head, Stage
from .layers import Context, WordTagger, floats, ints
from .relations import ArgumentEdges, RelationSenses, UnmarkedTypes, relation_losses
from .tree import NodeScorer, TreeTable, tree_losses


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
        mean = _sums(vectors * weights, firsts, lasts) / _sums(weights, firsts, lasts)
        pooled = self.dropout(torch.cat((vectors[firsts], vectors[lasts], mean), dim=1))
        return self.context(self.project(pooled) + 0.2 * self.breaks(breaks))

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"vectors": floats(9, self.width), "ranges": ints(4, 2) + 1, "breaks": ints(4)}


def _sums(rows: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:
    running = rows.cumsum(0)
    return running[lasts] - running[firsts] + rows[firsts]


class RelatorHead(Head):
    def find_labels(self, references: list[Doc]) -> Labels:
        nodes = (node for doc in references for _, _, node in binary_nodes(get_tree(doc)))
        insertions: dict[str, Counter[str]] = defaultdict(Counter)
        for relation in (r for doc in references for r in get_relations(doc) or [] if r.sense):
            word = relation.implicit_connective
            insertions[relation.sense or ""].update([word] if word else [])
        return {
            "tree_labels": sorted(
                map(list, {(n.nuclearity, n.relation) for n in nodes if n.relation})
            ),
            # Each sense, with the connective that was most often inserted for it.
            "relation_senses": [
                [sense, max(sorted(words), key=words.__getitem__, default=None)]
                for sense, words in sorted(insertions.items())
            ],
        }

    def add_layers(self) -> None:
        width, hidden, dropout = self.width, self.hidden, self.dropout
        labels, senses = len(self.labels["tree_labels"]), len(self.labels["relation_senses"])
        self.stages["unit_states"] = UnitStates(width, hidden, dropout)
        self.stages["tree_table"] = TreeTable(hidden, dropout)
        self.stages["tree_splits"] = NodeScorer(hidden, hidden // 2, 1, dropout)
        self.stages["tree_labels"] = NodeScorer(hidden, hidden * 3 // 4, labels, dropout)
        self.stages["altlex_tags"] = WordTagger(width, hidden // 8, dropout)
        self.stages["unmarked_types"] = UnmarkedTypes(hidden, dropout)
        self.stages["argument_edges"] = ArgumentEdges(width, hidden, dropout)
        self.stages["relation_senses"] = RelationSenses(width, hidden, senses, dropout)

    def losses(self, vectors: Tensor, gold: Gold) -> Iterator[Tensor]:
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
