"""TextTiling (Hearst 1997): cut where neighbouring blocks of text are least alike."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Scores = NDArray[np.float64]


def block_similarities(sentences: Any, block_sizes: Sequence[int]) -> list[Scores]:
    """For each size: at each gap, the cosine between the sums of that many rows on either side.

    `sentences` has a row for each sentence, and is a dense or a sparse array.
    """
    count = sentences.shape[0]
    if count < 2:
        return [np.zeros(0) for _ in block_sizes]
    # One row of `blocks` for each size and gap picks the sentences of that block.
    sizes = np.minimum(block_sizes, count - 1)[:, None, None]
    steps, gaps = np.arange(sizes.max()), np.arange(1, count)[:, None]

    def sums(members: NDArray[np.int64]) -> Any:
        used = ((steps < sizes) & (members >= 0) & (members < count)).reshape(-1, len(steps))
        columns = np.tile(members, (len(sizes), 1))[used]
        edges = np.append(0, used.sum(axis=1).cumsum())
        blocks = sparse.csr_array((np.ones(len(columns)), columns, edges), (len(used), count))
        return blocks @ sentences

    before, after = sums(gaps - 1 - steps), sums(gaps + steps)
    norms = np.sqrt((before * before).sum(axis=1) * (after * after).sum(axis=1))
    return list(((before * after).sum(axis=1) / np.maximum(norms, 1e-12)).reshape(len(sizes), -1))


def depth_scores(similarities: Scores) -> Scores:
    """How far each gap lies below the nearest peak on its left, plus that on its right."""

    def rise(values: Scores) -> Scores:
        is_peak = np.append(True, values[1:] > values[:-1])
        peaks = np.maximum.accumulate(np.where(is_peak, np.arange(len(values)), 0))
        return values[peaks] - values

    if not len(similarities):
        return similarities
    return rise(similarities) + rise(similarities[::-1])[::-1]


def neighbour_depths(similarities: Scores) -> Scores:
    """The simpler formula: how far each gap lies below the two gaps next to it."""
    padded = np.concatenate((similarities[:1], similarities, similarities[-1:]))
    return padded[:-2] + padded[2:] - 2 * similarities


DEPTHS = {"peaks": depth_scores, "neighbours": neighbour_depths}


def best_boundaries(scores: Scores, *, count: int, min_length: int) -> list[int]:
    """The `count` best boundaries, closer together than `min_length` only if they must be."""
    for length in (min_length, 1):
        spaced = choose_boundaries(scores, threshold=-np.inf, min_length=length)
        if len(spaced) >= count:
            break
    return sorted(sorted(spaced, key=lambda boundary: -scores[boundary - 1])[:count])


def choose_boundaries(depths: Scores, *, threshold: float, min_length: int) -> list[int]:
    """The sentences that open a segment, after the first.

    Gaps deeper than `threshold` are taken deepest first, while every segment keeps
    `min_length` sentences.
    """
    count = len(depths) + 1
    free = np.zeros(count, dtype=bool)
    free[min_length : max(0, count - min_length + 1)] = True
    boundaries = []
    for gap in np.argsort(-depths, kind="stable").tolist():
        if depths[gap] <= threshold:
            break
        if free[gap + 1]:
            boundaries.append(gap + 1)
            free[max(0, gap + 2 - min_length) : gap + 1 + min_length] = False
    return sorted(boundaries)


def snap_to_paragraphs(boundaries: list[int], opens_paragraph: Any, reach: int) -> list[int]:
    """Move each boundary to the nearest paragraph start within `reach` sentences, if any."""

    def snap(boundary: int) -> int:
        nearby = range(max(1, boundary - reach), min(len(opens_paragraph), boundary + reach + 1))
        starts = [sentence for sentence in nearby if opens_paragraph[sentence]]
        return min(starts, key=lambda start: abs(start - boundary), default=boundary)

    return sorted({snap(boundary) for boundary in boundaries})
