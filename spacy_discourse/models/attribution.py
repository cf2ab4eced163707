"""Attributions: the tree's, and quotations. A network points to each one's source and cue."""

import numpy as np

from ..annotations.nuclearity import attribution_sides
from ..annotations.types import Attribution, RstNode
from ..encoder.words import Floats, Ints, Range
from .calibration import calibrate
from .reading import MASKED, Array, Reading, best_ranges, log_softmax, run_batched
from .units import Units

# A source or a cue stands at most this many words before or after the content.
REACH = 60


def predict_attributions(reading: Reading, units: Units, tree: RstNode | None) -> list[Attribution]:
    words = reading.words
    sides = list(attribution_sides(tree)) if tree else []
    contents = [words.range_of(content) for content, _ in sides]
    contents += _other_quotations(reading, units, contents)
    if not contents:
        return []
    rows = signal_inputs(np.array(contents), len(words))
    # The tree has already said where its attributions' signals are.
    for row, (_, satellite) in enumerate(sides):
        start, end = words.range_of(satellite.span)
        rows["mask"][row, (rows["words"][row] < start) | (rows["words"][row] >= end)] = MASKED
    [logits] = run_batched(reading.network, "attribution_signals", rows, vectors=reading.vectors)
    edges = log_softmax(logits)
    sources, scores = _decode(edges[:, 0], edges[:, 1], rows["words"])
    cues, _ = _decode(edges[:, 2], edges[:, 3], rows["words"])
    return [
        Attribution(
            reading.span(*content),
            reading.span(*source) if source else None,
            reading.span(*cue) if cue else None,
            calibrate(reading.network, "attributions", score),
        )
        for content, source, cue, score in zip(
            contents, sources, cues, scores.tolist(), strict=True
        )
    ]


def signal_inputs(contents: Ints, word_count: int) -> dict[str, Array]:
    """The words on both sides of each (first word, end word), in text order."""
    steps = np.arange(REACH)
    around = np.hstack((contents[:, :1] - REACH + steps, contents[:, 1:] + steps))
    words = np.clip(around, 0, word_count - 1)
    mask = np.where(words == around, 0, MASKED).astype(np.float32)
    return {"ends": contents - (0, 1), "words": words, "mask": mask}


def _other_quotations(reading: Reading, units: Units, taken: list[Range]) -> list[Range]:
    """Quotations of whole EDUs, which titles and scare quotes are not, that the tree missed."""
    words = reading.words
    is_edge = np.zeros(len(words) + 1, dtype=bool)
    is_edge[units.ranges] = True
    is_taken = np.zeros(len(words), dtype=bool)
    for start, end in taken:
        is_taken[start:end] = True
    return [
        (start, end)
        for start, end in words.quotations
        # A comma or a full stop may follow the closing mark.
        if is_edge[start] and is_edge[end : end + 2].any() and not is_taken[start:end].all()
    ]


def _decode(firsts: Floats, lasts: Floats, words: Ints) -> tuple[list[Range | None], Floats]:
    """The best run of words on one side of the content. Column 0 is there being none."""
    sides = [
        best_ranges(firsts[:, start : start + REACH], lasts[:, start : start + REACH])
        for start in (1, 1 + REACH)
    ]
    scores = np.column_stack((firsts[:, 0] + lasts[:, 0], sides[0][2], sides[1][2]))
    runs: list[Range | None] = []
    for row, choice in enumerate(scores.argmax(axis=1).tolist()):
        first, last = (words[row, (choice - 1) * REACH + sides[choice - 1][i][row]] for i in (0, 1))
        runs.append((int(first), int(last) + 1) if choice else None)
    return runs, np.exp(scores.max(axis=1))
