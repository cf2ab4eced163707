"""What a cut before each token costs, and the cheapest cuts under a cap."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span

from ...annotations.mentions import THIRD_PERSON
from ...encoder.layout import Gap
from ...encoder.markdown import Role
from ...encoder.words import Ints, Words
from ..layers import need

# Costs are true links that a cut is expected to sever. Between sentences they roughly follow
# regressions on GUM dev, less 0.2, since a cut that severs nothing does no harm.
# By the largest unit that starts there:
HEADING, PARAGRAPH, SENTENCE, EDU, WORD, INSIDE_WORD = 0.02, 0.9, 1.05, 5.0, 30.0, 200.0
AFTER_HEADING = 5.0
TOPIC_RELIEF = 0.13
# Between the children of a tree node, for its log size.
TREE_RELIEF = 0.14
# For each predicted link, and for its score.
EXPLICIT, UNMARKED, UNMARKED_SCORE, PRONOUN_SCORE = 0.74, 0.2, 0.5, 1.2
# Links that were probably missed: from a question to its answer, and from a pronoun that has no
# antecedent to the tokens before it.
QUESTION, UNRESOLVED, UNRESOLVED_REACH = 0.3, 0.37, 40


def cut_costs(doc: Doc, words: Words) -> NDArray[np.float64]:
    costs = np.full(len(doc), INSIDE_WORD)
    openers = words.openers(doc)
    costs[openers[words.gaps != Gap.NONE]] = WORD
    # Lines of code, which are one EDU.
    costs[[token.i + 1 for token in doc[:-1] if token.is_space and "\n" in token.text]] = WORD / 2
    sentences = list(doc.sents) if doc.has_annotation("SENT_START") else []
    for spans, cost in ((need(doc, "edus"), EDU), (sentences, SENTENCE)):
        costs[[span.start for span in spans]] = cost
    costs[openers[words.gaps == Gap.PARAGRAPH]] = PARAGRAPH
    tree = doc._.rst_tree
    for node in tree.walk() if tree else ():
        for start in (child.span.start for child in node.children[1:]):
            costs[start] -= TREE_RELIEF * math.log(len(node.span))
    topics = [segment.start for segment in doc._.segments or []]
    costs[topics] = np.minimum(costs[topics], SENTENCE) - TOPIC_RELIEF
    headings = openers[words.headings]
    costs[headings] = HEADING
    least = np.full(len(doc), 2 * HEADING)
    least[headings] = HEADING
    shown = np.flatnonzero(words.roles != Role.MARKUP)
    blocks = np.flatnonzero(words.gaps == Gap.PARAGRAPH)[1:]
    if len(shown):
        before = shown[(shown.searchsorted(blocks) - 1).clip(0)]
        costs[openers[blocks[words.roles[before] == Role.HEADING]]] = AFTER_HEADING
    changes = np.zeros(len(doc) + 1)
    for first, last, weight in _links(doc, sentences):
        changes[first + 1] += weight
        changes[last + 1] -= weight
    return np.maximum(costs + changes.cumsum()[:-1], least)


def cheapest_cuts(costs: NDArray, sizes: Ints, rooms: Ints, size_cost: float) -> list[int]:
    """The pieces that open a chunk. One that opens with piece i holds at most `rooms[i]`.

    A chunk that fills the largest room costs `size_cost`, and one of half that size a quarter.
    """
    totals = np.append(0, sizes.cumsum())
    reach = (totals.searchsorted(totals[:-1] + rooms, "right") - 1).tolist()
    # A text that fits stays whole.
    weight = 0 if reach[0] == len(sizes) else size_cost / max(1, rooms.max()) ** 2
    best, following = np.zeros(len(totals)), [0] * len(sizes)
    for i in reversed(range(len(sizes))):
        # Of equally cheap chunks, the longest.
        stop = max(reach[i], i + 1)
        options = best[stop:i:-1] + weight * (totals[stop:i:-1] - totals[i]) ** 2
        choice = int(options.argmin())
        following[i], best[i] = stop - choice, costs[i] + options[choice]
    cuts = [0]
    while following[cuts[-1]] < len(sizes):
        cuts.append(following[cuts[-1]])
    return cuts


def _links(doc: Doc, sentences: list[Span]) -> Iterator[tuple[int, int, float]]:
    """The first and the last token of each, and its weight."""
    for relation in doc._.relations or []:
        if relation.type != "NoRel":
            spans = [*relation.arg1.spans, *relation.arg2.spans]
            weight = EXPLICIT if relation.connective else UNMARKED + UNMARKED_SCORE * relation.score
            yield min(s.start for s in spans), max(s.end for s in spans) - 1, weight
    latest: dict[int, int] = {}
    for mention in doc._.entity_mentions or []:
        start = mention.span.start
        if mention.head.lower_ in THIRD_PERSON:
            if mention.entity in latest:
                yield latest[mention.entity], start, PRONOUN_SCORE * mention.score
            else:
                yield max(0, start - UNRESOLVED_REACH), start, UNRESOLVED
        latest[mention.entity] = start
    for sentence, following in pairwise(sentences):
        if any(token.text == "?" for token in sentence[-2:]):
            yield sentence.start, following.start, QUESTION
