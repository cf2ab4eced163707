"""The head of `edu_segmenter`."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import ClassVar

import numpy as np
from spacy.tokens import Doc, Token
from torch import Tensor, nn

from ...annotations.extensions import get_edus
from ...models.boundaries import EDU_START, INSIDE, SENTENCE_START
from ...models.reading import Labels, opens
from ..gold import Gold
from .base import UNKNOWN, Head, cross_entropy, marginal_losses
from .layers import WordTagger, feed_forward

BOUNDARY_WEIGHT = 8.0
SYNTAX_WEIGHT = 0.4
TEACHER_WEIGHT = 4.0
# Where a model-labelled Doc keeps its teacher's vector for each word.
TEACHER_VECTORS = "discourse.teacher_vectors"
HEAD_REACH = 10
SYNTAX: dict[str, Callable[[Token], str]] = {
    "deps": lambda token: token.dep_,
    "tags": lambda token: token.tag_,
    "heads": lambda token: (
        token.dep_ and str(max(-HEAD_REACH, min(HEAD_REACH, token.head.i - token.i)))
    ),
}


class BoundaryHead(Head):
    """Also learns what syntax the corpus has, so that the encoder knows clauses and roles."""

    needs: ClassVar = {"edus": "edus"}

    def find_labels(self, references: list[Doc]) -> Labels:
        parsed = [d for d in references if d.has_annotation("DEP") or d.has_annotation("TAG")]
        labels: dict[str, list] = {
            name: sorted({label(token) for doc in parsed for token in doc} - {""})
            for name, label in SYNTAX.items()
        }
        imitated = (
            d.user_data[TEACHER_VECTORS] for d in references if TEACHER_VECTORS in d.user_data
        )
        return labels | {"teacher_width": [vectors.shape[1] for vectors in islice(imitated, 1)]}

    def add_layers(self) -> None:
        self.stages["boundaries"] = WordTagger(self.width, self.hidden, self.dropout)
        for name in SYNTAX:
            count = len(self.labels[name])
            self.auxiliary[name] = feed_forward(self.width, self.hidden, count, self.dropout)
        for width in self.labels.get("teacher_width", []):
            self.auxiliary["teacher"] = nn.Linear(self.width, width)

    def losses(self, vectors: Tensor, gold: Gold) -> Iterator[Tensor]:
        if not (allowed := _allowed_tags(gold)).all():
            logits = self.call("boundaries", vectors=vectors)
            yield BOUNDARY_WEIGHT * marginal_losses(logits, allowed).mean()
        if len(teacher := gold.doc.user_data.get(TEACHER_VECTORS, ())) == len(vectors):
            imitation = self.auxiliary["teacher"](vectors)
            cosines = nn.functional.cosine_similarity(imitation, imitation.new_tensor(teacher))
            yield TEACHER_WEIGHT * (1 - cosines.mean())
        if not (gold.doc.has_annotation("DEP") or gold.doc.has_annotation("TAG")):
            return
        tokens = {gold.word(token.i): token for token in gold.doc if not token.is_space}
        for name, label in SYNTAX.items():
            numbers = {value: i for i, value in enumerate(self.labels[name])}
            targets = np.full(len(gold.words), UNKNOWN)
            targets[list(tokens)] = [numbers.get(label(t), UNKNOWN) for t in tokens.values()]
            yield SYNTAX_WEIGHT * cross_entropy(self.auxiliary[name](vectors), targets)


def _allowed_tags(gold: Gold) -> np.ndarray:
    """Each layer that the reference has rules out some tags; the rest stay possible."""
    allowed = np.ones((len(gold.words), 3), dtype=bool)
    edus = get_edus(gold.doc)
    if gold.doc.has_annotation("SENT_START") or edus:
        is_first = opens(gold.sentence_ids)
        allowed[is_first, :SENTENCE_START] = allowed[~is_first, SENTENCE_START] = False
    if edus is not None:
        is_first = np.isin(np.arange(len(allowed)), [gold.range(edu)[0] for edu in edus])
        allowed[is_first, INSIDE] = allowed[~is_first, EDU_START:] = False
        for edu in edus:
            if not gold.starts_a_word(edu):
                allowed[gold.range(edu)[0]] = True
                gold.skipped["EDUs that start inside a token"] += 1
    if crossing := int((~allowed.any(axis=1)).sum()):
        allowed[~allowed.any(axis=1)] = True
        gold.skipped["sentences that start inside an EDU"] += crossing
    return allowed
