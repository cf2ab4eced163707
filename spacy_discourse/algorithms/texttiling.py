"""TextTiling (Hearst 1997): cut where neighbouring blocks of text are least alike."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Scores = NDArray[np.float64]


def block_similarities(sentences: Any, block_size: int) -> Scores:
    """At each gap, the cosine between the sums of the `block_size` rows on either side.

    `sentences` has a row for each sentence, and is a dense or a sparse array.
    """
    count = sentences.shape[0]
    if count < 2:
        return np.zeros(0)

    def sums(offsets: range) -> Any:
        ones = [1.0] * len(offsets)
        return sparse.diags_array(ones, offsets=offsets, shape=(count - 1, count)) @ sentences

    reach = min(block_size, count - 1)
    before, after = sums(range(1 - reach, 1)), sums(range(1, reach + 1))
    norms = np.sqrt((before * before).sum(axis=1) * (after * after).sum(axis=1))
    return (before * after).sum(axis=1) / np.maximum(norms, 1e-12)


def depth_scores(similarities: Scores) -> Scores:
    """How far each gap lies below the nearest peak on its left, plus that on its right."""

    def rise(values: Scores) -> Scores:
        is_peak = np.append(True, values[1:] > values[:-1])
        peaks = np.maximum.accumulate(np.where(is_peak, np.arange(len(values)), 0))
        return values[peaks] - values

    if not len(similarities):
        return similarities
    return rise(similarities) + rise(similarities[::-1])[::-1]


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
