"""Batches whose documents are varied anew in every epoch."""

import random
from collections.abc import Iterable, Iterator

from spacy.training import Example
from spacy.util import minibatch

from .layouts import draw_layout
from .pronouns import pronominalise

# In a document that gets more pronouns, this share of the suitable mentions is rewritten.
REWRITTEN_MENTIONS = 0.7


class VaryingBatcher:
    """An augmenter would run only once, since spaCy keeps a corpus in memory between epochs."""

    def __init__(self, size: int, pronominalised: float) -> None:
        self.size, self.pronominalised = size, pronominalised

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        return minibatch(map(self._vary, examples), self.size)

    def _vary(self, example: Example) -> Example:
        predicted, reference = example.predicted, example.reference
        if random.random() < self.pronominalised and (
            rewritten := pronominalise(reference, REWRITTEN_MENTIONS)
        ):
            predicted = reference = rewritten
        return Example(draw_layout(predicted), reference)
