"""EDU F1 and connective F1, as DISRPT defines them."""

from ..annotations.extensions import get_edus
from ..annotations.relations import get_connectives
from ..annotations.senses import level_two
from ..encoder.words import Range
from .counts import Counts, overlap, ratio
from .offsets import Offsets


def count_edus(predicted: Offsets, gold: Offsets) -> Counts:
    """EDU starts, those of sentences included."""

    def edu_starts(side: Offsets) -> list[int]:
        return [side.of(edu)[0] for edu in get_edus(side.doc) or []]

    def sentence_starts(side: Offsets) -> set[int]:
        return {side.of(sentence)[0] for sentence in side.doc.sents}

    counts = overlap("edus", edu_starts(predicted), edu_starts(gold))
    if all(side.doc.has_annotation("SENT_START") for side in (predicted, gold)):
        counts |= overlap("sents", sentence_starts(predicted), sentence_starts(gold))
    return counts


def count_connectives(predicted: Offsets, gold: Offsets) -> Counts:
    """Exact contiguous spans, and the level-2 sense of those that were found."""

    def senses(side: Offsets) -> dict[Range, str | None]:
        return {
            side.of(span): connective.sense and level_two(connective.sense)
            for connective in get_connectives(side.doc) or []
            for span in connective.spans
        }

    found, wanted = senses(predicted), senses(gold)
    right = [found[span] == sense for span, sense in wanted.items() if span in found and sense]
    counts = overlap("connectives", found.keys(), wanted.keys())
    return counts | ratio("connective_senses_acc", sum(right), len(right))
