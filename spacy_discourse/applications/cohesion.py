"""How well each sentence follows from what precedes it."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from spacy.tokens import Doc, Span

from ..annotations.types import Center, Relation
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
# The rest of a join's score is for how lately its forward centers were mentioned.
TRANSITION_SHARE = RELATION_SHARE = 0.25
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
    joins, recency = [], list(_recency(doc, centers))
    for number, (before, after) in enumerate(pairwise(centers), start=1):
        tie = ties.get(number)
        score = TRANSITION_SHARE * TRANSITIONS.get(after.transition, 0.0)
        score += (1 - TRANSITION_SHARE - RELATION_SHARE) * recency[number]
        score += RELATION_SHARE * tie.score if tie else 0
        joins.append(Join(before.utterance, after.utterance, after.transition, tie, score))
    return Coherence(fmean(join.score for join in joins) if joins else 1.0, joins)


def _recency(doc: Doc, centers: list[Center]) -> Iterator[float]:
    """A center that the sentence before has halves the distance to 1. An older one does less."""
    entities = {mention.span: mention.entity for mention in need(doc, "entity_mentions")}
    latest: dict[int, int] = {}
    for number, center in enumerate(centers):
        own = {entities[span] for span in center.forward if span in entities}
        yield 1 - 0.5 ** sum(1 / (number - latest[entity]) for entity in own & latest.keys())
        latest |= dict.fromkeys(own, number)
