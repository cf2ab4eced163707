"""Storage of attributions, and the search for the one that covers a piece of text."""

from bisect import bisect_right
from collections.abc import Iterable

from spacy.tokens import Doc, Span

from . import store
from .store import Record
from .types import Attribution


def get_attributions(doc: Doc) -> list[Attribution] | None:
    records = store.read(doc, "attributions")
    if records is None:
        return None
    attributions = []
    for start, _, (content, source, cue, score) in records:
        speaker, verb = (p and store.span_at(doc, p[0], p[1], start) for p in (source, cue))
        said = store.span_at(doc, content[0], content[1], start)
        attributions.append(Attribution(said, speaker, verb, score))
    return attributions


def set_attributions(doc: Doc, attributions: Iterable[Attribution] | None) -> None:
    def record(attribution: Attribution) -> Record:
        parts: list[Span | None] = [attribution.content, attribution.source, attribution.cue]
        edges = [edge for part in parts if part is not None for edge in store.bounds(doc, part)]
        offsets = (None if part is None else store.bounds(doc, part, min(edges)) for part in parts)
        return Record(min(edges), max(edges), (*offsets, float(attribution.score)))

    store.write(doc, "attributions", None if attributions is None else map(record, attributions))


class AttributionIndex:
    def __init__(self, attributions: Iterable[Attribution]) -> None:
        self.attributions = sorted(attributions, key=lambda a: (a.content.start, -a.content.end))
        self.starts = [attribution.content.start for attribution in self.attributions]
        self.ends = [attribution.content.end for attribution in self.attributions]
        # For each, the latest earlier one that ends later; -1 if there is none.
        self.outer: list[int] = []
        for i, end in enumerate(self.ends):
            self.outer.append(self._reaching(i - 1, end + 1))

    def covering(self, start: int, end: int) -> Attribution | None:
        """The innermost attribution whose content holds these tokens; None for the writer."""
        found = self._reaching(bisect_right(self.starts, start) - 1, end)
        return self.attributions[found] if found >= 0 else None

    def _reaching(self, i: int, end: int) -> int:
        while i >= 0 and self.ends[i] < end:
            i = self.outer[i]
        return i
