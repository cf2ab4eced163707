"""The head of `centering_coref`."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from spacy.tokens import Doc
from torch import Tensor, nn

from ...annotations import store
from ...annotations.centers import get_centers
from ...annotations.mentions import PRONOUN_FAMILIES, PRONOUN_FAMILY, get_mentions
from ...annotations.partial import get_known_mentions
from ...annotations.types import Mention
from ...encoder.words import Ints
from ...formats.conllu.entities import ENTITY_TYPES
from ...models.reading import Labels
from ..gold import Gold
from .antecedents import Antecedents, FocusedAntecedents, MentionTable
from .base import UNKNOWN, Head, cross_entropy, index_of
from .layers import feed_forward
from .links import link_losses, partial_link_losses
from .mentions import MentionDetails, MentionHeads, Salience, mention_losses, salience_losses

TYPE_WEIGHT = 0.3
AGREEMENT_WEIGHT = 0.15


class CoreferenceHead(Head):
    """Also learns each mention's entity type and pronoun, which teach the encoder agreement."""

    needs: ClassVar = {"mentions": "mentions", "centers": "mentions"}

    def find_labels(self, references: list[Doc]) -> Labels:
        types = sorted({name for doc in references for name in _types(doc).values()})
        return {"entity_types": types, "focus": ["centers", "history"]}

    def add_layers(self) -> None:
        sizes = self.width, self.hidden, self.dropout
        self.stages["mention_heads"] = MentionHeads(*sizes)
        self.stages["mention_details"] = MentionDetails(*sizes)
        self.stages["salience"] = Salience(*sizes)
        referents = FocusedAntecedents if self.labels.get("focus") else Antecedents
        for scorer, pairs in (("link", Antecedents), ("referent", referents)):
            self.stages[f"{scorer}_table"] = MentionTable(*sizes)
            self.stages[f"{scorer}_pairs"] = pairs()
        types = len(self.labels["entity_types"])
        self.auxiliary["types"] = feed_forward(self.width, self.hidden // 4, types, self.dropout)
        self.auxiliary["pronouns"] = nn.Linear(self.width, len(PRONOUN_FAMILIES))

    def losses(self, vectors: Tensor, gold: Gold) -> Iterator[Tensor]:
        if (given := get_mentions(gold.doc)) is None:
            if known := get_known_mentions(gold.doc):
                yield from partial_link_losses(self, vectors, known, gold)
            return
        mentions, positions = _by_head(given, gold)
        yield from mention_losses(self, vectors, mentions, positions, gold)
        if not mentions:
            return
        yield from salience_losses(self, vectors, mentions, positions, get_centers(gold.doc) or [])
        entities, kinds = np.array([m.entity for m in mentions]), [m.kind for m in mentions]
        yield from link_losses(self, vectors, positions, kinds, entities, gold)
        types, labels = _types(gold.doc), self.labels["entity_types"]
        targets = [index_of(labels, types.get(store.bounds(gold.doc, m.span))) for m in mentions]
        heads = vectors[positions[:, 0]]
        yield TYPE_WEIGHT * cross_entropy(self.auxiliary["types"](heads), targets)
        logits = self.auxiliary["pronouns"](heads)
        yield AGREEMENT_WEIGHT * cross_entropy(logits, _pronoun_families(mentions))


def _types(doc: Doc) -> dict[tuple[int, int], str]:
    return {(start, end): fields[0] for start, end, fields in store.read(doc, ENTITY_TYPES) or []}


def _pronoun_families(mentions: list[Mention]) -> list[int]:
    """For each mention other than a pronoun, the family of those that refer to its entity."""
    words = ((mention.entity, mention.span.text.lower()) for mention in mentions)
    families = {entity: PRONOUN_FAMILY[word] for entity, word in words if word in PRONOUN_FAMILY}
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
