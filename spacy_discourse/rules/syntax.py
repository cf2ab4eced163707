"""Clauses in the dependency scheme of spaCy's English pipelines."""

from spacy.tokens import Span, Token

SUBJECTS = frozenset(["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"])
CLAUSE_LINKS = frozenset(["ROOT", "advcl", "relcl", "acl", "ccomp", "parataxis", "pcomp", "csubj"])


def is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX")


def heads_clause(token: Token) -> bool:
    return token.dep_ in CLAUSE_LINKS or (token.dep_ in ("conj", "xcomp") and is_verb(token))


def clause_of(token: Token) -> Token:
    """The head of the smallest clause that holds this token."""
    while not heads_clause(token) and token.head.i != token.i:
        token = token.head
    return token


def subject_of(verb: Token) -> Token | None:
    return next((child for child in verb.children if child.dep_ in SUBJECTS), None)


def conjunct_after(conjunction: Token) -> Token | None:
    rights = conjunction.head.rights
    return next((c for c in rights if c.dep_ == "conj" and c.i > conjunction.i), None)


def governed_clause(cue: Span) -> Token:
    """The head of the clause that a connective introduces or stands in."""
    for token in cue:
        if token.dep_ == "cc" and (conjunct := conjunct_after(token)) is not None:
            return conjunct
        for child in token.rights:
            if child.dep_ == "pcomp" and child.i >= cue.end:
                return child
    return clause_of(cue[-1])


def top_word(span: Span) -> Token:
    """The first word whose head lies outside. `Span.root` climbs from every word to find it."""
    outside = (t for t in span if not span.start <= t.head.i < span.end or t.head.i == t.i)
    return min(
        outside, key=lambda t: (t.is_punct or t.is_space, not heads_clause(t)), default=span[0]
    )
