"""Gold coreference that labels only some mentions. The others are unknown, not absent."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Span

from . import store
from .store import Record

LAYER = "known_mentions"


class KnownMention(NamedTuple):
    span: Span
    entity: int
    # Whether every other mention of its entity is labelled too.
    complete: bool


def get_known_mentions(doc: Doc) -> list[KnownMention] | None:
    records = store.read(doc, LAYER)
    if records is None:
        return None
    return [KnownMention(store.span_at(doc, start, end), *fields) for start, end, fields in records]


def set_known_chains(doc: Doc, chains: Iterable[Iterable[Span]], *, complete: bool) -> None:
    records = (
        Record(*store.bounds(doc, span), (entity, complete))
        for entity, chain in enumerate(chains)
        for span in chain
    )
    store.write(doc, LAYER, records)
