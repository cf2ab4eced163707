"""How well each sentence follows from what precedes it."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from spacy.tokens import Doc, Span

from ..annotations.types import Relation
from .layers import need

# Centering's order of preference, with the two transitions that have no center last.
TRANSITIONS = {
    "continue": 1.0,
    "retain": 0.9,
    "smooth-shift": 0.8,
    "rough-shift": 0.7,
    "establishment": 0.7,
    "zero": 0.0,
    "null": 0.0,
}
RELATION_SHARE = 0.5
WEAKEST = 5


@dataclass(frozen=True)
class Join:
    before: Span
    after: Span
    transition: str
    # The surest one that ties the second sentence to earlier text.
    relation: Relation | None
    score: float


@dataclass(frozen=True)
class Coherence:
    score: float
    joins: list[Join]

    @property
    def weakest(self) -> list[Join]:
        return sorted(self.joins, key=lambda join: join.score)[:WEAKEST]


def coherence(doc: Doc) -> Coherence:
    """The mean of the joins' scores, from 0 to 1. A text without a join has 1."""
    centers = need(doc, "centers")
    starts = [center.utterance.start for center in centers]
    ties: dict[int, Relation] = {}
    for relation in sorted(need(doc, "relations"), key=lambda relation: relation.score):
        sides = (bisect_right(starts, a.spans[0].start) - 1 for a in (relation.arg1, relation.arg2))
        first, second = sorted(sides)
        if first < second and relation.type != "NoRel":
            ties[second] = relation
    joins = []
    for number, (before, after) in enumerate(pairwise(centers), start=1):
        tie = ties.get(number)
        score = (1 - RELATION_SHARE) * TRANSITIONS.get(after.transition, 0.0)
        score += RELATION_SHARE * tie.score if tie else 0
        joins.append(Join(before.utterance, after.utterance, after.transition, tie, score))
    return Coherence(fmean(join.score for join in joins) if joins else 1.0, joins)
