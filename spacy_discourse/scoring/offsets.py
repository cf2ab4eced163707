"""Positions that two Docs share when they differ only in tokens, case or white space."""

import numpy as np
from spacy.tokens import Doc, Span

from ..encoder.words import Ints, Range

# A partial match needs this F1 between the letters and digits of the two.
PARTIAL_OVERLAP = 0.7

Characters = frozenset[int]


class Offsets:
    """Counts positions in the non-space characters of a Doc."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        words = ["".join(token.text.split()) for token in doc]
        self.text = "".join(words)
        self.edges = np.cumsum([0, *map(len, words)])

    def of(self, span: Span) -> Range:
        return int(self.edges[span.start]), int(self.edges[span.end])

    def characters(self, spans: list[Span]) -> Characters:
        """The positions of their letters and digits."""
        return frozenset(i for s in spans for i in range(*self.of(s)) if self.text[i].isalnum())

    def span(self, start: int, end: int) -> Span:
        """The fewest tokens that hold these positions."""
        first, stop = covering(self.edges, start, end)
        return self.doc[first:stop]


def partly_agree(found: Characters, wanted: Characters) -> bool:
    return 2 * len(found & wanted) >= PARTIAL_OVERLAP * (len(found) + len(wanted))


def covering(edges: Ints, start: int, end: int) -> Range:
    """The fewest of the units between these edges that hold the positions."""
    return int(edges.searchsorted(start, side="right")) - 1, int(edges.searchsorted(end))
