from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..algorithms import texttiling
from ..annotations.extensions import set_segments
from ..annotations.gaps import set_gaps
from ..annotations.types import TopicGap
from ..encoder.layout import Gap
from ..encoder.markdown import Role
from ..encoder.words import Ints, Words
from ..models.reading import Reading, opens
from ..models.topics import label_segments, predict_topics, vector_products, word_products
from .base import DiscoursePipe

# The threshold and the least number of sentences, by what is scored. `vectors` is TextTiling
# over the encoder's vectors, for weights that were trained without a topic classifier, and
# `gaps` is the classifier of weights of format 2, whose peaks are not pooled.
DEFAULTS = {"peaks": (0.5, 2), "gaps": (0.45, 2), "words": (0.33, 4), "vectors": (0.17, 4)}
# TextTiling's cuts move to a paragraph break at most this many sentences away.
SNAP_REACH = 2


class TextTiler(DiscoursePipe):
    """Cuts a text into topics, with a trained classifier or with TextTiling over words."""

    factory = "texttiler"
    layers = ("segments",)
    by_products = ("topic_gaps",)
    methods = ("neural", "lexical")

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        *,
        k: int,
        depth: str,
        threshold: float | None,
        min_sentences: int | None,
        n_segments: int | None,
        **settings: Any,
    ) -> None:
        super().__init__(nlp, name, model, **settings)
        if any(count is not None and count < 1 for count in (k, min_sentences, n_segments)):
            raise ValueError(f"{name}: k, min_sentences and n_segments must be at least 1.")
        self.k = k
        self.depth = self.choice("depth", depth, texttiling.DEPTHS)
        self.threshold = threshold
        self.min_sentences = min_sentences
        self.n_segments = n_segments

    def annotate(self, reading: Reading) -> None:
        doc, words, ids = reading.doc, reading.words, reading.sentence_ids()
        starts = _sentence_starts(words, ids)
        if "section_types" not in reading.network.labels:
            self._tile(doc, words, starts, vector_products(reading, starts), "vectors")
        elif len(starts) == 1:
            _store(doc, words, starts, np.zeros(0), [0], [""])
        else:
            scores, types = predict_topics(reading, starts)
            kind = "gaps"
            if "topic_terms" in reading.network.labels:
                scores, kind = texttiling.pool_peaks(scores), "peaks"
            scores, cuts = self._choose(scores, words, starts, kind)
            _store(
                doc, words, starts, scores, [0, *cuts], label_segments(reading, types, [0, *cuts])
            )

    def annotate_without_encoder(self, doc: Doc, words: Words, sentence_ids: Ints) -> None:
        starts = _sentence_starts(words, sentence_ids)
        ids = starts.searchsorted(np.arange(len(words)), "right") - 1
        self._tile(doc, words, starts, word_products(doc, words.tokens, ids), "words")

    def _tile(
        self, doc: Doc, words: Words, starts: Ints, products: texttiling.Products, kind: str
    ) -> None:
        [similarities] = texttiling.block_similarities(products, [self.k])
        depths, cuts = self._choose(
            texttiling.DEPTHS[self.depth](similarities), words, starts, kind
        )
        breaks = (words.gaps[starts] >= Gap.LINE) & np.append(False, ~_is_glued(words, starts))
        snapped = texttiling.snap_to_paragraphs(cuts, breaks, SNAP_REACH)
        # Two cuts can move to the same paragraph.
        cuts = cuts if self.n_segments and len(snapped) < len(cuts) else snapped
        _store(doc, words, starts, depths, [0, *cuts], [""] * (len(cuts) + 1))

    def _choose(
        self, scores: np.ndarray, words: Words, starts: Ints, kind: str
    ) -> tuple[np.ndarray, list[int]]:
        """The scores as headings change them, and the sentences that open a segment."""
        threshold, min_length = DEFAULTS[kind]
        min_length = self.min_sentences or min_length
        is_glued = _is_glued(words, starts)
        is_heading = np.isin(starts[1:], words.headings) & ~is_glued
        scores = np.select([is_glued, is_heading], [0, scores.max(initial=1)], scores)
        if self.n_segments:
            count = self.n_segments - 1
            return scores, texttiling.best_boundaries(scores, count=count, min_length=min_length)
        threshold = threshold if self.threshold is None else self.threshold
        cuts = texttiling.choose_boundaries(scores, threshold=threshold, min_length=min_length)
        return scores, sorted({*cuts, *(np.flatnonzero(is_heading) + 1).tolist()})


def _sentence_starts(words: Words, sentence_ids: Ints) -> Ints:
    """A host's sentence can run into a heading."""
    return np.union1d(np.flatnonzero(opens(sentence_ids)), words.headings)


def _is_glued(words: Words, starts: Ints) -> np.ndarray:
    """For each gap, whether it follows a heading or precedes code, a list item or a row."""
    follows_heading = np.minimum.reduceat(words.roles, starts)[:-1] == Role.HEADING
    is_block = (words.roles[starts[1:]] >= Role.MARKUP) & ~np.isin(starts[1:], words.headings)
    return follows_heading | is_block


def _store(
    doc: Doc, words: Words, starts: Ints, scores: np.ndarray, firsts: list[int], labels: list[str]
) -> None:
    segments = words.partition(doc, starts[firsts])
    for segment, label in zip(segments, labels, strict=True):
        segment.label_ = label
    set_segments(doc, segments)
    set_gaps(doc, map(TopicGap, words.partition(doc, starts)[1:], scores.tolist()))
