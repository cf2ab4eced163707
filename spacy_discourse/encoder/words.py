"""A Doc as the networks see it: its non-space tokens, in plain typography."""

import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span

from .layout import read_gaps
from .text import text_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Range = tuple[int, int]

PLAIN_TYPOGRAPHY = str.maketrans("‘’‚“”„", "'''\"\"\"", "\ufeff\u00ad\u200b")


@dataclass(frozen=True)
class Words:
    """It holds no reference to the Doc, so a weak cache can keep it."""

    tokens: Ints
    texts: list[str]
    gaps: Ints

    @classmethod
    def of(cls, doc: Doc) -> "Words":
        tokens = word_tokens(doc)
        starts, lengths = doc.to_array(["IDX", "LENGTH"])[tokens].astype(np.int64).T
        ends = starts + lengths
        text = text_of(doc)
        texts = [_plain(text[a:b]) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
        return cls(tokens, texts, read_gaps(text, starts, ends))

    def __len__(self) -> int:
        return len(self.tokens)

    def span(self, doc: Doc, start: int, end: int) -> Span:
        return Span(doc, self.tokens[start], self.tokens[end - 1] + 1)

    def range_of(self, span: Span) -> Range:
        start, end = self.tokens.searchsorted((span.start, span.end)).tolist()
        return start, end

    def partition(self, doc: Doc, starts: Ints) -> list[Span]:
        """The Spans that run from each of these words to the next."""
        edges = [*starts.tolist(), len(self)]
        return [self.span(doc, edges[i], edges[i + 1]) for i in range(len(starts))]


def word_tokens(doc: Doc) -> Ints:
    return np.flatnonzero(doc.to_array("IS_SPACE") == 0)


def _plain(word: str) -> str:
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", word).translate(PLAIN_TYPOGRAPHY)
