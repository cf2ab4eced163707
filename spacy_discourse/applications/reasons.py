"""The causes, reasons and purposes that a text gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Span, Token

from ..annotations.nuclearity import promotion_set
from ..annotations.types import Argument, Relation, RstNode
from .layers import need

# For each sense, its kind and the argument that explains the other.
SENSES = {
    "Contingency.Cause.Reason": ("cause", 2),
    "Contingency.Cause.Result": ("cause", 1),
    "Contingency.Cause+Belief.Reason+Belief": ("reason", 2),
    "Contingency.Cause+Belief.Result+Belief": ("reason", 1),
    "Contingency.Cause+SpeechAct.Reason+SpeechAct": ("reason", 2),
    "Contingency.Cause+SpeechAct.Result+SpeechAct": ("reason", 1),
    "Contingency.Purpose.Arg1-as-goal": ("purpose", 1),
    "Contingency.Purpose.Arg2-as-goal": ("purpose", 2),
}
# In all but `causal-result`, the satellite explains the nucleus.
RELATIONS = {
    "causal-cause": "cause",
    "causal-result": "cause",
    "explanation-evidence": "reason",
    "explanation-justify": "reason",
    "explanation-motivation": "reason",
    "purpose-goal": "purpose",
}
DENIAL = re.compile(r"\bnot\s+(because|in order)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Reason:
    kind: str
    spans: list[Span]
    # The relation or the tree node that says so.
    source: Relation | RstNode
    score: float

    @property
    def text(self) -> str:
        return Argument(self.spans).text


def why(span: Span | Token) -> list[Reason]:
    """The surest first. The tree adds what the relations have not found."""
    doc = span.doc
    asked = doc[span.i : span.i + 1] if isinstance(span, Token) else span
    reasons: list[Reason] = []
    for explained, reason in (*_of_relations(need(doc, "relations")), *_of_tree(doc._.rst_tree)):
        is_new = not any(_overlap(reason.spans, known.spans) for known in reasons)
        if _overlap([asked], explained) and is_new and not _is_denied(reason):
            reasons.append(reason)
    return sorted(reasons, key=lambda reason: -reason.score)


def _of_relations(relations: list[Relation]) -> Iterator[tuple[list[Span], Reason]]:
    for relation in relations:
        if relation.sense in SENSES:
            kind, side = SENSES[relation.sense]
            explained, given = (relation.arg1, relation.arg2)[:: 1 if side == 2 else -1]
            yield explained.spans, Reason(kind, given.spans, relation, relation.score)


def _of_tree(tree: RstNode | None) -> Iterator[tuple[list[Span], Reason]]:
    for node in tree.walk() if tree else ():
        if node.relation in RELATIONS and node.satellite:
            sides = node.nuclei[0], node.satellite
            explained, given = sides[:: -1 if node.relation == "causal-result" else 1]
            reason = Reason(RELATIONS[node.relation], [given.span], node, node.score)
            yield promotion_set(explained), reason


def _is_denied(reason: Reason) -> bool:
    """As in "not because she was ill"."""
    first, last = reason.spans[0], reason.spans[-1]
    return bool(DENIAL.search(first.doc[max(0, first.start - 2) : last.start + 2].text))


def _overlap(spans: list[Span], others: list[Span]) -> bool:
    return any(a.start < b.end and b.start < a.end for a in spans for b in others)
