"""An Example's gold annotations, located in the words that the networks see."""

from collections import Counter
from functools import cached_property

import numpy as np
from spacy.tokens import Span
from spacy.training import Example

from ..encoder.layout import Gap
from ..encoder.words import Ints, Range, Words
from ..scoring.offsets import Offsets, covering


class Gold:
    """Aligns by characters, since spaCy's own alignment drops Spans without a word."""

    def __init__(self, example: Example, words: Words) -> None:
        self.doc = example.reference
        self.words = words
        self.skipped: Counter[str] = Counter()
        self._reference, predicted = Offsets(example.reference), Offsets(example.predicted)
        if len(self._reference.text) != len(predicted.text):
            raise ValueError(f"An Example's two Docs differ in text: {self.doc.text[:60]!r}")
        self._edges = np.append(predicted.edges[words.tokens], len(predicted.text))
        self._edge_set = set(self._edges.tolist())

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
        """Paragraphs stand in for sentences that the reference does not have."""
        is_first = self.words.gaps == Gap.PARAGRAPH
        if self.doc.has_annotation("SENT_START"):
            starts = [self.range(sentence)[0] for sentence in self.doc.sents]
            is_first = np.isin(np.arange(len(self.words)), [0, *starts])
        return np.cumsum(is_first) - 1
