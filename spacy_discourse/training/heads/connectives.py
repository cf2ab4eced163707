"""The head of `connective_tagger`."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

import numpy as np
from spacy.tokens import Doc
from torch import Tensor

from ...annotations.relations import get_connectives
from ...annotations.types import Connective
from ...encoder.words import Ints
from ...models.connectives import BEGIN, INSIDE, OUTSIDE, ends_of, find_correlatives
from ...models.reading import Labels
from ..gold import Gold
from .base import UNKNOWN, Head, Stage, cross_entropy, index_of
from .layers import WordTagger, feed_forward, floats, ints

TAG_WEIGHT = 12.0
SENSE_WEIGHT = 0.5


class SenseClassifier(Stage):
    def __init__(self, width: int, hidden: int, senses: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.senses = feed_forward(2 * width, hidden, senses, dropout)

    def forward(self, vectors: Tensor, ends: Tensor) -> Tensor:
        return self.senses(vectors[ends].flatten(1))

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"vectors": floats(5, self.width), "ends": ints(3, 2)}


class ConnectiveHead(Head):
    needs: ClassVar = {"connectives": "connectives"}

    def find_labels(self, references: list[Doc]) -> Labels:
        connectives = [c for doc in references for c in get_connectives(doc) or []]
        return {
            "connective_senses": sorted({c.sense for c in connectives if c.sense}),
            "correlatives": find_correlatives(connectives),
        }

    def add_layers(self) -> None:
        width, hidden, senses = self.width, self.hidden, len(self.labels["connective_senses"])
        self.stages["connective_tags"] = WordTagger(width, hidden, self.dropout)
        self.stages["connective_senses"] = SenseClassifier(width, hidden, senses, self.dropout)

    def losses(self, vectors: Tensor, gold: Gold) -> Iterator[Tensor]:
        connectives = get_connectives(gold.doc)
        if connectives is None:
            return
        logits = self.call("connective_tags", vectors=vectors)
        yield TAG_WEIGHT * cross_entropy(logits, phrase_tags(connectives, gold))
        ends = ends_of([[gold.range(span) for span in c.spans] for c in connectives])
        senses = [index_of(self.labels["connective_senses"], c.sense) for c in connectives]
        logits = self.call("connective_senses", vectors=vectors, ends=ends)
        yield SENSE_WEIGHT * cross_entropy(logits, senses, smoothing=0.05)


def phrase_tags(phrases: Iterable[Connective], gold: Gold) -> Ints:
    tags = np.full(len(gold.words), OUTSIDE)
    for span in (span for phrase in phrases for span in phrase.spans):
        start, end = gold.range(span)
        if gold.fits(span):
            tags[start], tags[start + 1 : end] = BEGIN, INSIDE
        else:
            tags[start:end] = UNKNOWN
            gold.skipped["connectives that split a token"] += 1
    return tags
