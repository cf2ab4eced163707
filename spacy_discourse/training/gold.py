"""An Example's gold annotations, located in the words that the networks see."""

from collections import Counter
from functools import cached_property

import numpy as np
from spacy.tokens import Span
from spacy.training import Example

from ..annotations.extensions import get_edus
from ..annotations.sentences import punctuated_starts
from ..encoder.words import Ints, Range, Words
from ..scoring.offsets import Offsets, covering


class Gold:
    """Aligns by characters, since spaCy's own alignment drops Spans without a word."""

    def __init__(self, example: Example, words: Words) -> None:
        self.doc = example.reference
        self.predicted = example.predicted
        self.words = words
        self.skipped: Counter[str] = Counter()

    @cached_property
    def _reference(self) -> Offsets:
        return Offsets(self.doc)

    @cached_property
    def _edges(self) -> Ints:
        predicted = Offsets(self.predicted)
        if len(self._reference.text) != len(predicted.text):
            raise ValueError(f"An Example's two Docs differ in text: {self.doc.text[:60]!r}")
        return np.append(predicted.edges[self.words.openers(self.predicted)], len(predicted.text))

    @cached_property
    def _edge_set(self) -> set[int]:
        return set(self._edges.tolist())

    def range(self, span: Span) -> Range:
        """The words that hold a gold Span."""
        return covering(self._edges, *self._reference.of(span))

    def word(self, token_index: int) -> int:
        return self.range(self.doc[token_index : token_index + 1])[0]

    def starts_a_word(self, span: Span) -> bool:
        return self._reference.of(span)[0] in self._edge_set

    def fits(self, span: Span) -> bool:
        return self._edge_set.issuperset(self._reference.of(span))

    @cached_property
    def sentence_ids(self) -> Ints:
        """Where the reference has no sentences, punctuation between its EDUs stands in."""
        if not self.doc.has_annotation("SENT_START"):
            is_first = punctuated_starts(self.predicted, self.words)
            if edus := get_edus(self.doc):
                is_first &= np.isin(np.arange(len(is_first)), [self.range(edu)[0] for edu in edus])
            return np.cumsum(is_first) - 1
        starts = [self.range(sentence)[0] for sentence in self.doc.sents]
        return np.cumsum(np.isin(np.arange(len(self.words)), [0, *starts])) - 1
