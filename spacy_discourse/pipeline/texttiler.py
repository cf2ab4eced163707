from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc
from thinc.api import Model

from ..algorithms import texttiling
from ..annotations.extensions import set_segments
from ..annotations.sentences import HOST, sentence_ids, sentence_source, set_sentences
from ..encoder.layout import Gap
from ..encoder.words import Ints, Words
from ..models.reading import Reading, opens
from ..models.topics import sentence_vectors, word_counts
from .base import DiscoursePipe

DEFAULT_THRESHOLDS = {"neural": 0.17, "lexical": 0.33}
# A cut moves to a paragraph break at most this many sentences away.
SNAP_REACH = 2


class TextTiler(DiscoursePipe):
    """Cuts a text into topics with TextTiling, over the encoder's vectors or over words."""

    factory = "texttiler"
    layers = ("segments",)
    methods = ("neural", "lexical")

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        *,
        k: int,
        threshold: float | None,
        min_sentences: int,
        **settings: Any,
    ) -> None:
        super().__init__(nlp, name, model, **settings)
        if k < 1 or min_sentences < 1:
            raise ValueError(f"{name}: k and min_sentences must be at least 1.")
        self.k = k
        self.threshold = DEFAULT_THRESHOLDS[self.method] if threshold is None else threshold
        self.min_sentences = min_sentences

    def annotate(self, reading: Reading) -> None:
        ids = reading.sentence_ids()
        self._tile(reading.doc, reading.words, ids, sentence_vectors(reading, ids))

    def set_annotations(self, docs: Iterable[Doc], readings: list[Reading]) -> None:
        docs = list(docs)
        super().set_annotations(docs, readings)
        for doc in docs:
            if self.method == "lexical" and self.wants(doc, "segments"):
                words = Words.of(doc)
                ids = _lexical_sentence_ids(doc, words)
                if len(words):
                    self._tile(doc, words, ids, word_counts(doc, words.tokens, ids))
                else:
                    set_segments(doc, [])

    def _tile(self, doc: Doc, words: Words, sentence_ids: Ints, rows: Any) -> None:
        depths = texttiling.depth_scores(texttiling.block_similarities(rows, self.k))
        boundaries = texttiling.choose_boundaries(
            depths, threshold=self.threshold, min_length=self.min_sentences
        )
        starts = np.flatnonzero(opens(sentence_ids))
        opens_paragraph = words.gaps[starts] >= Gap.LINE
        boundaries = texttiling.snap_to_paragraphs(boundaries, opens_paragraph, SNAP_REACH)
        set_segments(doc, words.partition(doc, starts[[0, *boundaries]]))


def _lexical_sentence_ids(doc: Doc, words: Words) -> Ints:
    """The host's sentences, else punctuation's, whether or not a neural component has run."""
    source = sentence_source(doc)
    if source == HOST:
        return sentence_ids(doc, words.tokens)
    [flags] = Sentencizer().predict([doc])
    punctuated = opens(np.cumsum(flags, dtype=np.int64)[words.tokens])
    is_first = punctuated | (words.gaps == Gap.PARAGRAPH)
    if source is None:
        set_sentences(doc, words.tokens[is_first], "lexical")
        return sentence_ids(doc, words.tokens)
    return np.cumsum(is_first) - 1
