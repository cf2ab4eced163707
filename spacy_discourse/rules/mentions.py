"""Mentions from a dependency parse, with what the centering algorithm needs to know of them."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Span, Token

from ..annotations.mentions import PARTICIPANT_FAMILIES, PRONOUN_FAMILIES, PRONOUN_FAMILY
from .lexicon import Lexicon
from .syntax import SUBJECTS, clause_of, heads_clause

PARTICIPANTS = {word: family[0] for family in PARTICIPANT_FAMILIES for word in family}
# Subject, object, indirect object, the object of a preposition; the rest rank below.
ROLE_RANKS = {**dict.fromkeys(SUBJECTS, 4), "dobj": 3, "attr": 3, "dative": 2, "poss": 2, "pobj": 1}
PERSONS = frozenset(["he", "she"])
# A noun that the lexicon lacks is a thing, unless he or she has no other candidate.
UNLISTED_NOUN = frozenset(["it", "unlisted"])
# Verbs whose "it" stands for nothing.
WEATHER = frozenset(["rain", "snow", "hail", "drizzle", "thunder"])


class Phrase(NamedTuple):
    span: Span
    head: Token
    kind: str
    # Of he, she, it and they, those that agree with it; i, we or you for those pronouns.
    agreement: frozenset[str]


def find_phrases(sentence: Span, lexicon: Lexicon) -> Iterator[Phrase]:
    doc = sentence.doc
    for token in sentence:
        if token.pos_ == "PRON" and token.lower_ in PARTICIPANTS:
            yield _pronoun(token, PARTICIPANTS[token.lower_])
        elif token.lower_ in PRONOUN_FAMILY and token.pos_ != "PROPN":
            if not _is_expletive(token):
                yield _pronoun(token, PRONOUN_FAMILIES[PRONOUN_FAMILY[token.lower_]][0])
        elif token.pos_ in ("NOUN", "PROPN") and token.dep_ not in ("compound", "amod", "nmod"):
            span = doc[token.left_edge.i : token.i + 1]
            yield Phrase(span, token, _kind(token), _agreement(span, lexicon))
            conjuncts = (
                [c for c in token.conjuncts if c.i > token.i] if token.dep_ != "conj" else []
            )
            if conjuncts:
                group = doc[span.start : max(c.i for c in conjuncts) + 1]
                joint = next((t for t in group if t.dep_ == "cc" and t.i > token.i), group[-1])
                yield Phrase(group, joint, "nominal", frozenset(["they"]))


def role_salience(head: Token) -> float:
    """Cf's order: by grammatical role, the main clause first. Ties keep the order of the text."""
    while head.dep_ in ("conj", "cc", "appos"):
        head = head.head
    return ROLE_RANKS.get(head.dep_, 0) + 0.5 * (clause_of(head).dep_ == "ROOT")


def predicate_of(head: Token) -> int | None:
    """The verb that a phrase is an argument of. Two arguments of one verb bind each other."""
    if head.dep_ not in ROLE_RANKS or head.dep_ == "poss":
        return None
    governor = head.head.head if head.dep_ == "pobj" else head.head
    if governor.dep_ == "acomp":
        governor = governor.head
    return governor.i if heads_clause(governor) else None


def _pronoun(token: Token, family: str) -> Phrase:
    return Phrase(token.doc[token.i : token.i + 1], token, "pronoun", frozenset([family]))


def _kind(noun: Token) -> str:
    kinds = {"appos": "apposition", "attr": "predicate"}
    return kinds.get(noun.dep_, "name" if noun.pos_ == "PROPN" else "nominal")


def _agreement(phrase: Span, lexicon: Lexicon) -> frozenset[str]:
    noun = phrase[-1]
    if noun.tag_ in ("NNS", "NNPS"):
        return frozenset(["they"])
    # A title or a first name says more than a surname.
    names = [t for t in noun.lefts if t.dep_ == "compound"] if noun.pos_ == "PROPN" else []
    known = [lexicon.pronouns[t.lower_] for t in (*names, noun) if t.lower_ in lexicon.pronouns]
    if noun.ent_type_ == "PERSON":
        return next((pronouns for pronouns in known if pronouns <= PERSONS), PERSONS)
    # Entity recognisers often take a person for an organisation.
    return next(iter(known), PERSONS | {"it"} if noun.pos_ == "PROPN" else UNLISTED_NOUN)


def _is_expletive(pronoun: Token) -> bool:
    """As in "it rained", "it is clear that …", "it is hard to …" and "it was Ted who …"."""
    if pronoun.lower_ != "it" or pronoun.dep_ not in SUBJECTS:
        return False
    verb = pronoun.head
    parts = [verb, *(child for child in verb.rights if child.dep_ in ("acomp", "attr"))]
    has_clause = any(c.dep_ in ("ccomp", "xcomp", "relcl") for part in parts for c in part.rights)
    is_extraposed = has_clause and (verb.lemma_ in ("be", "seem") or pronoun.dep_ == "nsubjpass")
    return is_extraposed or verb.lemma_ in WEATHER
