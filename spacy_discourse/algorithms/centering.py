"""Backward centers and transitions (Brennan, Friedman and Pollard 1987), with GUM's labels."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray


def rank_entities(
    sentences: NDArray[np.int64], entities: NDArray[np.int64], salience: NDArray, count: int
) -> list[dict[int, int]]:
    """For each of `count` sentences its Cf: entities in order, each with its highest mention."""
    forwards: list[dict[int, int]] = [{} for _ in range(count)]
    order = np.argsort(-salience, kind="stable")
    for mention, sentence, entity in np.column_stack(
        (order, sentences[order], entities[order])
    ).tolist():
        forwards[sentence].setdefault(entity, mention)
    return forwards


def follow_centers(utterances: Iterable[Sequence[int]]) -> Iterator[tuple[int | None, str]]:
    """From each utterance's ranked entities (Cf), its backward center (Cb) and transition."""
    previous, backward = None, None
    for forward in utterances:
        backward, transition = center_step(previous, backward, forward)
        yield backward, transition
        previous = forward


def center_step(
    previous: Sequence[int] | None, previous_backward: int | None, forward: Sequence[int]
) -> tuple[int | None, str]:
    """An utterance's Cb and transition, from its Cf and the centers of the one before, if any."""
    if previous is None:
        return None, "establishment" if forward else "null"
    present = set(forward)
    backward = next((entity for entity in previous if entity in present), None)
    if backward is None:
        # A center was lost, or entities return after an utterance that had none.
        is_zero = previous_backward is not None or (forward and not previous)
        return None, "zero" if is_zero else "null"
    if previous_backward is None:
        return backward, "establishment"
    if backward == previous_backward:
        return backward, "continue" if backward == forward[0] else "retain"
    return backward, "smooth-shift" if backward == forward[0] else "rough-shift"
