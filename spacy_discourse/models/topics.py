"""Topic boundaries and section types, and what TextTiling compares."""

import numpy as np
from spacy.tokens import Doc

from ..algorithms.texttiling import (
    Products,
    block_similarities,
    dense_products,
    depth_scores,
    sparse_products,
)
from ..encoder.layout import Gap
from ..encoder.words import Floats, Ints, Words
from .reading import Array, Reading, softmax

BLOCKS = (1, 2, 4, 8)
COHESION_FEATURES = 2 * len(BLOCKS) + 5
STEM_LENGTH = 5
# A word weighs more the fewer sentences have it, up to one in this many.
MAX_RARITY = 50
# The type of all sections that are of no listed one.
OTHER_SECTION = "other"
MIN_TYPE_SCORE = 0.6


def predict_topics(reading: Reading, starts: Ints) -> tuple[Floats, Floats]:
    """The probability of a boundary at each gap, and of each section type in each sentence."""
    inputs = topic_inputs(reading.doc, reading.words, starts)
    boundaries, types = reading.network.run("topics", vectors=reading.vectors, **inputs)
    return (1 + np.tanh(boundaries[1:, 0] / 2)) / 2, softmax(types)


def label_segments(reading: Reading, types: Floats, firsts: list[int]) -> list[str]:
    """The type of each segment that starts at one of these sentences; "" if it is unsure."""
    names = reading.network.labels["section_types"] or [OTHER_SECTION]
    means = np.add.reduceat(types, firsts) / np.diff([*firsts, len(types)])[:, None]
    best = (names[row.argmax()] if row.max() >= MIN_TYPE_SCORE else "" for row in means)
    return ["" if name == OTHER_SECTION else name for name in best]


def topic_inputs(doc: Doc, words: Words, starts: Ints) -> dict[str, Array]:
    """The topic network's view of the sentences that start at these words.

    Its cohesion features are TextTiling's similarities and depths at several block sizes, how much
    of the text's vocabulary starts and ends in each sentence, its layout and its length.
    """
    ranges = np.column_stack((starts, np.append(starts[1:], len(words))))
    lengths = ranges[:, 1] - ranges[:, 0]
    content = np.flatnonzero(_is_content(doc, words.tokens))
    numbers: dict[str, int] = {}
    stems = (words.texts[word][:STEM_LENGTH].lower() for word in content.tolist())
    terms = np.array([numbers.setdefault(stem, len(numbers)) for stem in stems], dtype=np.int64)
    # Each sentence and term once, in the order of the sentences.
    width = max(1, len(numbers))
    rows, terms = np.divmod(
        np.unique((starts.searchsorted(content, "right") - 1) * width + terms), width
    )
    spread = np.bincount(terms, minlength=width)[terms]
    weights = np.log1p(np.minimum(len(starts) / spread, MAX_RARITY))
    products = sparse_products(rows, terms, weights, len(starts))

    cohesion = np.zeros((len(starts), COHESION_FEATURES), dtype=np.float32)
    for i, similarities in enumerate(np.sqrt(block_similarities(products, BLOCKS))):
        cohesion[1:, 2 * i], cohesion[1:, 2 * i + 1] = similarities, depth_scores(similarities)
    for column, step in ((-5, 1), (-4, -1)):
        ends = np.arange(len(terms))[::step][np.unique(terms[::step], return_index=True)[1]]
        totals = np.bincount(rows[ends], np.log(spread[ends]), minlength=len(starts))
        cohesion[:, column] = np.log1p(totals) / 2
    gaps = words.gaps[starts]
    cohesion[:, -3:] = np.column_stack(
        (gaps == Gap.LINE, gaps == Gap.PARAGRAPH, np.log(lengths) / 4)
    )
    return {"ranges": ranges, "cohesion": cohesion}


def word_products(doc: Doc, tokens: Ints, sentence_ids: Ints) -> Products:
    """Of the counts of each sentence's content words."""
    content = _is_content(doc, tokens)
    terms = np.unique(doc.to_array("LOWER")[tokens][content], return_inverse=True)[1]
    return sparse_products(sentence_ids[content], terms, np.ones(len(terms)), sentence_ids[-1] + 1)


def vector_products(reading: Reading, starts: Ints) -> Products:
    """Of the sums of each sentence's content words' vectors."""
    content = _is_content(reading.doc, reading.words.tokens)
    return dense_products(np.add.reduceat(reading.vectors * content[:, None], starts))


def _is_content(doc: Doc, tokens: Ints) -> np.ndarray:
    return doc.to_array(["IS_STOP", "IS_PUNCT", "LIKE_NUM"])[tokens].sum(axis=1) == 0
