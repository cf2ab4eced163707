"""Topic boundaries and section types, and what TextTiling compares."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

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
# In sentences. The network has learned from texts of about this length, and in much longer ones it
# makes hardly a cut.
PASSAGE, MARGIN = 100, 25


def predict_topics(reading: Reading, starts: Ints) -> tuple[Floats, Floats]:
    """The probability of a boundary at each gap, and of each section type in each sentence."""
    doc, words = reading.doc, reading.words
    terms = find_terms(doc, words)
    stems, known = number_stems(terms), reading.network.labels.get("topic_terms")
    by_word: dict[str, Array] = {"vectors": reading.vectors}
    # Weights of format 2 have no terms, and read a text whole.
    if known is not None:
        by_word["terms"] = number_terms(terms, known)
    edges = np.append(starts, len(words))
    parts = []
    for first, stop, own in _passages(len(starts), len(starts) if known is None else PASSAGE):
        run = slice(edges[first], edges[stop])
        inputs = topic_inputs(stems[run], words.gaps[run], starts[first:stop] - starts[first])
        inputs |= {name: values[run] for name, values in by_word.items()}
        parts.append([output[own] for output in reading.network.run("topics", **inputs)])
    boundaries, types = map(np.concatenate, zip(*parts, strict=True))
    return (1 + np.tanh(boundaries[1:, 0] / 2)) / 2, softmax(types)


def _passages(count: int, size: int) -> Iterator[tuple[int, int, slice]]:
    """Overlapping runs of `size` sentences, each with the part of it that it answers for."""
    if count <= size:
        yield 0, count, slice(None)
        return
    firsts = np.linspace(0, count - size, 1 + math.ceil((count - size) / (size - 2 * MARGIN)))
    firsts = firsts.astype(int).tolist()
    cuts = [0, *((a + b + size) // 2 for a, b in pairwise(firsts)), count]
    for first, (start, stop) in zip(firsts, pairwise(cuts), strict=True):
        yield first, first + size, slice(start - first, stop - first)


def find_terms(doc: Doc, words: Words) -> list[str]:
    """Each content word in lower case, and "" for each other word."""
    is_content = _is_content(doc, words.tokens) & words.is_text
    return [t.lower() if c else "" for t, c in zip(words.texts, is_content.tolist(), strict=True)]


def number_terms(terms: list[str], known: list[str]) -> Ints:
    """Each term's place among the known ones, which are sorted, from 1; 0 if it has none."""
    places = {term: bisect_right(known, term) for term in set(terms)}
    numbers = {term: n if known[n - 1 : n] == [term] else 0 for term, n in places.items()}
    return np.array([numbers[term] for term in terms], dtype=np.int64)


def label_segments(reading: Reading, types: Floats, firsts: list[int]) -> list[str]:
    """The type of each segment that starts at one of these sentences; "" if it is unsure."""
    names = reading.network.labels["section_types"] or [OTHER_SECTION]
    means = np.add.reduceat(types, firsts) / np.diff([*firsts, len(types)])[:, None]
    best = (names[row.argmax()] if row.max() >= MIN_TYPE_SCORE else "" for row in means)
    return ["" if name == OTHER_SECTION else name for name in best]


def number_stems(terms: list[str]) -> Ints:
    """A number for each term's stem, and -1 where there is no term."""
    numbers = {"": -1}
    return np.array([numbers.setdefault(term[:STEM_LENGTH], len(numbers) - 1) for term in terms])


def topic_inputs(stems: Ints, gaps: Ints, starts: Ints) -> dict[str, Array]:
    """The topic network's view of a run of words, whose sentences start at these.

    Its cohesion features are TextTiling's similarities and depths at several block sizes, how much
    of the text's vocabulary starts and ends in each sentence, its layout and its length.
    """
    ranges = np.column_stack((starts, np.append(starts[1:], len(stems))))
    lengths = ranges[:, 1] - ranges[:, 0]
    content = np.flatnonzero(stems >= 0)
    distinct, terms = np.unique(stems[content], return_inverse=True)
    # Each sentence and term once, in the order of the sentences.
    width = max(1, len(distinct))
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
    cohesion[:, -3:] = np.column_stack(
        (gaps[starts] == Gap.LINE, gaps[starts] == Gap.PARAGRAPH, np.log(lengths) / 4)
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
