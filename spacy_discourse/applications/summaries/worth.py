"""What a sentence adds to a summary: how many of its words a written one would likely have.

Each word is used some number of times, Poisson-distributed, so a repeat is worth less and less.
"""

import math
from collections import Counter

import numpy as np
from spacy.tokens import Doc

from ...annotations.nuclearity import edu_salience
from ...annotations.types import Mention
from .units import Unit

# The log rate of a content word. Set on the summaries of GUM's training part.
FREQUENCY, LATENESS, NUCLEARITY, ENTITY, NAME, LENGTH = 0.9, -0.45, 0.7, 0.45, 0.5, 0.35
# A later topic's opening counts as if it stood this many tokens into the text.
LATER_TOPIC = 150
# The share of a summary that is content words of its text.
CONTENT_SHARE = 0.3
# The shares of the commonest others. They favour running prose over headings and addresses.
FUNCTION_WORDS = {"and": 0.042, "the": 0.035, "a": 0.025, "to": 0.02, "of": 0.019, "in": 0.017}
FUNCTION_WORDS |= {"with": 0.009, "for": 0.008, "on": 0.006, "as": 0.005, "by": 0.005}


class Worth:
    def __init__(self, doc: Doc, mentions: list[Mention], units: list[Unit], budget: int) -> None:
        # Not at the top: it would slow the start of every pipeline.
        from scipy.special import pdtrc

        self.tail = pdtrc
        lower, *flags = doc.to_array(["LOWER", "IS_STOP", "IS_PUNCT", "IS_SPACE"]).T
        keys, terms = np.unique(lower, return_inverse=True)
        is_content = ~np.any(flags, axis=0)
        self.rates = _content_rates(doc, mentions, terms, is_content)
        self.rates *= CONTENT_SHARE * budget / max(self.rates.sum(), 1e-9)
        for word, share in FUNCTION_WORDS.items():
            self.rates[keys == doc.vocab.strings[word]] = share * budget
        self.used = np.zeros(len(keys), dtype=np.int64)
        # For each unit: its words, how often it has had each before, and its content words.
        self.terms, self.repeats, self.content = [], [], []
        for unit in units:
            tokens = np.concatenate([np.arange(span.start, span.end) for span in unit.spans])
            own = np.sort(terms[tokens])
            self.terms.append(own)
            self.repeats.append(np.arange(len(own)) - own.searchsorted(own))
            self.content.append(set(terms[tokens[is_content[tokens]]].tolist()))

    def gain(self, unit: int) -> float:
        terms = self.terms[unit]
        return float(self.tail(self.used[terms] + self.repeats[unit], self.rates[terms]).sum())

    def take(self, unit: int) -> None:
        np.add.at(self.used, self.terms[unit], 1)


def _content_rates(
    doc: Doc, mentions: list[Mention], terms: np.ndarray, is_content: np.ndarray
) -> np.ndarray:
    nuclearity, entity, places = np.ones(len(doc)), np.zeros(len(doc)), np.arange(len(doc))
    if tree := doc._.rst_tree:
        for leaf, salience in zip(tree.leaves(), edu_salience(tree), strict=True):
            nuclearity[leaf.span.start : leaf.span.end] = salience**2
    sizes = Counter(mention.entity for mention in mentions)
    for mention in (m for m in mentions if m.kind != "pronoun" and sizes[m.entity] > 1):
        span, head = mention.span, mention.head.i
        near = slice(max(span.start, head - 2), min(span.end, head + 2))
        entity[near] = np.maximum(entity[near], math.log(sizes[mention.entity]))
    for topic in (doc._.segments or [])[1:]:
        places[topic.start : topic.end] -= max(0, topic.start - LATER_TOPIC)
    is_title, opens, lengths = doc.to_array(["IS_TITLE", "SENT_START", "LENGTH"]).astype(int).T
    features = (
        LATENESS * np.log1p(places / 10),
        NUCLEARITY * nuclearity,
        ENTITY * entity,
        NAME * is_title * (opens != 1),
        LENGTH * np.log(np.minimum(lengths, 8)),
    )
    counts = np.bincount(terms, is_content)
    logs = np.zeros(len(counts))
    for values in features:
        best = np.full(len(counts), -np.inf)
        np.maximum.at(best, terms, values)
        logs += best
    return counts**FREQUENCY * np.exp(logs)
