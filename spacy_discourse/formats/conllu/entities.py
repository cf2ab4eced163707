"""The `Entity` field of GUM and CorefUD: brackets around mentions, with their centers' ranks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.tokens import Span, Token

from ...annotations import store
from ...annotations.centers import get_centers, set_centers
from ...annotations.mentions import PRONOUNS, get_mentions, set_mentions
from ...annotations.types import Center, Mention
from ..tables import Numbering, at
from .discourse import Misc

# A layer that only training and this format read.
ENTITY_TYPES = "entity_types"
GUM_FIELDS = "GRP-etype-infstat-salience-centering-minspan-link"
# With a kind, `minspan` is the head.
HEADER = f"{GUM_FIELDS}-kind"
BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<single>\))?|(?P<closes>[^()]+)\)")
LINK_KINDS = {"appos": "apposition", "pred": "predicate"}


class _Bracket(NamedTuple):
    span: Span
    entity: int
    fields: dict[str, str]

    @property
    def rank(self) -> int | None:
        match = re.fullmatch(r"cf(\d+)\*?", self.fields.get("centering", ""))
        return int(match[1]) if match else None


def read_fields(
    words: Numbering, misc: Misc, header: str | None, transitions: list[str | None]
) -> None:
    found = _brackets(words, misc, (header or GUM_FIELDS).split("-"))
    brackets = list({(b.span.start, b.span.end): b for b in found}.values())
    doc, parsed = words.doc, words.doc.has_annotation("DEP")
    if brackets:
        mentions = (Mention(b.span, _head(words, b, parsed), b.entity, _kind(b)) for b in brackets)
        set_mentions(doc, mentions)
    if typed := [b for b in brackets if b.fields.get("etype", "_") not in ("_", "")]:
        types = (store.Record(*store.bounds(doc, b.span), (b.fields["etype"],)) for b in typed)
        store.write(doc, ENTITY_TYPES, types)
    if not transitions or not all(transitions):
        return
    sentences = list(doc.sents)
    starts = np.array([sentence.start for sentence in sentences])
    ranked: list[dict[int, _Bracket]] = [{} for _ in sentences]
    for bracket in sorted((b for b in brackets if b.rank), key=lambda b: (b.rank, b.span.start)):
        number = starts.searchsorted(bracket.span.start, "right") - 1
        if bracket.span.end <= sentences[number].end:
            ranked[number].setdefault(bracket.entity, bracket)
    centers = []
    for utterance, forward, transition in zip(sentences, ranked, transitions, strict=False):
        backward = next((b.span for b in forward.values() if "*" in b.fields["centering"]), None)
        centers.append(
            Center(utterance, [b.span for b in forward.values()], backward, transition or "")
        )
    set_centers(doc, centers)


def _brackets(words: Numbering, misc: Misc, names: list[str]) -> Iterator[_Bracket]:
    opened = defaultdict(list)
    numbers: dict[str, int] = {}
    for word, fields in enumerate(misc):
        for bracket in BRACKET.finditer(fields.get("Entity") or ""):
            name = bracket["closes"] or bracket["opens"].partition("-")[0]
            if bracket["opens"]:
                opened[name].append((word, bracket["opens"].split("-")))
            if bracket["single"] or bracket["closes"]:
                if not opened[name]:
                    raise ValueError(f"word {word + 1}: entity {name} closes, but is not open.")
                start, values = opened[name].pop()
                # The parts of a mention with gaps are marked e1[1/2] and e1[2/2].
                entity = numbers.setdefault(name.partition("[")[0], len(numbers))
                named = dict(zip(names, values, strict=False))
                yield _Bracket(words.span(start, word + 1), entity, named)
    for name, stack in opened.items():
        if stack:
            raise ValueError(f"word {stack[0][0] + 1}: entity {name} is never closed.")


def _head(words: Numbering, bracket: _Bracket, parsed: bool) -> Token:
    """The syntactic head; for "A and B" the conjunction, since A heads a mention of its own."""
    span, fields = bracket.span, bracket.fields
    if "kind" in fields or not parsed:
        start, end = words.range(span)
        place = (fields.get("head") or fields.get("minspan", "")).rpartition(",")[2]
        with at(f"word {start + 1}"):
            word = start + int(place) if place.isdecimal() else end
            return words.span(word - 1, word)[0]
    root = span.root
    conjuncts = [child for child in root.rights if child.dep_ == "conj" and child.i < span.end]
    joints = [token for conjunct in conjuncts for token in conjunct.lefts if token.i > root.i]
    for dep in ("cc", "punct"):
        if joint := [token for token in joints if token.dep_ == dep]:
            return joint[-1]
    return root


def _kind(bracket: _Bracket) -> str:
    if "kind" in bracket.fields:
        return bracket.fields["kind"]
    span, root, link = bracket.span, bracket.span.root, bracket.fields.get("link", "")
    if len(span) == 1 and root.lower_ in PRONOUNS and root.pos_ != "PROPN":
        return "pronoun"
    # A clipped pronoun, such as the 's of let's.
    if len(span) == 1 and root.pos_ == "PRON" and link == "ana":
        return "pronoun"
    return LINK_KINDS.get(link, "name" if root.pos_ == "PROPN" else "nominal")


def write_fields(words: Numbering, misc: Misc) -> dict[int, str]:
    """Returns the transitions, by their sentences' first words."""
    doc = words.doc
    centers, mentions = get_centers(doc) or [], get_mentions(doc) or []
    ranks = {
        (span.start, span.end): f"cf{rank}{'*' * (span == center.backward)}"
        for center in centers
        for rank, span in enumerate(center.forward, start=1)
    }
    types = {(start, end): fields[0] for start, end, fields in store.read(doc, ENTITY_TYPES) or []}
    sizes, seen = Counter(mention.entity for mention in mentions), set()
    links = {"pronoun": "ana"} | {kind: link for link, kind in LINK_KINDS.items()}
    opening, closing = defaultdict[int, str](str), defaultdict[int, str](str)
    for mention in mentions:
        span, entity = mention.span, mention.entity
        start, end = words.range(span)
        values = (
            entity + 1,
            types.get((span.start_char, span.end_char), "_"),
            "giv" if entity in seen else "new",
            "_",
            ranks.get((span.start, span.end), "_"),
            words.tokens.searchsorted(mention.head.i) - start + 1,
            links.get(mention.kind, "coref") if sizes[entity] > 1 else "sgl",
            mention.kind,
        )
        seen.add(entity)
        opening[start] += f"({'-'.join(map(str, values))}{')' * (start + 1 == end)}"
        if start + 1 < end:
            closing[end - 1] = f"{entity + 1}){closing[end - 1]}"
    for word in {*opening, *closing}:
        # A closing bracket cannot follow one that stays open.
        misc[word]["Entity"] = closing[word] + opening[word]
    return {words.range(center.utterance)[0]: center.transition for center in centers}
