"""The text with its topics, EDUs, connectives and mentions, and the lists that light it up."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc, Span

from ...annotations.types import Relation
from ...encoder.text import text_of
from ...formats.strings import excerpt
from .markup import element, escape


class MarkedText:
    """The text is cut into runs at every annotation's ends. An entry of a list names its runs."""

    def __init__(self, doc: Doc) -> None:
        self.text = text_of(doc)
        self.relations: list[Relation] = doc._.relations or []
        self.chains: list[list[Span]] = doc._.mention_chains or []
        self.segments: list[Span] = doc._.segments or []
        self.edus: list[Span] = doc._.edus or []
        self.connectives = [s for c in doc._.connectives or [] for s in c.spans]
        spans = [*self.segments, *self.edus, *self.connectives]
        spans += [span for chain in self.chains for span in chain]
        spans += [span for r in self.relations for part in _parts(r).values() for span in part]
        ends = (edge for span in spans for edge in (span.start_char, span.end_char))
        self.edges = sorted({0, len(self.text), *ends})
        self.numbers = {edge: number for number, edge in enumerate(self.edges)}

    def topics(self) -> Iterator[str]:
        runs = list(self._runs())
        firsts = [0, *(self.numbers[segment.start_char] for segment in self.segments[1:])]
        for number, (first, stop) in enumerate(pairwise([*firsts, len(runs)])):
            label = self.segments[number].label_ if self.segments else ""
            title = f"Topic {number + 1}{f': {label}' * bool(label)}"
            heading = element("h3", escape(title)) if self.segments else ""
            body = element("p", *runs[first:stop], dir="auto")
            yield element("div", heading, body, class_="topic", id=f"topic-{number + 1}")

    def relation_options(self) -> Iterator[str]:
        for relation in self.relations:
            word = relation.connective.text if relation.connective else relation.implicit_connective
            signal = f"[{word}]" if word and not relation.connective else word
            sense = (relation.sense or relation.type).split(".", 1)[-1]
            title = " · ".join(filter(None, [signal, sense]))
            parts = {f"data_{name}": self._ranges(s) for name, s in _parts(relation).items()}
            detail = f"{relation.type} {relation.sense or ''} ({relation.score:.0%})"
            yield element("option", escape(excerpt(title, 48)), title=detail, **parts)

    def chain_options(self) -> Iterator[str]:
        for chain in self.chains:
            title = f"{excerpt(chain[0].text, 32)} ({len(chain)})"
            yield element("option", escape(title), data_mention=self._ranges(chain))

    def _runs(self) -> Iterator[str]:
        """A click on a run picks its connective's relation, else its shortest mention's chain."""
        chains, relations = np.full(len(self.edges), -1), np.full(len(self.edges), -1)
        is_connective = np.zeros(len(self.edges), dtype=bool)
        mentions = [(span, number) for number, chain in enumerate(self.chains) for span in chain]
        for span, number in sorted(mentions, key=lambda mention: -len(mention[0])):
            chains[self._slice(span)] = number
        for number, relation in enumerate(self.relations):
            for span in _parts(relation)["signal"]:
                relations[self._slice(span)] = number
        for span in self.connectives:
            is_connective[self._slice(span)] = True
        edu_starts = {edu.start_char for edu in self.edus}
        for i, (start, end) in enumerate(pairwise(self.edges)):
            flags = {"edu": start in edu_starts, "connective": is_connective[i]}
            yield element(
                "span",
                escape(self.text[start:end]),
                class_=" ".join(name for name, flag in flags.items() if flag) or None,
                data_relations=relations[i] if relations[i] >= 0 else None,
                data_chains=chains[i] if chains[i] >= 0 else None,
            )

    def _slice(self, span: Span) -> slice:
        return slice(self.numbers[span.start_char], self.numbers[span.end_char])

    def _ranges(self, spans: list[Span]) -> str:
        return " ".join(f"{part.start}-{part.stop}" for part in map(self._slice, spans))


def _parts(relation: Relation) -> dict[str, list[Span]]:
    signal = relation.connective.spans if relation.connective else []
    return {"first": relation.arg1.spans, "second": relation.arg2.spans, "signal": signal}
