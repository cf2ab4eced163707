"""The centering algorithm (Brennan, Friedman and Pollard 1987).

The readings of a sentence's pronouns that agree and obey binding are ranked by the transition
that they make, and by how recent and how salient their antecedents are.
"""

from collections import deque
from typing import NamedTuple

from spacy.tokens import Doc

from ..algorithms.centering import center_step
from ..annotations.types import Mention
from ..encoder.words import Words
from .lexicon import Lexicon
from .mentions import (
    PARTICIPANTS,
    PERSONS,
    UNLISTED_NOUN,
    Phrase,
    find_phrases,
    predicate_of,
    role_salience,
)

TRANSITION_COSTS = {
    "continue": 0,
    "establishment": 0,
    "retain": 1,
    "smooth-shift": 2,
    "rough-shift": 3,
}
NO_CENTER_COST = 4
# What a step down the list of candidates costs, in transitions.
CANDIDATE_COST = 0.9
# Centering ranks the antecedents in earlier sentences. One in the same sentence comes first.
LEAVING_COST = 10
# These bound the search: earlier sentences, phrases of one utterance, candidates, readings.
SENTENCES, UTTERANCE_PHRASES, CANDIDATES, BEAM = 4, 60, 3, 8
DEFINITE = frozenset(["the", "this", "that", "these", "those"])


class _Reading(NamedTuple):
    cost: float
    # By phrase of the sentence, for its third-person pronouns.
    entities: dict[int, int]
    # By entity: the pronoun that this reading has given it.
    agreement: dict[int, frozenset[str]]


def resolve_mentions(doc: Doc, words: Words, lexicon: Lexicon, *, centering: bool) -> list[Mention]:
    shown = set(words.tokens[words.is_text].tolist())
    resolver = _Resolver(centering)
    mentions: dict[tuple[int, int], Mention] = {}
    for sentence in doc.sents:
        phrases = [p for p in find_phrases(sentence, lexicon) if p.head.i in shown]
        for start in range(0, max(1, len(phrases)), UTTERANCE_PHRASES):
            part = phrases[start : start + UTTERANCE_PHRASES]
            for (span, head, kind, _), entity in zip(part, resolver.resolve(part), strict=True):
                mentions.setdefault((span.start, span.end), Mention(span, head, entity, kind))
    return list(mentions.values())


class _Resolver:
    """Holds what the sentences so far have established."""

    def __init__(self, centering: bool) -> None:
        self.centering = centering
        self.agreement: list[frozenset[str]] = []  # by entity
        self.by_word: dict[str, int] = {}
        self.forwards: deque[list[int]] = deque(maxlen=SENTENCES)  # the latest first
        self.backward: int | None = None

    def resolve(self, phrases: list[Phrase]) -> list[int]:
        """An entity for each phrase of the next sentence."""
        self.phrases = phrases
        self.salience = [role_salience(phrase.head) for phrase in phrases]
        self.predicates = [predicate_of(phrase.head) for phrase in phrases]
        self.entities: list[int] = []
        readings = [_Reading(0.0, {}, {})]
        for i, phrase in enumerate(phrases):
            self.entities.append(self._by_form(phrase))
            if phrase.kind == "pronoun" and phrase.head.lower_ not in PARTICIPANTS:
                options = (new for reading in readings for new in self._extend(reading, i))
                readings = sorted(options, key=lambda reading: reading.cost)[:BEAM]
        best = min(readings, key=self._total_cost)
        forward = self._forward(best)
        self.backward, _ = self._step(forward)
        self.forwards.appendleft(forward)
        for entity, agreement in best.agreement.items():
            self.agreement[entity] = agreement
        return [best.entities.get(i, entity) for i, entity in enumerate(self.entities)]

    def _by_form(self, phrase: Phrase) -> int:
        """A name, a definite noun or I, we or you joins the latest mention with its word."""
        head, kind = phrase.head, phrase.kind
        earlier = zip(self.phrases, self.entities, strict=False) if kind == "apposition" else ()
        for other, entity in earlier:
            if other.head.i == head.head.i:
                return entity
        word = PARTICIPANTS.get(head.lower_, head.lower_) if kind == "pronoun" else head.lower_
        is_anaphoric = kind == "name" or phrase.span[0].lower_ in DEFINITE or word in PARTICIPANTS
        if not (is_anaphoric and word in self.by_word and head.dep_ != "cc"):
            self.by_word[word] = len(self.agreement)
            self.agreement.append(phrase.agreement)
        return self.by_word[word]

    def _extend(self, reading: _Reading, pronoun: int) -> list[_Reading]:
        phrase = self.phrases[pronoun]

        def entity(i: int) -> int:
            return reading.entities.get(i, self.entities[i])

        before = sorted(range(pronoun), key=lambda i: -self.salience[i])
        before = [i for i in before if self.phrases[i].span.end <= phrase.head.i]
        predicate = self.predicates[pronoun]
        bound = [
            entity(i) for i in before if predicate is not None and self.predicates[i] == predicate
        ]
        candidates = [*map(entity, before), *(e for forward in self.forwards for e in forward)]
        if not phrase.head.lower_.endswith(("self", "selves")):
            candidates = [candidate for candidate in candidates if candidate not in bound]
        elif bound:
            candidates = bound
        options = {c: reading.agreement.get(c, self.agreement[c]) for c in candidates}
        agreeing = [c for c, agreement in options.items() if phrase.agreement & agreement]
        if not agreeing and phrase.agreement <= PERSONS:
            agreeing = [c for c, agreement in options.items() if agreement == UNLISTED_NOUN]
        near = set(map(entity, before))
        return [
            _Reading(
                reading.cost
                + CANDIDATE_COST * rank
                + LEAVING_COST * (candidate not in near and not near.isdisjoint(agreeing)),
                {**reading.entities, pronoun: candidate},
                {**reading.agreement, candidate: phrase.agreement},
            )
            for rank, candidate in enumerate(agreeing[:CANDIDATES] or [self.entities[pronoun]])
        ]

    def _forward(self, reading: _Reading) -> list[int]:
        order = sorted(range(len(self.phrases)), key=lambda i: -self.salience[i])
        return list(dict.fromkeys(reading.entities.get(i, self.entities[i]) for i in order))

    def _step(self, forward: list[int]) -> tuple[int | None, str]:
        return center_step(self.forwards[0] if self.forwards else None, self.backward, forward)

    def _total_cost(self, reading: _Reading) -> float:
        if not self.centering:
            return reading.cost
        _, transition = self._step(self._forward(reading))
        return reading.cost + TRANSITION_COSTS.get(transition, NO_CENTER_COST)
