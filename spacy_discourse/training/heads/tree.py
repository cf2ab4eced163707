"""The stages and the loss of the RST tree."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from ...algorithms.shift_reduce import gold_actions
from ...algorithms.top_down import candidate_splits
from ...annotations.senses import relation_class
from ...annotations.tree import binary_nodes
from ...annotations.types import RstNode
from ...models.reading import MASKED
from ...models.units import CLAUSE, LINE, Units
from ..gold import Gold
from .base import UNKNOWN, Head, Stage, cross_entropy, index_of, marginal_losses
from .layers import feed_forward, floats, gather, ints, with_previous

SPLIT_WEIGHT = 1.5
ACTION_WEIGHT = 1.0
LABEL_WEIGHT = 0.7
CLASS_WEIGHT = 0.5
PROMINENCE_WEIGHT = 0.1
# Whether a unit is one, opens a sentence, and opens a paragraph.
COUNTS = 3


class TreeTable(Stage):
    """Each unit's state, counts and their running sums, from which any span is pooled at once.

    Also the prominence of the gap before it: the log size of the node that splits there.
    """

    def __init__(self, hidden: int, dropout: float) -> None:
        super().__init__()
        self.hidden = hidden
        self.dropout = nn.Dropout(dropout)
        self.prominence = feed_forward(2 * hidden, 32, 1, dropout)

    def forward(self, states: Tensor, breaks: Tensor) -> tuple[Tensor, Tensor]:
        counts = torch.stack((breaks >= CLAUSE, breaks > CLAUSE, breaks >= LINE), dim=1)
        rows = torch.cat((self.dropout(states), counts.float()), dim=1)
        return torch.cat((rows, rows.cumsum(0)), dim=1), self.prominence(with_previous(states))[
            :, 0
        ]

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"states": floats(5, self.hidden), "breaks": ints(5)}


class NodeScorer(Stage):
    """Scores rows of (start, split, end) from the ends, the mean and the size of both sides."""

    def __init__(self, hidden: int, inner: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.hidden = hidden
        pooled = 3 * hidden + 2 * COUNTS
        self.left, self.right = nn.Linear(pooled, inner), nn.Linear(pooled, inner)
        self.scores = feed_forward(3 * inner, inner, outputs, dropout)

    def forward(self, table: Tensor, nodes: Tensor) -> Tensor:
        left, right = self.sides(table, nodes)
        return self.scores(torch.cat((left, right, left * right), dim=1))

    def sides(self, table: Tensor, nodes: Tensor) -> tuple[Tensor, Tensor]:
        left = self.left(self._pool(table, nodes[:, 0], nodes[:, 1]))
        return left.tanh(), self.right(self._pool(table, nodes[:, 1], nodes[:, 2])).tanh()

    def _pool(self, table: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
        first, last = gather(table, starts), gather(table, ends - 1)
        hidden, width = self.hidden, self.hidden + COUNTS
        sums = last[:, width:] - first[:, width:] + first[:, :width]
        mean, sizes = sums[:, :hidden] / sums[:, hidden : hidden + 1], sums[:, hidden:].log1p()
        return torch.cat((first[:, :width], last[:, :hidden], mean, sizes), dim=1)

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"table": floats(5, 2 * (self.hidden + COUNTS)), "nodes": ints(4, 3) + 1}


class ActionScorer(NodeScorer):
    """For rows of (start, split, end), the logit of joining the two sides before reading on."""

    def __init__(self, hidden: int, inner: int, dropout: float) -> None:
        super().__init__(hidden, inner, 1, dropout)
        self.following = nn.Linear(hidden + COUNTS, inner)
        self.scores = feed_forward(5 * inner, inner, 1, dropout)

    def forward(self, table: Tensor, nodes: Tensor) -> Tensor:
        left, right = self.sides(table, nodes)
        following = self.following(gather(table, nodes[:, 2])[:, : self.hidden + COUNTS]).tanh()
        return self.scores(torch.cat((left, right, following, left * right, right * following), 1))


def tree_losses(
    head: Head, states: Tensor, units: Units, tree: RstNode, gold: Gold
) -> Iterator[Tensor]:
    numbers = {leaf.span.start: i for i, leaf in enumerate(tree.leaves())}
    ends = {leaf.span.end: i + 1 for i, leaf in enumerate(tree.leaves())}
    splits = list(binary_nodes(tree))
    if not splits:
        return
    nodes = np.array([(numbers[a.start], numbers[b.start], ends[b.end]) for a, b, _ in splits])
    table, prominence = head.call("tree_table", states=states, breaks=units.breaks)
    sizes = torch.as_tensor(
        np.log(nodes[:, 2] - nodes[:, 0]), dtype=states.dtype, device=head.device
    )
    yield PROMINENCE_WEIGHT * nn.functional.mse_loss(prominence[nodes[:, 1]], sizes)

    rows, owners = candidate_splits(nodes[:, ::2], (units.breaks != CLAUSE).astype(np.int64))
    columns = np.arange(len(owners)) - owners.searchsorted(owners)
    logits = table.new_full((len(nodes), columns.max() + 1), MASKED)
    logits[owners, columns] = head.call("tree_splits", table=table, nodes=rows)[:, 0]
    targets = np.full(len(nodes), UNKNOWN)
    is_gold = rows[:, 1] == nodes[owners, 1]
    targets[owners[is_gold]] = columns[is_gold]
    if crossing := int((targets == UNKNOWN).sum()):
        gold.skipped["splits of tree nodes that cut across a sentence"] += crossing
    yield SPLIT_WEIGHT * cross_entropy(logits, targets)
    if "tree_actions" in head.stages and len(actions := gold_actions(nodes)):
        logits = head.call("tree_actions", table=table, nodes=actions[:, :3])[:, 0]
        reduces = logits.new_tensor(actions[:, 3])
        yield ACTION_WEIGHT * nn.functional.binary_cross_entropy_with_logits(logits, reduces)

    labels = head.labels["tree_labels"]
    wanted = [[node.nuclearity, node.relation] for _, _, node in splits]
    logits = head.call("tree_labels", table=table, nodes=nodes)
    yield LABEL_WEIGHT * cross_entropy(logits, [index_of(labels, label) for label in wanted], 0.05)
    same_class = _classes(wanted)[:, None] == _classes(labels)
    known = same_class.any(axis=1)
    yield CLASS_WEIGHT * marginal_losses(logits[known], same_class[known]).sum() / len(nodes)


def _classes(labels: list[list[str | None]]) -> np.ndarray:
    return np.array([f"{nuclearity} {relation_class(r or '')}" for nuclearity, r in labels])
