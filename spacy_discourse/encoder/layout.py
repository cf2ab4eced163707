"""What the white space before each word means."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

SENTENCE_ENDS = tuple(".!?…:\"'”’)]。！？")
# Lines shorter than this are lists or verse, and say nothing about a wrapping width.
MIN_WRAP_WIDTH = 30
# In proportional type, full lines differ in their number of characters.
WIDTH_TOLERANCE = 0.15


class Gap(IntEnum):
    NONE = 0
    SPACE = 1
    LINE = 2  # a single newline that may or may not be a break
    PARAGRAPH = 3


def read_gaps(text: str, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.int64]:
    """The gap before each word. Newlines that come from hard wrapping count as spaces."""
    gaps = np.full(len(starts), Gap.PARAGRAPH, dtype=np.int64)
    gaps[1:] = starts[1:] > ends[:-1]
    for i in np.flatnonzero(gaps == Gap.SPACE).tolist():
        space = text[ends[i - 1] : starts[i]]
        if space != " ":
            newlines = len(f"{space}.".splitlines()) - 1
            gaps[i] = min(Gap.SPACE + newlines, Gap.PARAGRAPH)
    if Gap.LINE in gaps:
        first_words = np.flatnonzero(gaps >= Gap.LINE)
        last_words = np.append(first_words[1:], len(starts)) - 1
        lines = [text[a:b] for a, b in zip(starts[first_words], ends[last_words], strict=True)]
        gaps[first_words[_wrapped(lines, (gaps[first_words] == Gap.LINE).tolist())]] = Gap.SPACE
    return gaps


def _wrapped(lines: list[str], after_newline: list[bool]) -> list[int]:
    """The lines that continue the one before.

    A sentence that runs on shows the wrapping width. A line of about that width, which had
    no room for the next word, was then wrapped too, even where a sentence ends with it.
    """
    candidates = [i for i, follows in enumerate(after_newline) if follows]
    running_on = {i for i in candidates if _runs_on(lines[i - 1], lines[i])}
    widths = [len(lines[i - 1]) for i in running_on if len(lines[i - 1]) >= MIN_WRAP_WIDTH]
    width = float(np.median(widths)) if widths else 0.0

    def is_full(i: int) -> bool:
        length = len(lines[i - 1])
        with_next = length + 1 + len(lines[i].split(maxsplit=1)[0])
        return length <= width * (1 + 2 * WIDTH_TOLERANCE) and (
            with_next > width * (1 - WIDTH_TOLERANCE)
        )

    return [i for i in candidates if i in running_on or is_full(i)]


def _runs_on(line: str, following: str) -> bool:
    if line.endswith(SENTENCE_ENDS):
        return False
    return following[0].islower() or (line.endswith(",") and len(line) >= MIN_WRAP_WIDTH)
