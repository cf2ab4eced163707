"""Mentions: find their head words, then each one's bounds, kind and salience."""

import numpy as np

from ..annotations.types import MENTION_KINDS, Mention
from ..encoder.words import Floats, Ints
from .reading import MASKED, Array, Reading, run_batched

# A mention reaches at most this many words from its head, on each side.
REACH = 40
# A missed mention breaks a chain, while a spurious one mostly stays a singleton.
HEAD_THRESHOLD = -0.7
LATENESS_COST = 0.5


def predict_mentions(reading: Reading, sentence_ids: Ints) -> tuple[Ints, list[str]]:
    """Rows of (head, first word, last word) in the order of the heads, and their kinds."""
    logits, edge_keys = reading.network.run("mention_heads", vectors=reading.vectors)
    heads = np.flatnonzero((logits > HEAD_THRESHOLD) & reading.words.is_text)
    if not len(heads):
        return np.zeros((0, 3), dtype=np.int64), []
    rows = edge_inputs(heads, sentence_ids)
    rows["mask"][~reading.words.is_text[rows["words"]]] = MASKED
    edges, kinds = run_batched(
        reading.network, "mention_details", rows, vectors=reading.vectors, edge_keys=edge_keys
    )
    distances = edges.argmax(axis=2)
    bounds = np.column_stack((heads - distances[:, 0], heads + distances[:, 1]))
    # Of two heads that claim the same tokens, the surer one keeps them.
    by_confidence = np.argsort(-logits[heads], kind="stable")
    claims = reading.words.tokens[bounds[by_confidence]] @ (len(reading.doc), 1)
    kept = np.sort(by_confidence[np.unique(claims, return_index=True)[1]])
    positions = np.column_stack((heads, bounds))[kept]
    return positions, [MENTION_KINDS[kind] for kind in kinds[kept].argmax(axis=1).tolist()]


def predict_salience(reading: Reading, heads: Ints, firsts: Ints, entities: Ints) -> Floats:
    """Scores that rank the mentions of a sentence as forward centers."""
    if not len(heads):
        return np.zeros(0, dtype=np.float32)
    inputs = {"heads": heads, "firsts": firsts, "given": is_given(heads, entities)}
    return run_batched(reading.network, "salience", inputs, vectors=reading.vectors)[0]


def rank_as_centers(reading: Reading, mentions: list[Mention]) -> Floats:
    """The network's salience, less a cost for standing late in the sentence, which it misses."""
    tokens = np.array([(m.head.i, m.span.start) for m in mentions]).reshape(-1, 2)
    heads, firsts = reading.words.tokens.searchsorted(tokens).T
    salience = predict_salience(reading, heads, firsts, np.array([m.entity for m in mentions]))
    # Weights of format 1 rank as they did.
    cost = LATENESS_COST if reading.network.labels.get("focus") else 0
    ids = reading.sentence_ids()
    return salience - cost * np.log1p(firsts - ids.searchsorted(ids[firsts]))


def is_given(heads: Ints, entities: Ints) -> Ints:
    """1 for each mention whose entity has been mentioned before."""
    order = np.argsort(heads, kind="stable")
    given = np.ones(len(heads), dtype=np.int64)
    given[order[np.unique(entities[order], return_index=True)[1]]] = 0
    return given


def edge_inputs(heads: Ints, sentence_ids: Ints) -> dict[str, Array]:
    """The words that could start and end each head's mention, as (head, side, distance)."""
    around = heads[:, None, None] + np.array([[-1], [1]]) * np.arange(REACH)
    words = np.clip(around, 0, len(sentence_ids) - 1)
    allowed = (words == around) & (sentence_ids[words] == sentence_ids[heads, None, None])
    return {"heads": heads, "words": words, "mask": np.where(allowed, 0, MASKED).astype(np.float32)}
