"""Where EDUs and sentences start."""

import numpy as np

from ..annotations.extensions import get_edus
from ..encoder.layout import Gap
from ..encoder.words import Ints
from .reading import Reading, opens

INSIDE, EDU_START, SENTENCE_START = range(3)


def predict_sentence_starts(reading: Reading) -> Ints:
    """Word numbers. Where the Doc has EDUs already, no sentence starts inside one."""
    predicted = reading.boundaries[:, SENTENCE_START] > 0.5
    starts = (predicted & reading.words.can_open) | _opens_paragraph(reading)
    edus = get_edus(reading.doc)
    if edus is None:
        return np.flatnonzero(starts)
    return np.intersect1d(np.flatnonzero(starts), [reading.words.range_of(edu)[0] for edu in edus])


def predict_edu_starts(reading: Reading) -> Ints:
    """Word numbers. Every sentence and paragraph starts one."""
    predicted = (reading.boundaries[:, INSIDE] < 0.5) & reading.words.can_open
    return np.flatnonzero(predicted | opens(reading.sentence_ids()) | _opens_paragraph(reading))


def _opens_paragraph(reading: Reading) -> np.ndarray:
    return reading.words.gaps == Gap.PARAGRAPH
