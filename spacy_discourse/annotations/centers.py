"""Storage of each sentence's centers."""

from collections.abc import Iterable

from spacy.tokens import Doc

from . import store
from .store import Record
from .types import Center


def get_centers(doc: Doc) -> list[Center] | None:
    records = store.read(doc, "centers")
    if records is None:
        return None
    centers = []
    for start, end, (offsets, backward, transition) in records:
        forward = [store.span_at(doc, first, last, start) for first, last in offsets]
        center = None if backward is None else forward[backward]
        centers.append(Center(store.span_at(doc, start, end), forward, center, transition))
    return centers


def set_centers(doc: Doc, centers: Iterable[Center] | None) -> None:
    def record(center: Center) -> Record:
        start, end = store.bounds(doc, center.utterance)
        offsets = tuple(store.bounds(doc, span, start) for span in center.forward)
        if any(first < 0 or last > end - start for first, last in offsets):
            raise ValueError(f"A center lies outside its utterance, at character {start}.")
        if center.backward is not None and center.backward not in center.forward:
            raise ValueError(f"The backward center {center.backward.text!r} is not a forward one.")
        backward = None if center.backward is None else center.forward.index(center.backward)
        return Record(start, end, (offsets, backward, center.transition))

    store.write(doc, "centers", None if centers is None else map(record, centers))
