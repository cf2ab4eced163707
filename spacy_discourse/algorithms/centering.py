"""Backward centers and transitions (Brennan, Friedman and Pollard 1987), with GUM's labels."""

from collections.abc import Iterable, Iterator, Sequence


def follow_centers(utterances: Iterable[Sequence[int]]) -> Iterator[tuple[int | None, str]]:
    """From each utterance's ranked entities (Cf), its backward center (Cb) and transition."""
    previous: Sequence[int] | None = None
    previous_backward = None
    for forward in utterances:
        present = set(forward)
        backward = next((entity for entity in previous or () if entity in present), None)
        if previous is None:
            transition = "establishment" if forward else "null"
        elif backward is None:
            # A center was lost, or entities return after an utterance that had none.
            is_zero = previous_backward is not None or (forward and not previous)
            transition = "zero" if is_zero else "null"
        elif previous_backward is None:
            transition = "establishment"
        elif backward == previous_backward:
            transition = "continue" if backward == forward[0] else "retain"
        else:
            transition = "smooth-shift" if backward == forward[0] else "rough-shift"
        yield backward, transition
        previous, previous_backward = forward, backward
