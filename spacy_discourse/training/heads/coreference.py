"""The head of `centering_coref`."""

from collections.abc import Iterator

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from ...annotations import store
from ...annotations.centers import get_centers
from ...annotations.mentions import PRONOUN_FAMILIES, get_mentions
from ...annotations.types import Mention
from ...encoder.words import Ints
from ...formats.gum import ENTITY_TYPES
from ...models.coreference import (
    DISTANCE_FEATURES,
    FORM_FEATURES,
    RECALLED,
    RECENT,
    pair_inputs,
    referent_inputs,
)
from ...models.reading import Array, Labels
from ..gold import Gold
from .base import UNKNOWN, Head, Stage, cross_entropy, index_of, marginal_losses
from .layers import Context, embedding, feed_forward, floats, gather, ints
from .mentions import MentionDetails, MentionHeads, Salience, mention_losses, salience_losses

LINK_WEIGHT = 2.0
PRONOUN_WEIGHT = 3.0
REFERENT_WEIGHT = 5.0
TYPE_WEIGHT = 0.3
AGREEMENT_WEIGHT = 0.15
PAIR_WIDTH = 96


class MentionTable(Stage):
    """Each mention in context, projected for its two roles in a pair."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.dropout = nn.Dropout(dropout)
        self.project = nn.Linear(3 * width, hidden)
        self.context = Context(hidden, dropout)
        self.roles = nn.Linear(hidden, 4 * PAIR_WIDTH)

    def forward(self, vectors: Tensor, positions: Tensor) -> Tensor:
        states = self.context(self.project(self.dropout(gather(vectors, positions).flatten(1))))
        return self.roles(self.dropout(states)).reshape(-1, 4, PAIR_WIDTH).transpose(0, 1)

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"vectors": floats(9, self.width), "positions": ints(5, 3)}


class Antecedents(Stage):
    """For each mention, a logit for opening a new entity and one for each candidate."""

    def __init__(self) -> None:
        super().__init__()
        self.product = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        self.distances = embedding(DISTANCE_FEATURES, PAIR_WIDTH)
        self.forms = embedding(FORM_FEATURES, PAIR_WIDTH)
        self.scores = nn.Linear(PAIR_WIDTH, 1)
        self.new_entity = feed_forward(PAIR_WIDTH, 32, 1, 0.0)

    def forward(
        self,
        table: Tensor,
        mentions: Tensor,
        candidates: Tensor,
        distances: Tensor,
        forms: Tensor,
        mask: Tensor,
    ) -> Tensor:
        anaphors, queries = table[0][mentions], table[1][mentions]
        keys = gather(table[3], candidates)
        features = gather(4 * self.distances.weight, distances) + gather(
            4 * self.forms.weight, forms
        )
        pairs = (
            anaphors[:, None] + gather(table[2], candidates) + self.product(queries[:, None] * keys)
        )
        links = (
            self.scores((pairs + features).relu()) + keys @ queries[:, :, None] / PAIR_WIDTH**0.5
        )
        return torch.cat((self.new_entity(anaphors), links[..., 0] + mask), dim=1)

    def sample_inputs(self) -> dict[str, Tensor]:
        pairs = (3, RECENT + RECALLED)
        return {
            "table": floats(4, 5, PAIR_WIDTH),
            "mentions": ints(3),
            "candidates": ints(*pairs),
            "distances": ints(*pairs),
            "forms": ints(*pairs),
            "mask": floats(*pairs),
        }


class CoreferenceHead(Head):
    """Also learns each mention's entity type and pronoun, which teach the encoder agreement."""

    def find_labels(self, references: list[Doc]) -> Labels:
        return {"entity_types": sorted({t for doc in references for t in _types(doc).values()})}

    def add_layers(self) -> None:
        sizes = self.width, self.hidden, self.dropout
        self.stages["mention_heads"] = MentionHeads(*sizes)
        self.stages["mention_details"] = MentionDetails(*sizes)
        self.stages["salience"] = Salience(*sizes)
        for scorer in ("link", "referent"):
            self.stages[f"{scorer}_table"] = MentionTable(*sizes)
            self.stages[f"{scorer}_pairs"] = Antecedents()
        types = len(self.labels["entity_types"])
        self.auxiliary["types"] = feed_forward(self.width, self.hidden // 4, types, self.dropout)
        self.auxiliary["pronouns"] = nn.Linear(self.width, len(PRONOUN_FAMILIES))

    def losses(self, vectors: Tensor, gold: Gold) -> Iterator[Tensor]:
        if (given := get_mentions(gold.doc)) is None:
            return
        mentions, positions = _by_head(given, gold)
        yield from mention_losses(self, vectors, mentions, positions, gold)
        if not mentions:
            return
        yield from salience_losses(self, vectors, mentions, positions, get_centers(gold.doc) or [])
        yield from self._link_losses(vectors, mentions, positions, gold)
        types, labels = _types(gold.doc), self.labels["entity_types"]
        targets = [index_of(labels, types.get(store.bounds(gold.doc, m.span))) for m in mentions]
        heads = vectors[positions[:, 0]]
        yield TYPE_WEIGHT * cross_entropy(self.auxiliary["types"](heads), targets)
        logits = self.auxiliary["pronouns"](heads)
        yield AGREEMENT_WEIGHT * cross_entropy(logits, _pronoun_families(mentions))

    def _link_losses(
        self, vectors: Tensor, mentions: list[Mention], positions: Ints, gold: Gold
    ) -> Iterator[Tensor]:
        entities = np.array([mention.entity for mention in mentions])

        def losses(scorer: str, rows: dict[str, Array]) -> Tensor:
            table = self.call(f"{scorer}_table", vectors=vectors, positions=positions)
            logits = self.call(f"{scorer}_pairs", table=table, **rows)
            is_same = entities[rows["candidates"]] == entities[rows["mentions"], None]
            right = is_same & (rows["mask"] == 0)
            return marginal_losses(logits, np.column_stack((~right.any(axis=1), right)))

        rows = pair_inputs(positions, gold.words, gold.sentence_ids)
        links = losses("link", rows)
        yield LINK_WEIGHT * links.mean()
        pronoun_rows = referent_inputs(rows, positions, [m.kind for m in mentions], gold.words)
        if len(pronouns := pronoun_rows["mentions"]):
            # Divided by all mentions, so that a document's only pronoun does not rule its update.
            yield PRONOUN_WEIGHT * links[pronouns].sum() / len(mentions)
            yield REFERENT_WEIGHT * losses("referent", pronoun_rows).sum() / len(mentions)


def _types(doc: Doc) -> dict[tuple[int, int], str]:
    return {(start, end): fields[0] for start, end, fields in store.read(doc, ENTITY_TYPES) or []}


def _pronoun_families(mentions: list[Mention]) -> list[int]:
    """For each mention other than a pronoun, the family of those that refer to its entity."""
    numbers = {word: i for i, family in enumerate(PRONOUN_FAMILIES) for word in family}
    families = {
        m.entity: numbers[word] for m in mentions if (word := m.span.text.lower()) in numbers
    }
    return [UNKNOWN if m.kind == "pronoun" else families.get(m.entity, UNKNOWN) for m in mentions]


def _by_head(mentions: list[Mention], gold: Gold) -> tuple[list[Mention], Ints]:
    """One mention for each head word, the shortest, with rows of (head, first, last word)."""
    by_head: dict[int, Mention] = {}
    for mention in sorted(mentions, key=lambda mention: len(mention.span)):
        by_head.setdefault(gold.word(mention.head.i), mention)
    if len(by_head) < len(mentions):
        gold.skipped["mentions whose head heads a shorter one"] += len(mentions) - len(by_head)
    heads = sorted(by_head)
    positions = np.array(
        [(head, *gold.range(by_head[head].span)) for head in heads], dtype=np.int64
    )
    return [by_head[head] for head in heads], positions.reshape(-1, 3) - (0, 0, 1)
