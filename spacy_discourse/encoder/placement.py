"""Where each word stands among a text's white space and blocks."""

import numpy as np
from numpy.typing import NDArray

from .layout import Gap, read_gaps
from .markdown import Blocks, Role


def place_words(
    text: str, edges: NDArray[np.int64], blocks: Blocks | None
) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    """Each word's gap and role. Markup that opens a line takes the gap of the word after it."""
    starts, ends = edges.T
    if blocks is None or not len(starts):
        return read_gaps(text, starts, ends), np.zeros(len(starts), dtype=np.uint8)
    roles = np.minimum(blocks.roles[starts], blocks.roles[ends - 1])
    shown = np.flatnonzero(roles != Role.MARKUP)
    characters = list(text)
    for start, end in edges[roles == Role.MARKUP].tolist():
        characters[start:end] = " " * (end - start)
    gaps = np.append(Gap.PARAGRAPH, starts[1:] > ends[:-1]).astype(np.int64)
    found = read_gaps("".join(characters), starts[shown], ends[shown])
    is_code = roles[shown] == Role.CODE
    found[is_code] = Gap.SPACE
    opening = starts[shown].searchsorted(blocks.breaks)
    found[opening[opening < len(shown)]] = Gap.PARAGRAPH
    gaps[shown] = found
    for before, word in zip(shown[:-1].tolist(), shown[1:].tolist(), strict=True):
        if word > before + 1:
            opener = word
            while opener > before and text[ends[opener - 1] : starts[opener]].strip(" \t") == "":
                opener -= 1
            if opener == before:
                # A border between two cells.
                gaps[word] = Gap.LINE
            elif opener < word:
                gaps[opener], gaps[word] = gaps[word], Gap.SPACE
    gaps[shown[:1]], gaps[0] = Gap.SPACE, Gap.PARAGRAPH
    return gaps, roles
