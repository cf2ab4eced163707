"""PDTB relations: find their anchors, then each one's arguments, then its sense.

An anchor is a connective, an AltLex expression, or the start of an EDU that an unmarked
relation ties to what precedes it. Arguments are runs of EDUs, less the anchor's own words.
"""

from dataclasses import dataclass, field

import numpy as np

from ..annotations.types import RELATION_TYPES, Argument, Connective, Relation
from ..encoder.words import Floats, Ints, Range
from .arguments import subtract
from .calibration import calibrate
from .connectives import OUTSIDE, decode_phrases, ends_of, predict_senses, predict_tags
from .reading import MASKED, Array, Labels, Reading, best_ranges, log_softmax, run_batched, softmax
from .senses import Sense, predict_relation_senses
from .units import Units

UNMARKED_TYPES = (None, "Implicit", "EntRel", "Hypophora", "NoRel")
FORMAT_1_REACH = (12, 12)


@dataclass(frozen=True)
class Anchor:
    type: str
    unit: int
    words: list[Range] = field(default_factory=list)  # none for an unmarked relation
    score: float = 1.0
    connective: Connective | None = None


def predict_relations(
    reading: Reading, units: Units, states: Floats, connectives: list[Connective], senses: str
) -> list[Relation]:
    explicit = _explicit_anchors(reading, units, connectives)
    anchors = [*explicit, *_other_anchors(reading, units, states, explicit)]
    if not anchors:
        return []
    network = reading.network
    reach = argument_reach(network.labels)
    inputs = anchor_inputs(anchors, units, reach)
    [edges] = run_batched(network, "argument_edges", inputs, vectors=reading.vectors, states=states)
    columns, argument_scores = decode_arguments(log_softmax(edges))
    ranges = np.take_along_axis(inputs["neighbours"], columns, axis=1)
    unlabelled = [i for i, anchor in enumerate(anchors) if anchor.type in ("Implicit", "AltLex")]
    rows = {"ends": inputs["ends"], "types": inputs["types"], "arguments": ranges}
    rows = {name: values[unlabelled] for name, values in rows.items()}
    found = predict_relation_senses(reading, states, rows, senses) if unlabelled else []
    sense_of = dict(zip(unlabelled, found, strict=True))

    relations = []
    for i, anchor in enumerate(anchors):
        first, second = _arguments(reading, units, anchor, ranges[i].tolist())
        if first is None or second is None:
            continue
        connective, sense = anchor.connective, sense_of.get(i, Sense(None))
        score = anchor.score * float(argument_scores[i]) * sense.score
        if connective:
            sense = Sense(connective.sense, connective.sense_scores)
        elif anchor.type == "AltLex":
            spans = [reading.span(*anchor.words[0])]
            connective = Connective(spans, sense.label, anchor.score, sense.level_scores)
        relations.append(
            Relation(
                type=anchor.type,
                sense=sense.label,
                arg1=first,
                arg2=second,
                connective=connective,
                implicit_connective=sense.insertion if anchor.type == "Implicit" else None,
                score=calibrate(network, f"relations.{senses}", score),
                sense_scores=sense.level_scores,
                own_primitives=sense.primitives,
            )
        )
    return relations


def argument_reach(labels: Labels) -> tuple[int, int]:
    """How many EDUs before and after its anchor these weights look for an argument."""
    before, after = labels.get("argument_reach", FORMAT_1_REACH)
    return before, after


def anchor_inputs(anchors: list[Anchor], units: Units, reach: tuple[int, int]) -> dict[str, Array]:
    """What the argument network needs to know about each anchor and the units around it."""
    positions = np.array([anchor.unit for anchor in anchors])
    first_words = units.ranges[positions, 0].tolist()
    phrases = [a.words or [(w, w + 1)] for a, w in zip(anchors, first_words, strict=True)]
    around = positions[:, None] + np.arange(-reach[0], reach[1] + 1)
    neighbours = np.clip(around, 0, len(units) - 1)
    ids = units.sentence_ids
    distances = np.clip(ids[neighbours] - ids[positions, None], -3, 3) + 3
    opens_sentence = np.diff(ids, prepend=-1)[neighbours]
    closes_sentence = np.diff(ids, append=ids[-1] + 1)[neighbours]
    return {
        "ends": ends_of(phrases),
        "types": np.array([RELATION_TYPES.index(anchor.type) for anchor in anchors]),
        "units": positions,
        "neighbours": neighbours,
        "places": distances * 4 + opens_sentence * 2 + closes_sentence,
        "mask": np.where(around == neighbours, 0, MASKED).astype(np.float32),
    }


def decode_arguments(edges: Floats) -> tuple[Ints, Floats]:
    """The columns of the first and last unit of Arg1 and of Arg2, and a score.

    `edges` holds log probabilities, as (anchor, which edge, unit). Arg2 is chosen first.
    Arg1 may surround it, but neither starts nor ends inside it.
    """
    positions = np.arange(edges.shape[2])
    first2, last2, score2 = best_ranges(edges[:, 2], edges[:, 3])
    taken = MASKED * ((positions >= first2[:, None]) & (positions <= last2[:, None]))
    first1, last1, score1 = best_ranges(edges[:, 0] + taken, edges[:, 1] + taken)
    return np.column_stack((first1, last1, first2, last2)), np.exp(score1 + score2)


def _explicit_anchors(
    reading: Reading, units: Units, connectives: list[Connective]
) -> list[Anchor]:
    phrases = [[reading.words.range_of(span) for span in c.spans] for c in connectives]
    if any(connective.sense is None for connective in connectives):
        connectives = [
            given if given.sense else Connective(given.spans, s.label, s.score, s.level_scores)
            for given, s in zip(connectives, predict_senses(reading, phrases), strict=True)
        ]
    positions = units.holding(ends_of(phrases)[:, 0]).tolist()
    return [
        Anchor("Explicit", unit, phrase, connective.score, connective)
        for unit, phrase, connective in zip(positions, phrases, connectives, strict=True)
    ]


def _other_anchors(
    reading: Reading, units: Units, states: Floats, explicit: list[Anchor]
) -> list[Anchor]:
    network = reading.network
    taken = {word for anchor in explicit for part in anchor.words for word in range(*part)}
    tags = predict_tags(reading, "altlex_tags")
    outside = tags[:, OUTSIDE].tolist()
    phrases = (reading.span(*phrase) for phrase in decode_phrases(tags, reading.sentence_ids()))
    anchors = [
        Anchor("AltLex", int(units.holding(np.array(start))), [(start, end)], 1 - outside[start])
        for start, end in map(reading.words.range_of, phrases)
        if taken.isdisjoint(range(start, end))
    ]
    marks = marked_units([*explicit, *anchors], units)
    types = softmax(network.run("unmarked_types", states=states, marks=marks)[0])
    for unit in np.flatnonzero(types[:, 0] < 0.5).tolist():
        best = int(types[unit, 1:].argmax()) + 1
        if unit and (kind := UNMARKED_TYPES[best]):
            anchors.append(Anchor(kind, unit, score=float(types[unit, best])))
    return anchors


def marked_units(anchors: list[Anchor], units: Units) -> Ints:
    """For each unit: 2 if a connective or AltLex opens it, 1 if one is further in, else 0."""
    marks = np.zeros(len(units), dtype=np.int64)
    for anchor in anchors:
        if anchor.words:
            is_first = anchor.words[0][0] == units.ranges[anchor.unit, 0]
            marks[anchor.unit] = max(marks[anchor.unit], 1 + is_first)
    return marks


def _arguments(
    reading: Reading, units: Units, anchor: Anchor, edges: list[int]
) -> tuple[Argument | None, Argument | None]:
    first1, last1, first2, last2 = edges
    whole1 = (int(units.ranges[first1, 0]), int(units.ranges[last1, 1]))
    whole2 = (int(units.ranges[first2, 0]), int(units.ranges[last2, 1]))
    return (
        subtract(reading.doc, reading.words, whole1, [*anchor.words, whole2]),
        subtract(reading.doc, reading.words, whole2, anchor.words),
    )
