"""Chart parsing: the tree whose splits have the best total score."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .top_down import Ints, SplitScorer, candidate_splits

# The chart is cubic in the split points of a span, so it takes fewer than the greedy decoders.
MAX_SPLITS = 40


def cky(levels: Ints, score: SplitScorer, *, normalise: bool = True) -> tuple[Ints, NDArray]:
    """A binary tree as rows of (start, split, end), parents first, and their probabilities.

    With `normalise`, a split counts with its log probability among those of its span.
    """
    size = len(levels) + 1
    keys = _span_keys(levels)
    if not len(keys):
        return np.zeros((0, 3), dtype=np.int64), np.zeros(0)
    rows, owners = candidate_splits(_spans(keys, size), levels)
    edges = owners.searchsorted(np.arange(len(keys) + 1))
    raw = score(rows).astype(np.float64)
    log_probabilities = raw - np.logaddexp.reduceat(raw, edges[:-1])[owners]
    totals = log_probabilities.copy() if normalise else raw
    # A single EDU has no key, and looks up the zero at the end of `best`.
    sides = [_keys(side, size) for side in (rows[:, :2], rows[:, 1:])]
    left, right = (np.where(side < 2 * size, -1, keys.searchsorted(side)) for side in sides)
    best = np.zeros(len(keys) + 1)
    groups = np.flatnonzero(np.diff(keys // size, prepend=0, append=size)).tolist()
    for first, stop in pairwise(groups):
        part = slice(edges[first], edges[stop])
        totals[part] += best[left[part]] + best[right[part]]
        best[first:stop] = np.maximum.reduceat(totals[part], edges[first:stop] - edges[first])
    chosen, spans = [], [len(keys) - 1]
    for span in spans:
        chosen.append(row := edges[span] + totals[edges[span] : edges[span + 1]].argmax())
        spans += [child for child in (left[row], right[row]) if child >= 0]
    return rows[chosen], np.exp(log_probabilities[chosen])


def _span_keys(levels: Ints) -> Ints:
    """Every span of several EDUs that a tree can hold, the shortest first."""
    size = len(levels) + 1
    known = np.zeros(0, dtype=np.int64)
    found = _keys(np.array([[0, len(levels)]]), size)
    while len(found := np.setdiff1d(found[found >= 2 * size], known)):
        known = np.union1d(known, found)
        rows, _ = candidate_splits(_spans(found, size), levels)
        found = np.append(_keys(rows[:, :2], size), _keys(rows[:, 1:], size))
    return known


def _keys(spans: Ints, size: int) -> Ints:
    return (spans[:, 1] - spans[:, 0]) * size + spans[:, 0]


def _spans(keys: Ints, size: int) -> Ints:
    lengths, starts = np.divmod(keys, size)
    return np.column_stack((starts, starts + lengths))
