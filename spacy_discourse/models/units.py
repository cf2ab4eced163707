"""EDUs in the context of their document: the input of the tree and of the relations."""

from dataclasses import dataclass

import numpy as np
from spacy.tokens import Span

from ..encoder.layout import Gap
from ..encoder.words import Floats, Ints, Words
from .reading import Reading, opens

# What separates an EDU from the one before it.
CLAUSE, SENTENCE, LINE, PARAGRAPH = range(4)


@dataclass(frozen=True)
class Units:
    ranges: Ints  # rows of (first word, end word)
    breaks: Ints
    sentence_ids: Ints

    @classmethod
    def of(cls, words: Words, ranges: Ints, word_sentence_ids: Ints) -> "Units":
        is_first = opens(word_sentence_ids[ranges[:, 0]])
        gaps = words.gaps[ranges[:, 0]]
        layout = np.select([gaps == Gap.PARAGRAPH, gaps == Gap.LINE], [PARAGRAPH, LINE], SENTENCE)
        return cls(ranges, np.where(is_first, layout, CLAUSE), np.cumsum(is_first) - 1)

    @classmethod
    def of_edus(cls, words: Words, edus: list[Span], word_sentence_ids: Ints) -> "Units":
        ranges = words.tokens.searchsorted([(edu.start, edu.end) for edu in edus])
        # An EDU that was given can be all marks. It then borrows a word.
        ranges[:, 0] = np.minimum(ranges[:, 0], len(words) - 1)
        ranges[:, 1] = np.maximum(ranges[:, 1], ranges[:, 0] + 1)
        return cls.of(words, ranges, word_sentence_ids)

    def __len__(self) -> int:
        return len(self.ranges)

    def holding(self, words: Ints) -> Ints:
        """The unit that each of these words is in."""
        return self.ranges[:, 0].searchsorted(words, side="right") - 1


def read_units(reading: Reading, edus: list[Span]) -> tuple[Units, Floats]:
    """These EDUs, and the network's state for each."""
    units = Units.of_edus(reading.words, edus, reading.sentence_ids())
    [states] = reading.network.run(
        "unit_states", vectors=reading.vectors, ranges=units.ranges, breaks=units.breaks
    )
    return units, states
