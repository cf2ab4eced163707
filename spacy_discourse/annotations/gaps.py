"""Storage of the score of each gap between sentences, from which topics were cut."""

from collections.abc import Iterable

from spacy.tokens import Doc

from . import store
from .store import Record
from .types import TopicGap


def get_gaps(doc: Doc) -> list[TopicGap] | None:
    records = store.read(doc, "topic_gaps")
    if records is None:
        return None
    return [TopicGap(store.span_at(doc, start, end), *fields) for start, end, fields in records]


def set_gaps(doc: Doc, gaps: Iterable[TopicGap] | None) -> None:
    records = (Record(*store.bounds(doc, gap.sentence), (float(gap.score),)) for gap in gaps or ())
    store.write(doc, "topic_gaps", None if gaps is None else records)
