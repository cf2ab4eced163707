from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..algorithms.centering import follow_centers, rank_entities
from ..annotations.centers import set_centers
from ..annotations.mentions import get_mentions, set_mentions
from ..annotations.types import Center, Mention
from ..encoder.words import Ints, Words
from ..models.coreference import predict_entities
from ..models.mentions import predict_mentions, rank_as_centers
from ..models.reading import Array, Reading
from ..rules.anaphora import resolve_mentions
from ..rules.mentions import role_salience
from .ruled import RuledPipe


class CenteringCoref(RuledPipe):
    """Finds mentions and their entities, and follows the centers from sentence to sentence."""

    factory = "centering_coref"
    layers = ("mentions", "centers")

    def __init__(
        self, nlp: Language, name: str, model: Model, *, centering: bool, **settings: Any
    ) -> None:
        super().__init__(nlp, name, model, **settings)
        self.centering = centering

    def annotate(self, reading: Reading) -> None:
        doc = reading.doc
        if self.wants(doc, "mentions"):
            set_mentions(doc, mentions := self._find_mentions(reading))
        else:
            mentions = get_mentions(doc) or []
        if self.wants(doc, "centers"):
            _add_centers(doc, mentions, rank_as_centers(reading, mentions))

    def annotate_without_encoder(self, doc: Doc, words: Words, sentence_ids: Ints) -> None:
        if self.wants(doc, "mentions"):
            set_mentions(doc, resolve_mentions(doc, words, self.lexicon, centering=self.centering))
        if self.wants(doc, "centers"):
            mentions = get_mentions(doc) or []
            _add_centers(doc, mentions, np.array([role_salience(m.span.root) for m in mentions]))

    def _find_mentions(self, reading: Reading) -> list[Mention]:
        ids = reading.sentence_ids()
        positions, kinds = predict_mentions(reading, ids)
        found, scores = predict_entities(reading, positions, kinds, ids, centering=self.centering)
        entities, tokens = found.tolist(), reading.words.tokens.tolist()
        mentions = []
        for i, (head, first, last) in enumerate(positions.tolist()):
            # An apposition or a predicate needs an earlier mention to describe.
            is_orphan = entities[i] == i and kinds[i] in ("apposition", "predicate")
            kind = "nominal" if is_orphan else kinds[i]
            span = reading.span(first, last + 1)
            mentions.append(Mention(span, reading.doc[tokens[head]], entities[i], kind, scores[i]))
        return mentions


def _add_centers(doc: Doc, mentions: list[Mention], salience: Array) -> None:
    """A mention that runs across sentences is a center of neither."""
    sentences = [sent for sent in doc.sents if not all(token.is_space for token in sent)]
    rows = [(m.span.start, m.span.end - 1, m.entity) for m in mentions]
    firsts, lasts, entities = np.array(rows, dtype=np.int64).reshape(-1, 3).T
    starts = np.array([sentence.start for sentence in sentences])
    owners, last_owners = starts.searchsorted((firsts, lasts), side="right") - 1
    kept = np.flatnonzero(owners == last_owners)
    spans = [mentions[i].span for i in kept.tolist()]
    forwards = rank_entities(owners[kept], entities[kept], salience[kept], len(sentences))
    steps = follow_centers(map(list, forwards))
    centers = (
        Center(
            utterance=sentence,
            forward=[spans[mention] for mention in forward.values()],
            backward=None if backward is None else spans[forward[backward]],
            transition=transition,
        )
        for sentence, forward, (backward, transition) in zip(
            sentences, forwards, steps, strict=True
        )
    )
    set_centers(doc, centers)
