"""The arguments of explicit connectives (Lin, Ng and Kan 2014), and attributions' signals."""

import numpy as np
from spacy.tokens import Doc, Token

from ..annotations.nuclearity import attribution_sides, promotion_set
from ..annotations.types import Attribution, Connective, Relation, RstNode
from ..encoder.words import Ints, Range, Words
from ..models.arguments import subtract
from ..models.reading import opens
from .connectives import look_up
from .lexicon import Lexicon
from .syntax import clause_of, governed_clause, is_verb, subject_of, top_word


def find_relations(
    doc: Doc, words: Words, sentence_ids: Ints, connectives: list[Connective], lexicon: Lexicon
) -> list[Relation]:
    """Arg2 is the connective's clause. Arg1 is the clause that it is subordinated or coordinated
    to, less Arg2; a main clause's is the previous sentence."""
    edges = [*np.flatnonzero(opens(sentence_ids)).tolist(), len(words)]

    def subtree(head: Token) -> Range:
        return words.range_of(doc[head.left_edge.i : head.right_edge.i + 1])

    relations = []
    for connective in connectives:
        parts = [words.range_of(span) for span in connective.spans]
        # In "if … then" the first part has Arg2; in "either … or" the last.
        is_coordination = any(token.dep_ == "cc" for token in connective)
        clause = governed_clause(connective.spans[-1 if is_coordination else 0])
        second = subtree(clause)
        sentence = int(sentence_ids[parts[0][0]])
        earlier = (c for c in clause.lefts if c.dep_ == "ccomp" and subtree(c)[1] <= parts[0][0])
        if clause.dep_ == "conj":
            # A conjunct's subtree holds the later ones, and its conjunction belongs to neither.
            joints = [c.i for c in clause.head.rights if c.dep_ == "cc" and c.i < clause.i]
            stop = int(words.tokens.searchsorted(joints[-1])) if joints else second[0]
            first = (subtree(clause.head)[0], stop)
        elif (first_clause := next(earlier, None)) is not None:
            # The parser hangs the first of two clauses that a semicolon joins under the second.
            first = subtree(first_clause)
            second = (first[1], second[1])
        elif clause.head.i != clause.i:
            governor = clause_of(clause.head)
            later = [c.i for c in governor.rights if c.dep_ == "cc" and c.i > clause.i]
            start, end = subtree(governor)
            first = (start, int(words.tokens.searchsorted(later[0])) if later else end)
        elif sentence:
            first = (edges[sentence - 1], edges[sentence])
        else:
            continue
        arg1, arg2 = (
            subtract(doc, words, first, [*parts, second]),
            subtract(doc, words, second, parts),
        )
        if arg1 and arg2:
            sense = connective.sense or look_up(connective.spans[0], lexicon).sense
            relations.append(
                Relation("Explicit", sense, arg1, arg2, connective, None, connective.score)
            )
    return relations


def find_attributions(tree: RstNode | None) -> list[Attribution]:
    """The cue is the verb of the attributing unit, and the source is its subject."""
    attributions = []
    for content, satellite in attribution_sides(tree) if tree else ():
        verb, doc = top_word(promotion_set(satellite)[0]), content.doc
        subject = subject_of(verb)
        source = None if subject is None else doc[subject.left_edge.i : subject.right_edge.i + 1]
        cue = doc[verb.i : verb.i + 1] if is_verb(verb) else None
        attributions.append(Attribution(content, source, cue))
    return attributions
