"""TextTiling (Hearst 1997): cut where neighbouring blocks of text are least alike."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
# From a distance to the dot product of each sentence with the one that much later, if any.
Products = Callable[[int], Scores]
# This also keeps the time of pooling linear in the gaps.
MIN_PEAK = 0.05


def dense_products(rows: NDArray) -> Products:
    return lambda d: np.einsum("ij,ij->i", rows[: len(rows) - d], rows[d:], dtype=np.float64)


def sparse_products(sentences: NDArray, terms: NDArray, weights: NDArray, count: int) -> Products:
    """From weighted occurrences of terms. To import SciPy would slow start-up by a tenth."""
    # Twice the count, so that no distance leads from one term into the next.
    keys, owners = np.unique(terms * 2 * count + sentences, return_inverse=True)
    totals, rows = np.bincount(owners, weights), keys % count

    def products(distance: int) -> Scores:
        later = keys.searchsorted(keys + distance).clip(max=len(keys) - 1)
        shared = totals * totals[later] * (keys[later] == keys + distance)
        return np.bincount(rows, shared, count)[: count - distance].astype(np.float64)

    return products


def block_similarities(products: Products, block_sizes: Sequence[int]) -> list[Scores]:
    """For each size: at each gap, the cosine between the sums of that many sentences each side."""
    count = len(products(0))
    gaps = np.arange(1, count)
    # Running sums of the products at each distance that two neighbouring blocks can span.
    running = np.zeros((min(2 * max(block_sizes), count), count + 1))
    for distance, row in enumerate(running):
        row[1 : count + 1 - distance] = products(distance).cumsum()
    distances = np.arange(len(running))[:, None]

    def between(first: NDArray, stop: NDArray) -> Scores:
        """At each distance, the sum over the pairs whose earlier sentence is in this range."""
        low, high = (np.clip(edge, 0, count - distances) for edge in (first, stop))
        return running[distances, np.maximum(low, high)] - running[distances, low]

    def square(first: NDArray, stop: NDArray) -> Scores:
        pairs = between(first, stop - distances)
        return 2 * pairs.sum(axis=0) - pairs[0]

    def cosines(first: NDArray, stop: NDArray) -> Scores:
        across = between(np.maximum(first, gaps - distances), np.minimum(gaps, stop - distances))
        norms = np.sqrt(square(first, gaps) * square(gaps, stop))
        # Rounded, so that equal valleys stay equal.
        return (across.sum(axis=0) / np.maximum(norms, 1e-12)).round(10)

    return [cosines(gaps - size, gaps + size) for size in block_sizes]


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


def pool_peaks(probabilities: NDArray) -> NDArray:
    """Let likely gaps, the likeliest first, take over the probability of the gaps around them.

    A boundary that is sure, in a place that is not, then stands out. The share that is taken
    falls to nothing at half the expected length of a segment.
    """
    count = len(probabilities)
    reach = max(2, round((count + 1) / (1 + probabilities.sum()) / 2))
    pooled, left = probabilities.copy(), probabilities.copy()
    peaks = np.flatnonzero(probabilities >= MIN_PEAK)
    for gap in peaks[np.argsort(-probabilities[peaks], kind="stable")].tolist():
        around = np.arange(max(0, gap - reach), min(count, gap + reach))
        shares = 1 - abs(around - gap) / reach
        pooled[gap] = max(pooled[gap], 1 - np.prod(1 - shares * left[around]))
        left[around] *= 1 - shares
    return pooled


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
