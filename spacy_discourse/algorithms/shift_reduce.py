"""Greedy bottom-up tree building: join the top two subtrees of a stack, or read the next EDU."""

import math
from collections.abc import Iterator
from itertools import chain, pairwise, zip_longest

import numpy as np
from numpy.typing import NDArray

from .top_down import Ints, SplitScorer

Node = tuple[int, int, int]

# A call to the scorer costs far more than a row, so it is asked about this many joins in a row.
LOOKAHEAD = 4


def shift_reduce(levels: Ints, score: SplitScorer) -> tuple[Ints, NDArray[np.float64]]:
    """A binary tree as rows of (start, split, end), parents first, and their probabilities.

    `score` gives the logit of joining. It is asked only where the gaps' levels leave a choice.
    """
    logits: dict[Node, float] = {}
    nodes: list[Node] = []

    def parse(edges: list[int]) -> Iterator[list[Node]]:
        """Join the subtrees between these edges. It pauses for the logits that it yields."""
        starts = []
        for start, end in pairwise(edges):
            starts.append(start)
            while len(starts) > 1:
                node = (starts[-2], starts[-1], end)
                if end != edges[-1] and node not in logits:
                    yield [(*pair, end) for pair in pairwise(starts[-LOOKAHEAD - 1 :])]
                if logits.get(node, 0) < 0:
                    break
                nodes.append(node)
                starts.pop()

    heights = np.concatenate(([np.inf], levels[1:], [np.inf]))
    for level in sorted(set(levels[1:].tolist())):
        edges = np.flatnonzero(heights >= level)
        # The runs between higher gaps do not depend on one another, and advance together.
        runs = pairwise(np.flatnonzero(heights[edges] > level).tolist())
        parsers = [parse(edges[first : last + 1].tolist()) for first, last in runs]
        for questions in zip_longest(*parsers):
            asked = list(chain.from_iterable(filter(None, questions)))
            logits.update(zip(asked, score(np.array(asked)).tolist(), strict=True))
    nodes.reverse()
    chosen = np.array([logits.get(node, math.inf) for node in nodes])
    return np.array(nodes, dtype=np.int64).reshape(-1, 3), 1 / (1 + np.exp(-chosen))


def gold_actions(nodes: Ints) -> Ints:
    """Rows of (start, split, end, whether to join) for the choices on the way to this tree."""
    wanted = set(map(tuple, nodes.tolist()))
    subtrees = {side for node in wanted for side in pairwise(node)}
    actions: list[tuple[int, ...]] = []

    def oracle(rows: Ints) -> NDArray[np.float32]:
        answers = [(*row, tuple(row) in wanted) for row in rows.tolist()]
        # The others look ahead past a join that is not made.
        actions.extend(answer for answer in answers if answer[1:3] in subtrees)
        return np.array([1 if joins else -1 for *_, joins in answers], dtype=np.float32)

    shift_reduce(np.zeros(nodes[:, 2].max(), dtype=np.int64), oracle)
    return np.array(actions, dtype=np.int64).reshape(-1, 4)
