"""The RST tree."""

import numpy as np

from ..algorithms.top_down import gap_levels, split_top_down
from ..annotations.senses import relation_class
from ..annotations.tree import join
from ..annotations.types import RstNode
from ..encoder.words import Floats, Ints
from .reading import Reading, best_of_best_group, run_batched, softmax
from .units import CLAUSE, Units


def predict_tree(reading: Reading, units: Units, states: Floats) -> RstNode:
    network = reading.network
    subtrees = {(i, i + 1): RstNode(reading.span(*r)) for i, r in enumerate(units.ranges.tolist())}
    if len(units) == 1:
        return subtrees[0, 1]
    table, prominence = network.run("tree_table", states=states, breaks=units.breaks)

    def score_splits(nodes: Ints) -> Floats:
        return run_batched(network, "tree_splits", {"nodes": nodes}, table=table)[0][:, 0]

    strength = units.breaks + 0.5 + np.tanh(prominence / 10) / 2
    nodes, split_scores = split_top_down(gap_levels(units.breaks != CLAUSE, strength), score_splits)
    [logits] = run_batched(network, "tree_labels", {"nodes": nodes}, table=table)
    labels = network.labels["tree_labels"]
    groups = [(nuclearity, relation_class(relation)) for nuclearity, relation in labels]
    best, label_scores = best_of_best_group(softmax(logits), groups)
    decisions = zip(nodes.tolist(), best, (split_scores * label_scores).tolist(), strict=True)
    for (start, split, end), label, score in reversed(list(decisions)):
        nuclearity, relation = labels[label]
        left, right = subtrees.pop((start, split)), subtrees.pop((split, end))
        # Training binarises multinuclear nodes to the right; this undoes it.
        is_tail = (right.nuclearity, right.relation) == ("NN", relation) and nuclearity == "NN"
        children = [left, *(right.children if is_tail else [right])]
        subtrees[start, end] = join(children, nuclearity, relation, score)
    return subtrees[0, len(units)]
