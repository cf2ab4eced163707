import numpy as np
import pytest

from spacy_discourse.encoder.words import Words
from spacy_discourse.models.reading import Reading
from spacy_discourse.models.topics import MARGIN, PASSAGE, predict_topics


class Echo:
    """Its logits are a sentence's first vector, and its place in the passage."""

    def __init__(self):
        self.labels, self.sizes = {"topic_terms": []}, []

    def run(self, stage, *, vectors, ranges, cohesion, terms):
        self.sizes.append(len(ranges))
        places = np.arange(len(ranges))
        is_inner = np.minimum(places, places[::-1]) >= MARGIN
        return [vectors[ranges[:, 0]], np.column_stack((is_inner, ~is_inner)) * 1.0]


@pytest.mark.parametrize("count", [PASSAGE, PASSAGE + 1, 777])
def test_each_gap_is_scored_once_from_inside_a_passage(blank, count):
    doc, network = blank("Rain fell . " * count), Echo()
    logits = np.linspace(-3, 3, len(doc))[:, None]
    reading = Reading(doc, Words.of(doc), logits, network)
    scores, types = predict_topics(reading, np.arange(0, len(doc), 3))
    assert scores == pytest.approx(1 / (1 + np.exp(-logits[3::3, 0])))
    assert set(network.sizes) == {PASSAGE}
    assert not types.argmax(axis=1)[MARGIN:-MARGIN].any()
