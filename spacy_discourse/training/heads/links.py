"""The losses of coreference links, from fully and from partly labelled corpora."""

import random
from collections.abc import Iterator

import numpy as np
from torch import Tensor

from ...annotations.partial import KnownMention
from ...encoder.words import Ints
from ...models.coreference import decode_entities, focus_features, pair_inputs, referent_inputs
from ...models.mentions import predict_mentions
from ...models.reading import MASKED, Array, Reading, softmax
from ..gold import Gold
from .base import Head, marginal_losses

LINK_WEIGHT = 2.0
PRONOUN_WEIGHT = 3.0
REFERENT_WEIGHT = 5.0
# A pronoun should prefer no antecedent to a wrong one, which texts that always have a right one
# would not teach.
ABSTENTION_WEIGHT = 0.15
# The share of documents whose centering features are withheld, so that the scorer can do without.
UNFOCUSED_SHARE = 0.4
# What a text with one labelled pronoun is divided by, where a document's is by its mentions.
LONE_PRONOUN_DIVISOR = 50
UNLABELLED = -1


def link_losses(
    head: Head,
    vectors: Tensor,
    positions: Ints,
    kinds: list[str],
    entities: Ints,
    gold: Gold,
    *,
    partial: bool = False,
    complete: bool = True,
) -> Iterator[Tensor]:
    """With `partial`, only some mentions have entities; with `complete`, all that share those."""
    is_description = np.isin(kinds, ("apposition", "predicate"))

    def score(scorer: str, rows: dict[str, Array]) -> tuple[Tensor, Tensor, Tensor]:
        """The logits, and each row's loss with and without its right candidates."""
        table = head.call(f"{scorer}_table", vectors=vectors, positions=positions)
        logits = head.call(f"{scorer}_pairs", table=table, **rows)
        mentions, candidates = rows["mentions"], rows["candidates"]
        right = (entities[candidates] == entities[mentions, None]) & (rows["mask"] == 0)
        unknown = np.zeros_like(right)
        counts = np.ones(len(mentions), dtype=bool)
        if partial:
            # LitBank links neither descriptions nor generic nouns, and GUM links both.
            unknown = (entities[candidates] == UNLABELLED) & (not complete)
            unknown |= is_description[candidates] & ~right
            may_be_new = complete & np.isin(kinds, ("name", "pronoun"))[mentions]
            counts = (entities[mentions] != UNLABELLED) & (right.any(axis=1) | may_be_new)

        def loss(hidden: Array, answers: Array) -> Tensor:
            masked = logits + logits.new_tensor(MASKED * np.pad(hidden, ((0, 0), (1, 0))))
            allowed = np.column_stack((~answers.any(axis=1), answers))
            return marginal_losses(masked, allowed) * logits.new_tensor(counts)

        return logits, loss(unknown, right), loss(unknown | right, np.zeros_like(right))

    # Divided by all mentions, so that a document's only pronoun does not rule its update.
    divisor = len(positions) if complete else LONE_PRONOUN_DIVISOR
    rows = pair_inputs(positions, gold.words, gold.sentence_ids)
    logits, links, abstentions = score("link", rows)
    yield LINK_WEIGHT * links.sum() / divisor
    pronoun_rows = referent_inputs(rows, positions, kinds, gold.words)
    if not len(pronouns := pronoun_rows["mentions"]):
        return
    yield (PRONOUN_WEIGHT * links + ABSTENTION_WEIGHT * abstentions)[pronouns].sum() / divisor
    if head.labels.get("focus"):
        shown = None
        if random.random() >= UNFOCUSED_SHARE:
            # The first pass's own entities, mistakes included, as at run time.
            shown = decode_entities(softmax(logits.detach().cpu().numpy()), rows["candidates"])
        reading = _reading(head, vectors, gold)
        pronoun_rows |= focus_features(reading, pronoun_rows, positions, gold.sentence_ids, shown)
    yield REFERENT_WEIGHT * score("referent", pronoun_rows)[1].sum() / divisor


def partial_link_losses(
    head: Head, vectors: Tensor, known: list[KnownMention], gold: Gold
) -> Iterator[Tensor]:
    """The mentions are those that the network finds, since the corpus labels only some.

    Nor does it give heads: a labelled mention is the found one, headed inside it, that overlaps
    it best.
    """
    positions, kinds = predict_mentions(_reading(head, vectors, gold), gold.sentence_ids)
    entities = np.full(len(positions), UNLABELLED)
    heads, firsts, lasts = positions.T
    for mention in sorted(known, key=lambda mention: len(mention.span)):
        start, end = gold.range(mention.span)
        inside = np.arange(*heads.searchsorted((start, end)))
        inside = inside[entities[inside] == UNLABELLED]
        if len(inside):
            first, stop = firsts[inside], lasts[inside] + 1
            shared = np.minimum(stop, end) - np.maximum(first, start)
            overlap = shared / (np.maximum(stop, end) - np.minimum(first, start))
            entities[inside[overlap.argmax()]] = mention.entity
    if (entities != UNLABELLED).any():
        labelled = {"partial": True, "complete": known[0].complete}
        yield from link_losses(head, vectors, positions, kinds, entities, gold, **labelled)


def _reading(head: Head, vectors: Tensor, gold: Gold) -> Reading:
    return Reading(gold.predicted, gold.words, vectors.detach().cpu().numpy(), head)
