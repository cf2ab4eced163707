"""Pk (Beeferman, Berger and Lafferty 1999), over the gold sentences."""

import numpy as np

from ..annotations.extensions import get_segments
from ..encoder.words import Ints
from .counts import Counts, ratio
from .offsets import Offsets


def count_segments(predicted: Offsets, gold: Offsets) -> Counts:
    if not gold.doc.has_annotation("SENT_START"):
        return {}
    sentences = [gold.of(sentence)[0] for sentence in gold.doc.sents]

    def segment_ids(side: Offsets) -> Ints:
        starts = [side.of(segment)[0] for segment in get_segments(side.doc) or []]
        return np.searchsorted(starts, sentences, side="right")

    found, wanted = segment_ids(predicted), segment_ids(gold)
    baseline = pk(np.zeros_like(wanted), wanted)
    return ratio("segments_pk", pk(found, wanted), 1) | ratio(
        "segments_pk_no_boundaries", baseline, 1
    )


def pk(predicted: Ints, gold: Ints) -> float:
    """How often the two disagree on whether sentences k apart share a segment.

    Both give each sentence's segment, and k is half the mean length of the gold ones.
    """
    k = max(1, round(len(gold) / max(1, len(set(gold.tolist()))) / 2))
    errors = (predicted[k:] == predicted[:-k]) != (gold[k:] == gold[:-k])
    return float(errors.mean()) if len(errors) else 0.0
