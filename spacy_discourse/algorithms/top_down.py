"""Greedy top-down tree building: split every span at its best point until only EDUs remain."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
# From rows of (start, split, end) to a score for each.
SplitScorer = Callable[[Ints], NDArray[np.float32]]

# No span has more split points than this, which keeps long documents linear.
MAX_SPLITS = 300


def gap_levels(layout: NDArray, strength: NDArray, max_splits: int = MAX_SPLITS) -> Ints:
    """For the gap before each EDU, a level: a span splits only at its highest gaps.

    `layout` is 1 where a sentence starts, so that each is a subtree, and may be more for a
    paragraph. In a long document the strongest gaps rise further, and trees are built within
    the blocks between them first.
    """
    levels = layout.astype(np.int64)
    for level in range(len(levels)):
        # Runs of gaps at this level, between higher ones.
        gaps = np.flatnonzero(levels[1:] >= level) + 1
        if not len(gaps):
            break
        for run in np.split(gaps, np.flatnonzero(levels[gaps] > level)):
            run = run[levels[run] == level]
            if len(run) > max_splits:
                for block in np.array_split(run, -(-2 * len(run) // max_splits)):
                    levels[block[strength[block].argmax()]] += 1
    return levels


def candidate_splits(spans: Ints, levels: Ints) -> tuple[Ints, Ints]:
    """Rows of (start, split, end) for these (start, end) spans, and each row's span."""
    sizes = spans[:, 1] - spans[:, 0] - 1
    owners = np.repeat(np.arange(len(spans)), sizes)
    firsts = np.cumsum(sizes) - sizes
    splits = spans[owners, 0] + 1 + np.arange(len(owners)) - firsts[owners]
    allowed = levels[splits] == np.maximum.reduceat(levels[splits], firsts)[owners]
    owners, splits = owners[allowed], splits[allowed]
    return np.column_stack((spans[owners, 0], splits, spans[owners, 1])), owners


def split_top_down(levels: Ints, score: SplitScorer) -> tuple[Ints, NDArray[np.float64]]:
    """A binary tree as rows of (start, split, end), parents first, and their probabilities."""
    nodes, probabilities = [np.zeros((0, 3), dtype=np.int64)], [np.zeros(0)]
    spans = np.array([[0, len(levels)]])
    while len(spans := spans[spans[:, 1] - spans[:, 0] > 1]):
        rows, owners = candidate_splits(spans, levels)
        scores = score(rows)
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        best = np.lexsort((-scores, owners))[firsts]
        nodes.append(rows[best])
        probabilities.append(1 / np.add.reduceat(np.exp(scores - scores[best][owners]), firsts))
        spans = np.concatenate((rows[best, :2], rows[best, 1:]))
    return np.concatenate(nodes), np.concatenate(probabilities)
