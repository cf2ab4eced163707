"""Pk (Beeferman, Berger and Lafferty 1999) and WindowDiff over gold sentences; section types."""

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
    return {
        **ratio("segments_pk", pk(found, wanted), 1),
        **ratio("segments_pk_no_boundaries", pk(np.zeros_like(wanted), wanted), 1),
        **ratio("segments_windowdiff", window_diff(found, wanted), 1),
        **_count_types(predicted, gold),
    }


def pk(predicted: Ints, gold: Ints) -> float:
    """How often the two disagree on whether sentences k apart share a segment.

    Both give each sentence's segment, and k is half the mean length of the gold ones.
    """
    found, wanted = _boundary_counts(predicted, gold)
    return float(((found > 0) != (wanted > 0)).mean()) if len(found) else 0.0


def window_diff(predicted: Ints, gold: Ints) -> float:
    """How often they disagree on the number of boundaries there (Pevzner and Hearst 2002)."""
    found, wanted = _boundary_counts(predicted, gold)
    return float((found != wanted).mean()) if len(found) else 0.0


def _boundary_counts(predicted: Ints, gold: Ints) -> tuple[Ints, Ints]:
    k = max(1, round(len(gold) / max(1, len(set(gold.tolist()))) / 2))
    found, wanted = (np.unique(ids, return_inverse=True)[1] for ids in (predicted, gold))
    return found[k:] - found[:-k], wanted[k:] - wanted[:-k]


def _count_types(predicted: Offsets, gold: Offsets) -> Counts:
    """A segment's type is right if it is that of the gold section that holds most of it."""
    sections = [(gold.of(span), span.label_) for span in get_segments(gold.doc) or []]
    if not any(label for _, label in sections):
        return {}
    segments, right = get_segments(predicted.doc) or [], []
    for segment in (segment for segment in segments if segment.label_):
        start, end = predicted.of(segment)
        _, label = max(sections, key=lambda s: min(end, s[0][1]) - max(start, s[0][0]))
        right.append(label == segment.label_)
    return ratio("section_types_precision", sum(right), len(right)) | ratio(
        "section_types_coverage", len(right), len(segments)
    )
