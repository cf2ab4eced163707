"""Greedy bottom-up tree building: join the top two subtrees of a stack, or read the next EDU."""

import math

import numpy as np
from numpy.typing import NDArray

from .top_down import Ints, SplitScorer


def shift_reduce(levels: Ints, score: SplitScorer) -> tuple[Ints, NDArray[np.float64]]:
    """A binary tree as rows of (start, split, end), parents first, and their probabilities.

    `score` gives the logit of joining. It is asked only where the gaps' levels leave a choice.
    """
    heights = [*levels.tolist(), math.inf]
    nodes, probabilities, starts = [], [], []
    for end in range(1, len(heights)):
        starts.append(end - 1)
        while len(starts) > 1 and heights[starts[-1]] <= heights[end]:
            node = (starts[-2], starts[-1], end)
            is_forced = heights[starts[-1]] < heights[end]
            logit = math.inf if is_forced else float(score(np.array([node]))[0])
            if logit < 0:
                break
            nodes.append(node)
            probabilities.append(1 / (1 + math.exp(-logit)))
            starts.pop()
    return np.array(nodes[::-1], dtype=np.int64).reshape(-1, 3), np.array(probabilities[::-1])


def gold_actions(nodes: Ints) -> Ints:
    """Rows of (start, split, end, whether to join) for the choices on the way to this tree."""
    wanted = set(map(tuple, nodes.tolist()))
    actions = []

    def oracle(rows: Ints) -> NDArray[np.float32]:
        joins = tuple(rows[0].tolist()) in wanted
        actions.append((*rows[0].tolist(), joins))
        return np.array([1 if joins else -1], dtype=np.float32)

    shift_reduce(np.zeros(nodes[:, 2].max(), dtype=np.int64), oracle)
    return np.array(actions, dtype=np.int64).reshape(-1, 4)
