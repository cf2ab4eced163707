"""Storage of connectives and PDTB relations."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc, Span

from . import store
from .store import Record
from .types import Argument, Connective, Phrase, Relation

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
    records = store.read(doc, "relations")
    if records is None:
        return None
    relations = []
    for start, _, (kind, sense, arg1, arg2, connective, implicit, score) in records:
        first = Argument(_spans(doc, arg1, start))
        second = Argument(_spans(doc, arg2, start))
        signal = None if connective is None else _connective(doc, start, *connective)
        relations.append(Relation(kind, sense, first, second, signal, implicit, score))
    return relations


def set_relations(doc: Doc, relations: Iterable[Relation] | None) -> None:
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
        )
        return Record(start, max(part.end_char for part in parts), fields)

    store.write(doc, "relations", None if relations is None else map(record, relations))


def _offsets(doc: Doc, phrase: Phrase, origin: int) -> Offsets:
    return tuple(store.bounds(doc, span, origin) for span in phrase.spans)


def _spans(doc: Doc, offsets: Offsets, origin: int) -> list[Span]:
    return [store.span_at(doc, start, end, origin) for start, end in offsets]


def _connective_fields(
    doc: Doc, connective: Connective, origin: int
) -> tuple[Offsets, str | None, float]:
    return _offsets(doc, connective, origin), connective.sense, float(connective.score)


def _connective(
    doc: Doc, origin: int, offsets: Offsets, sense: str | None, score: float
) -> Connective:
    return Connective(_spans(doc, offsets, origin), sense, score)
