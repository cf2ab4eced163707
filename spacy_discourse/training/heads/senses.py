"""The stages and the losses of relations' senses, primitives and inserted connectives."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from ...algorithms.primitives import VALUES, primitives_of
from ...annotations.types import RELATION_TYPES, Relation
from ...models.reading import Array, Labels
from ...models.senses import MOST_VALUES, value_numbers
from .base import UNKNOWN, Head, Stage, cross_entropy, index_of
from .layers import feed_forward, floats, ints

SENSE_WEIGHT = 0.3
PRIMITIVE_WEIGHT = 0.4
INSERTION_WEIGHT = 0.1
# Explicit relations take their connective's sense, but they are more examples to learn from.
EXPLICIT_SHARE = 0.2
MIN_INSERTIONS = 5


class RelationClassifier(Stage):
    """Classifies a relation from its anchor's words and its arguments' first and last units."""

    def __init__(self, width: int, hidden: int, inner: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.width, self.hidden = width, hidden
        self.types = nn.Embedding(len(RELATION_TYPES), 16)
        self.senses: nn.Module = feed_forward(width + 4 * hidden + 16, inner, outputs, dropout)

    def forward(
        self, vectors: Tensor, states: Tensor, ends: Tensor, types: Tensor, arguments: Tensor
    ) -> Tensor:
        parts = vectors[ends].mean(dim=1), states[arguments].flatten(1), self.types(types)
        return self.senses(torch.cat(parts, dim=1))

    def sample_inputs(self) -> dict[str, Tensor]:
        return {
            "vectors": floats(9, self.width),
            "states": floats(5, self.hidden),
            "ends": ints(3, 2),
            "types": ints(3),
            "arguments": ints(3, 4),
        }


class PrimitiveClassifiers(RelationClassifier):
    """A classifier for each primitive, each with hidden units of its own."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        count, inner = len(VALUES), len(VALUES) * (hidden // 16)
        super().__init__(width, hidden, inner, 1, dropout)
        *first, _ = self.senses.children()
        last = nn.Conv1d(inner, count * MOST_VALUES, 1, groups=count)
        self.senses = nn.Sequential(*first, nn.Unflatten(1, (inner, 1)), last, nn.Flatten())


def find_sense_labels(relations: list[Relation]) -> Labels:
    insertions: dict[str, Counter[str]] = defaultdict(Counter)
    for relation in (relation for relation in relations if relation.sense):
        word = relation.implicit_connective
        insertions[relation.sense or ""].update([word] if word else [])
    counts = Counter(relation.sense for relation in relations if relation.type != "Explicit")
    senses = sorted(insertions)
    return {
        # Each sense, with the connective that was most often inserted for it.
        "relation_senses": [
            [sense, max(sorted(insertions[sense]), key=insertions[sense].__getitem__, default=None)]
            for sense in senses
        ],
        "insertions": [
            [sense, word]
            for sense in senses
            for word, count in sorted(insertions[sense].items())
            if count >= MIN_INSERTIONS
        ],
        # Senses are recomposed from primitives only where they are PDTB's.
        "sense_counts": [counts[s] for s in senses] if all(map(primitives_of, senses)) else [],
    }


def add_sense_stages(head: Head) -> None:
    def classifier(inner: int, outputs: int) -> Stage:
        return RelationClassifier(head.width, head.hidden, inner, outputs, head.dropout)

    senses, inner = len(head.labels["relation_senses"]), head.hidden // 2
    head.stages["relation_senses"] = classifier(inner, senses)
    if insertions := head.labels.get("insertions"):
        head.stages["insertions"] = classifier(inner // 4, len(insertions))
    if head.labels.get("sense_counts"):
        head.stages["primitives"] = PrimitiveClassifiers(head.width, head.hidden, head.dropout)
        head.stages["joint_senses"] = classifier(inner, senses + len(VALUES) * MOST_VALUES)


def sense_losses(
    head: Head, relations: list[Relation], **inputs: Array | Tensor
) -> Iterator[Tensor]:
    labels = [sense for sense, _ in head.labels["relation_senses"]]
    is_explicit = np.array([relation.type == "Explicit" for relation in relations])

    def loss(logits: Tensor, targets: np.ndarray) -> Tensor:
        unmarked, explicit = (
            cross_entropy(logits[rows], targets[rows], smoothing=0.05)
            for rows in (~is_explicit, is_explicit)
        )
        return unmarked + EXPLICIT_SHARE * explicit

    senses = np.array([index_of(labels, relation.sense) for relation in relations])
    yield SENSE_WEIGHT * loss(head.call("relation_senses", **inputs), senses)
    if "insertions" in head.stages:
        pairs = ([relation.sense, relation.implicit_connective] for relation in relations)
        targets = [index_of(head.labels["insertions"], pair) for pair in pairs]
        yield INSERTION_WEIGHT * cross_entropy(head.call("insertions", **inputs), targets)
    if "primitives" in head.stages:
        values = np.where(
            senses[:, None] == UNKNOWN, UNKNOWN, value_numbers(labels)[senses.clip(0)]
        )
        joint = head.call("joint_senses", **inputs)
        yield SENSE_WEIGHT * loss(joint[:, : len(labels)], senses)
        for logits in (head.call("primitives", **inputs), joint[:, len(labels) :]):
            yield PRIMITIVE_WEIGHT * loss(logits.reshape(-1, len(VALUES), MOST_VALUES), values)
