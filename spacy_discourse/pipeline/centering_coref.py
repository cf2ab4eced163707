from collections import defaultdict

import numpy as np
from spacy.tokens import Doc

from ..algorithms.centering import follow_centers
from ..annotations.centers import set_centers
from ..annotations.mentions import get_mentions, set_mentions
from ..annotations.types import Center, Mention
from ..models.coreference import predict_entities
from ..models.mentions import predict_mentions, predict_salience
from ..models.reading import Reading
from .base import DiscoursePipe


class CenteringCoref(DiscoursePipe):
    """Finds mentions and their entities, and follows the centers from sentence to sentence."""

    factory = "centering_coref"
    layers = ("mentions", "centers")

    def annotate(self, reading: Reading) -> None:
        doc = reading.doc
        if self.wants(doc, "mentions"):
            mentions = _find_mentions(reading)
            set_mentions(doc, mentions)
        else:
            mentions = get_mentions(doc) or []
        if self.wants(doc, "centers"):
            salience = predict_salience(reading, mentions)
            ranked = [mentions[i] for i in np.argsort(-salience, kind="stable").tolist()]
            set_centers(doc, _find_centers(doc, ranked))


def _find_mentions(reading: Reading) -> list[Mention]:
    sentence_ids = reading.sentence_ids()
    positions, kinds = predict_mentions(reading, sentence_ids)
    entities = predict_entities(reading, positions, kinds, sentence_ids).tolist()
    tokens = reading.words.tokens.tolist()
    mentions = []
    for i, (head, first, last) in enumerate(positions.tolist()):
        # An apposition or a predicate needs an earlier mention to describe.
        is_orphan = entities[i] == i and kinds[i] in ("apposition", "predicate")
        kind = "nominal" if is_orphan else kinds[i]
        span = reading.span(first, last + 1)
        mentions.append(Mention(span, reading.doc[tokens[head]], entities[i], kind))
    return mentions


def _find_centers(doc: Doc, ranked: list[Mention]) -> list[Center]:
    """An entity stands in a sentence's forward centers once, as its highest mention."""
    sentences = [sent for sent in doc.sents if not all(token.is_space for token in sent)]
    starts = np.array([sent.start for sent in sentences])
    owners = starts.searchsorted([mention.span.start for mention in ranked], side="right") - 1
    by_sentence: dict[int, dict[int, Mention]] = defaultdict(dict)
    for mention, owner in zip(ranked, owners.tolist(), strict=True):
        if mention.span.end <= sentences[owner].end:
            by_sentence[owner].setdefault(mention.entity, mention)
    forwards = [by_sentence[i] for i in range(len(sentences))]
    steps = follow_centers(list(forward) for forward in forwards)
    return [
        Center(
            utterance=sentence,
            forward=[mention.span for mention in forward.values()],
            backward=None if backward is None else forward[backward].span,
            transition=transition,
        )
        for sentence, forward, (backward, transition) in zip(
            sentences, forwards, steps, strict=True
        )
    ]
