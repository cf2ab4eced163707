"""The RST tree."""

import numpy as np
from spacy.tokens import Span

from ..algorithms import cky, top_down
from ..algorithms.shift_reduce import shift_reduce
from ..annotations.senses import relation_class
from ..annotations.tree import build_tree
from ..annotations.types import RstNode
from ..encoder.words import Floats, Ints
from .calibration import calibrate
from .reading import Reading, best_of_best_group, run_batched, softmax
from .units import CLAUSE, Units

# Each decoder, the stage that scores for it, and the most split points that it takes in a span.
DECODERS = {
    "top_down": (top_down.split_top_down, "tree_splits", top_down.MAX_SPLITS),
    "shift_reduce": (shift_reduce, "tree_actions", top_down.MAX_SPLITS),
    "cky": (cky.cky, "tree_splits", cky.MAX_SPLITS),
}


def predict_tree(
    reading: Reading, edus: list[Span], units: Units, states: Floats, decoder: str | None
) -> RstNode:
    network = reading.network
    if len(units) == 1:
        return RstNode(edus[0])
    decoder = decoder or ("shift_reduce" if "tree_actions" in network.labels else "top_down")
    decode, stage, max_splits = DECODERS[decoder]
    table, prominence = network.run("tree_table", states=states, breaks=units.breaks)

    def score(nodes: Ints) -> Floats:
        return run_batched(network, stage, {"nodes": nodes}, table=table)[0][:, 0]

    strength = units.breaks + 0.5 + np.tanh(prominence / 10) / 2
    levels = top_down.gap_levels(units.breaks != CLAUSE, strength, max_splits)
    nodes, split_scores = decode(levels, score)
    [logits] = run_batched(network, "tree_labels", {"nodes": nodes}, table=table)
    labels = network.labels["tree_labels"]
    groups = [(nuclearity, relation_class(relation)) for nuclearity, relation in labels]
    best, label_scores = best_of_best_group(softmax(logits), groups)
    scores = [
        calibrate(network, f"tree.{decoder}", s) for s in (split_scores * label_scores).tolist()
    ]
    return build_tree(edus, nodes.tolist(), [labels[label] for label in best.tolist()], scores)
