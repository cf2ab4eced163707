"""Storage of connectives and PDTB relations."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import Any

from spacy.tokens import Doc, Span

from ..algorithms.primitives import Primitives
from . import store
from .attributions import AttributionIndex, get_attributions, set_attributions
from .store import Record
from .types import Argument, Attribution, Connective, Phrase, Relation

Offsets = Sequence[Sequence[int]]


def get_connectives(doc: Doc) -> list[Connective] | None:
    records = store.read(doc, "connectives")
    if records is None:
        return None
    return [_connective(doc, record.start, *record.fields) for record in records]


def set_connectives(doc: Doc, connectives: Iterable[Connective | Span] | None) -> None:
    """A plain Span stands for a connective in one piece whose sense is not known."""

    def record(value: Connective | Span) -> Record:
        connective = value if isinstance(value, Connective) else Connective([value])
        start = connective.start_char
        return Record(start, connective.end_char, _connective_fields(doc, connective, start))

    store.write(doc, "connectives", None if connectives is None else map(record, connectives))


def get_relations(doc: Doc) -> list[Relation] | None:
    """Attributions are looked up in their own layer, since a source can stand far away."""
    records = store.read(doc, "relations")
    if records is None:
        return None
    index = AttributionIndex(get_attributions(doc) or [])
    return [_relation(doc, index, record.start, *record.fields) for record in records]


def set_relations(doc: Doc, relations: Iterable[Relation] | None) -> None:
    """Attributions that the relations or their arguments carry join the Doc's."""

    def record(relation: Relation) -> Record:
        connective = relation.connective
        parts = [relation.arg1, relation.arg2, *([connective] if connective else [])]
        start = min(part.start_char for part in parts)
        fields = (
            relation.type,
            relation.sense,
            _offsets(doc, relation.arg1, start),
            _offsets(doc, relation.arg2, start),
            _connective_fields(doc, connective, start) if connective else None,
            relation.implicit_connective,
            float(relation.score),
            tuple(map(float, relation.sense_scores)),
            relation.own_primitives and astuple(relation.own_primitives),
        )
        return Record(start, max(part.end_char for part in parts), fields)

    given = list(relations or ())
    records = list(map(record, given))
    carried = (a for r in given for a in (r.attribution, r.arg1.attribution, r.arg2.attribution))
    if attributions := [attribution for attribution in carried if attribution]:
        set_attributions(doc, dict.fromkeys([*(get_attributions(doc) or []), *attributions]))
    store.write(doc, "relations", None if relations is None else records)


def _relation(
    doc: Doc,
    index: AttributionIndex,
    origin: int,
    kind: str,
    sense: str | None,
    arg1: Offsets,
    arg2: Offsets,
    connective: Sequence[Any] | None,
    implicit: str | None,
    score: float,
    # Format 1 ends here.
    sense_scores: Sequence[float] = (),
    primitives: Sequence[Any] | None = None,
) -> Relation:
    def attribution(spans: list[Span]) -> Attribution | None:
        return index.covering(min(s.start for s in spans), max(s.end for s in spans))

    first, second = _spans(doc, arg1, origin), _spans(doc, arg2, origin)
    signal = None if connective is None else _connective(doc, origin, *connective)
    return Relation(
        type=kind,
        sense=sense,
        arg1=Argument(first, attribution(first)),
        arg2=Argument(second, attribution(second)),
        connective=signal,
        implicit_connective=implicit,
        score=score,
        sense_scores=tuple(sense_scores),
        attribution=attribution([*first, *second, *(signal.spans if signal else [])]),
        own_primitives=Primitives(*primitives) if primitives else None,
    )


def _offsets(doc: Doc, phrase: Phrase, origin: int) -> Offsets:
    return tuple(store.bounds(doc, span, origin) for span in phrase.spans)


def _spans(doc: Doc, offsets: Offsets, origin: int) -> list[Span]:
    return [store.span_at(doc, start, end, origin) for start, end in offsets]


def _connective_fields(doc: Doc, connective: Connective, origin: int) -> tuple[Any, ...]:
    scores = float(connective.score), tuple(map(float, connective.sense_scores))
    return _offsets(doc, connective, origin), connective.sense, *scores


def _connective(
    doc: Doc,
    origin: int,
    offsets: Offsets,
    sense: str | None,
    score: float,
    sense_scores: Sequence[float] = (),
) -> Connective:
    return Connective(_spans(doc, offsets, origin), sense, score, tuple(sense_scores))
