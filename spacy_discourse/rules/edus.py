"""EDUs from clause boundaries and cue phrases (Marcu 1997), on a dependency parse."""

import numpy as np
from spacy.tokens import Doc, Span, Token

from ..encoder.layout import Gap
from ..encoder.words import Ints, Words
from ..models.reading import opens
from .connectives import MIN_SHARE, look_up
from .lexicon import Lexicon
from .syntax import conjunct_after, is_verb, subject_of

ADJUNCTS = frozenset(["advcl", "relcl", "acl", "parataxis"])
OPENING_BRACKETS, CLOSING_BRACKETS = frozenset("(["), frozenset(")]")


def find_edus(doc: Doc, words: Words, sentence_ids: Ints, lexicon: Lexicon) -> list[Span]:
    """A unit ends where the next word belongs to another clause, and around brackets."""
    owners = _owners(doc, lexicon)
    is_first = np.zeros(len(words), dtype=bool)
    tokens = words.tokens.tolist()
    sentence_starts = opens(sentence_ids)
    previous, owner, after_bracket = -1, -1, False
    for word, i in enumerate(tokens):
        text = words.texts[word]
        if sentence_starts[word] or words.gaps[word] == Gap.PARAGRAPH:
            is_first[word], previous = True, -1
        if doc[i].is_punct:
            after_bracket |= text in CLOSING_BRACKETS
            continue
        # Opening punctuation leans on the word after it, and goes with it.
        start = word
        while (
            start > previous + 1
            and doc[tokens[start - 1]].is_left_punct
            and (words.gaps[start] == Gap.NONE)
        ):
            start -= 1
        is_break = owners[i] != owner or after_bracket or words.texts[start] in OPENING_BRACKETS
        is_first[start] |= previous >= 0 and is_break
        previous, owner, after_bracket = word, owners[i], False
    is_first = (is_first & words.can_open) | sentence_starts
    return words.partition(doc, np.flatnonzero(is_first))


def _owners(doc: Doc, lexicon: Lexicon) -> list[int]:
    """For each token, the head of its unit."""
    owners = [0] * len(doc)
    stack = [token for token in doc if token.head.i == token.i]
    while stack:
        token = stack.pop()
        is_own = token.head.i == token.i or _heads_unit(token, lexicon)
        owners[token.i] = token.i if is_own else owners[token.head.i]
        stack.extend(token.children)
    for token in doc:
        if token.dep_ == "cc" and (conjunct := conjunct_after(token)) is not None:
            owners[token.i] = owners[conjunct.i]
    return owners


def _heads_unit(token: Token, lexicon: Lexicon) -> bool:
    if token.dep_ in ADJUNCTS:
        return is_verb(token)
    if token.dep_ == "conj":
        # Of two bare verbs that share their object, neither is a clause.
        return is_verb(token) and (subject_of(token) is not None or token.i - token.head.i > 2)
    if token.dep_ == "ccomp":
        return token.i < token.head.i or token.head.lemma_.lower() in lexicon.reporting_verbs
    if token.dep_ == "prep" and any(c.dep_ == "pcomp" and is_verb(c) for c in token.rights):
        is_cue = look_up(token.doc[token.i : token.i + 1], lexicon).share >= MIN_SHARE
        return is_cue or token.head.pos_ == "NOUN"
    return False
