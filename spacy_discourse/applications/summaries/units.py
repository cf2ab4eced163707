"""What a summary chooses from: sentences, whole or without the clauses that can go."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from spacy.tokens import Doc, Span

from ...annotations.senses import relation_class
from ...annotations.types import RstNode
from ...encoder.spelling import PLAIN_QUOTES
from ...encoder.words import Words

# Satellites that add to a claim, and do not limit it.
OPTIONAL = frozenset(["causal", "evaluation", "explanation", "restatement"]) | {
    "adversative-concession",
    "context-background",
    "elaboration-additional",
    "mode-manner",
    "mode-means",
    "purpose-goal",
}
# Of these, the first nucleus holds without the others.
LISTS = frozenset(["joint-list", "joint-sequence", "joint-other"])
# Below these, nothing is asserted by itself.
SCOPES = frozenset(["contingency-condition", "joint-disjunction", "attribution-negative"])
NEGATION = re.compile(r"\b(not|no|never|n?either|nor|none|nobody|nothing|cannot|hardly|only)\b|n't")
CONDITION = re.compile(
    r"\b(if|unless|provided|providing|assuming|supposing|until|when(ever)?|once|except|or"
    r"|(as|so) long as|in case|on condition|subject to|should|according to|reportedly|allegedly)\b"
)


@dataclass(frozen=True)
class Unit:
    sentence: Span
    # The runs of it that are kept.
    spans: list[Span]


def whole_sentences(doc: Doc, words: Words) -> list[Unit]:
    """Without white space, markup and code at their ends."""
    shown = np.flatnonzero(words.is_text)
    tokens = words.tokens[shown]
    units = []
    for sentence in doc.sents if doc.has_annotation("SENT_START") else doc._.edus:
        first, stop = tokens.searchsorted((sentence.start, sentence.end))
        if first < stop:
            span = words.span(doc, shown[first], shown[stop - 1] + 1)
            units.append(Unit(span, [span]))
    return units


def shortened(doc: Doc, sentences: list[Unit]) -> list[Unit]:
    is_kept = np.ones(len(doc), dtype=bool)
    owners = np.full(len(doc), -1)
    for number, unit in enumerate(sentences):
        owners[unit.sentence.start : unit.sentence.end] = number
    for span in _optional_spans(doc, sentences, owners):
        is_kept[span.start : span.end] = False
    for attribution in doc._.attributions or []:
        content = attribution.content
        signals = [span for span in (attribution.source, attribution.cue) if span]
        if is_kept[content.start : content.end].any():
            for signal in (s for s in signals if not is_kept[s.start : s.end].all()):
                whole = sentences[owners[signal.start]].sentence
                is_kept[whole.start : whole.end] = True
    return [Unit(u.sentence, list(_runs(u.sentence, is_kept)) or u.spans) for u in sentences]


def _optional_spans(doc: Doc, sentences: list[Unit], owners: np.ndarray) -> Iterator[Span]:
    stack: list[RstNode] = [tree] if (tree := doc._.rst_tree) else []
    while stack:
        node = stack.pop()
        number = owners[node.span.end - 1]
        if number < 0 or owners[node.span.start] not in (number, -1):
            stack += node.children
            continue
        if node.relation in SCOPES or not node.children:
            continue
        relation = node.relation or ""
        is_optional = node.satellite and not OPTIONAL.isdisjoint(
            [relation, relation_class(relation)]
        )
        optional = node.children[1:] if relation in LISTS else []
        optional += [node.satellite] if node.satellite and is_optional else []
        sentence = sentences[number].sentence
        for child in node.children:
            if any(child is other for other in optional) and _can_go(child.span, sentence):
                yield child.span
            else:
                stack.append(child)


def _can_go(part: Span, sentence: Span) -> bool:
    """A clause may limit the claim, or lie in the scope of a negation or a condition before it."""
    own, before = (
        span.text.lower().translate(PLAIN_QUOTES)
        for span in (part, part.doc[sentence.start : max(sentence.start, part.start)])
    )
    is_balanced = own.count('"') % 2 == 0 and own.count("(") == own.count(")")
    return is_balanced and not any(p.search(f"{before} {own}") for p in (NEGATION, CONDITION))


def _runs(sentence: Span, is_kept: np.ndarray) -> Iterator[Span]:
    doc = sentence.doc
    for kept, group in groupby(range(sentence.start, sentence.end), is_kept.__getitem__):
        inner = [i for i in group if not (doc[i].is_space or doc[i].text in ",;:—–")]
        if kept and inner:
            yield doc[inner[0] : inner[-1] + 1]
