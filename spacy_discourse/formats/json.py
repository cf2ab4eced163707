"""Our own JSON: one object for a Doc, with character offsets into its text."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..algorithms.primitives import Primitives, primitives_of
from ..annotations.attributions import get_attributions, set_attributions
from ..annotations.centers import get_centers, set_centers
from ..annotations.extensions import get_edus, get_segments, set_edus, set_segments
from ..annotations.gaps import get_gaps, set_gaps
from ..annotations.mentions import get_antecedent, get_mentions, set_mentions
from ..annotations.relations import get_connectives, get_relations, set_connectives, set_relations
from ..annotations.sentences import HOST, set_sentences
from ..annotations.store import span_at
from ..annotations.tree import get_tree, set_tree
from ..annotations.types import (
    Argument,
    Attribution,
    Center,
    Connective,
    Mention,
    Phrase,
    Relation,
    RstNode,
    TopicGap,
)
from ..encoder.text import text_of

FORMAT_VERSION = 3

Json = dict[str, Any]


def to_json(doc: Doc) -> Json:
    """Plain data for `json.dumps`. A layer that is not set is None."""
    tree = get_tree(doc)
    has_sentences = doc.has_annotation("SENT_START")
    return {
        "format": FORMAT_VERSION,
        "text": text_of(doc),
        "tokens": [[token.idx, token.idx + len(token)] for token in doc],
        "sentences": [char_bounds(sentence) for sentence in doc.sents] if has_sentences else None,
        "segments": _each(lambda s: {**char_bounds(s), "label": s.label_}, get_segments(doc)),
        "topic_gaps": _each(lambda g: {**char_bounds(g.sentence), "score": g.score}, get_gaps(doc)),
        "edus": _each(_quote, get_edus(doc)),
        "connectives": _each(_connective, get_connectives(doc)),
        "relations": _each(_relation, get_relations(doc)),
        "attributions": _each(_attribution, get_attributions(doc)),
        "rst_tree": None if tree is None else _nodes(tree),
        "mentions": _each(_mention, get_mentions(doc)),
        "centers": _each(_center, get_centers(doc)),
    }


def from_json(data: Json, vocab: Vocab) -> Doc:
    """The Doc that `to_json` described."""
    version = data.get("format") if isinstance(data, dict) else None
    if version not in range(1, FORMAT_VERSION + 1):
        raise ValueError(
            f"Expected spacy-discourse JSON of format 1 to {FORMAT_VERSION}, found {version!r}. "
            "A higher number needs a newer release."
        )
    try:
        return _Reader(data, vocab).read()
    except (LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"This is not valid spacy-discourse JSON: {error!r}") from error


def _each(convert: Callable[[Any], Any], values: Iterable[Any] | None) -> list[Any] | None:
    return None if values is None else [convert(value) for value in values]


def char_bounds(span: Span) -> Json:
    return {"start": span.start_char, "end": span.end_char}


def _quote(span: Span) -> Json:
    return {**char_bounds(span), "text": span.text}


def _phrase(phrase: Phrase) -> Json:
    return {"text": phrase.text, "spans": [char_bounds(span) for span in phrase.spans]}


def _connective(connective: Connective) -> Json:
    return {
        **_phrase(connective),
        "sense": connective.sense,
        "sense_scores": list(connective.sense_scores),
        "score": connective.score,
    }


def _attribution(attribution: Attribution) -> Json:
    return {
        **char_bounds(attribution.content),
        "source": None if attribution.source is None else _quote(attribution.source),
        "cue": None if attribution.cue is None else _quote(attribution.cue),
        "score": attribution.score,
    }


def _attributed(unit: Argument | Relation) -> Json:
    return {"attribution": unit.attribution and _attribution(unit.attribution)}


def _primitives(unit: Relation | RstNode) -> Json:
    primitives = unit.primitives
    return {"primitives": primitives and dict(vars(primitives))}


def _relation(relation: Relation) -> Json:
    return {
        "type": relation.type,
        "sense": relation.sense,
        "sense_scores": list(relation.sense_scores),
        "arg1": _phrase(relation.arg1) | _attributed(relation.arg1),
        "arg2": _phrase(relation.arg2) | _attributed(relation.arg2),
        "connective": relation.connective and _connective(relation.connective),
        "implicit_connective": relation.implicit_connective,
        "score": relation.score,
        **_attributed(relation),
        **_primitives(relation),
    }


def _nodes(tree: RstNode) -> list[Json]:
    """A flat list, the root first: JSON libraries give up on deep nesting."""
    nodes = list(tree.walk())
    numbers = {id(node): i for i, node in enumerate(nodes)}
    return [
        {
            **char_bounds(node.span),
            "children": [numbers[id(child)] for child in node.children],
            "nuclearity": node.nuclearity,
            "relation": node.relation,
            "score": node.score,
            **_primitives(node),
        }
        for node in nodes
    ]


def _mention(mention: Mention) -> Json:
    antecedent = get_antecedent(mention.span)
    return {
        **_quote(mention.span),
        "head": mention.head.idx,
        "entity": mention.entity,
        "kind": mention.kind,
        "antecedent": None if antecedent is None else _quote(antecedent),
        "score": mention.score,
    }


def _center(center: Center) -> Json:
    return {
        **char_bounds(center.utterance),
        "forward": [_quote(span) for span in center.forward],
        "backward": None if center.backward is None else _quote(center.backward),
        "transition": center.transition,
    }


class _Reader:
    def __init__(self, data: Json, vocab: Vocab) -> None:
        self.data = data
        text, tokens = data["text"], data["tokens"]
        followers = [*(start for start, _ in tokens), len(text)][1:]
        spaces = [end < following for (_, end), following in zip(tokens, followers, strict=True)]
        self.doc = Doc(vocab, words=[text[start:end] for start, end in tokens], spaces=spaces)
        if self.doc.text != text:
            raise ValueError("The tokens of this JSON do not add up to its text.")

    def read(self) -> Doc:
        doc, data = self.doc, self.data
        if data["sentences"] is not None:
            starts = [self.span(sentence).start for sentence in data["sentences"]]
            set_sentences(doc, np.array(starts, dtype=np.int64), HOST)
        set_segments(doc, _each(self.span, data["segments"]))
        # Format 1 has no gaps, attributions, sense scores or primitives.
        set_gaps(doc, _each(self.gap, data.get("topic_gaps")))
        set_edus(doc, _each(self.span, data["edus"]))
        set_connectives(doc, _each(self.connective, data["connectives"]))
        set_relations(doc, _each(self.relation, data["relations"]))
        set_tree(doc, data["rst_tree"] and self.tree(data["rst_tree"]))
        set_attributions(doc, _each(self.attribution, data.get("attributions")))
        set_mentions(doc, _each(self.mention, data["mentions"]))
        set_centers(doc, _each(self.center, data["centers"]))
        return doc

    def span(self, value: Json) -> Span:
        span = self.doc.char_span(value["start"], value["end"], value.get("label", ""))
        if span is None:
            raise ValueError(f"Characters {value['start']} to {value['end']} are no whole tokens.")
        return span

    def spans(self, value: Json) -> list[Span]:
        return [self.span(span) for span in value["spans"]]

    def connective(self, value: Json) -> Connective:
        levels = tuple(value.get("sense_scores", ()))
        return Connective(self.spans(value), value["sense"], value["score"], levels)

    def gap(self, value: Json) -> TopicGap:
        return TopicGap(self.span(value), value["score"])

    def attribution(self, value: Json) -> Attribution:
        source, cue = (value[part] and self.span(value[part]) for part in ("source", "cue"))
        return Attribution(self.span(value), source, cue, value["score"])

    def relation(self, value: Json) -> Relation:
        primitives = Primitives(**value["primitives"]) if value.get("primitives") else None
        return Relation(
            type=value["type"],
            sense=value["sense"],
            arg1=Argument(self.spans(value["arg1"])),
            arg2=Argument(self.spans(value["arg2"])),
            connective=value["connective"] and self.connective(value["connective"]),
            implicit_connective=value["implicit_connective"],
            score=value["score"],
            sense_scores=tuple(value.get("sense_scores", ())),
            own_primitives=None
            if primitives == primitives_of(value["sense"] or "")
            else primitives,
        )

    def tree(self, values: list[Json]) -> RstNode:
        nodes: dict[int, RstNode] = {}
        for number, value in reversed(list(enumerate(values))):
            children = [nodes.pop(child) for child in value["children"]]
            labels = value["nuclearity"], value["relation"], value["score"]
            nodes[number] = RstNode(self.span(value), children, *labels)
        return nodes[0]

    def mention(self, value: Json) -> Mention:
        head = span_at(self.doc, value["head"], value["head"] + 1)[0]
        # Before format 3, mentions have no score.
        score = value.get("score", 1.0)
        return Mention(self.span(value), head, value["entity"], value["kind"], score)

    def center(self, value: Json) -> Center:
        backward = value["backward"] and self.span(value["backward"])
        forward = [self.span(span) for span in value["forward"]]
        return Center(self.span(value), forward, backward, value["transition"])
