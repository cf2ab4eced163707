"""A GUM document, from its CoNLL-U file and its tree, as a Doc with gold annotations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import conllu
import numpy as np
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ..annotations import store
from ..annotations.attributions import set_attributions
from ..annotations.centers import set_centers
from ..annotations.extensions import set_segments
from ..annotations.mentions import PRONOUNS, set_mentions
from ..annotations.nuclearity import attribution_sides, promotion_set
from ..annotations.relations import set_connectives, set_relations
from ..annotations.tree import set_tree
from ..annotations.types import (
    Argument,
    Attribution,
    Center,
    Connective,
    Mention,
    Relation,
    RstNode,
)
from ..encoder.words import Words
from .dis import read_dis

# A layer that only training reads.
ENTITY_TYPES = "entity_types"
BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<single>\))?|(?P<closes>\d+)\)")
SIGNAL = re.compile(r"(?:sem|lex)-(atsrc|indwd|indph)-(\d(?:[-,]?\d)*)")
MISSPELT_SENSES = {"Cmparison.Concession": "Comparison.Concession"}
PARAGRAPH_MARK = {"words": "\n\n", "spaces": False, "deps": "dep", "pos": "SPACE", "tags": "_SP"}
LINK_KINDS = {"appos": "apposition", "pred": "predicate"}


class _Entity(NamedTuple):
    """One mention, with the fields of its `Entity=` bracket."""

    span: Span
    number: int
    type: str
    rank: int
    is_backward_center: bool
    link: str


def read_gum(vocab: Vocab, conllu_path: Path, dis_path: Path) -> Doc:
    """Paragraphs are set apart by blank lines, and headings open the segments."""
    try:
        sentences = conllu.parse(conllu_path.read_text(encoding="utf-8-sig"))
        doc = _build_doc(vocab, sentences)
        words = Words.of(doc)
        misc = [row["misc"] or {} for sentence in sentences for row in _word_rows(sentence)]
        starts = np.flatnonzero(["Discourse" in fields for fields in misc])
        edus = words.partition(doc, starts)
        tree = read_dis(dis_path.read_text(encoding="utf-8-sig"), edus)
        set_tree(doc, tree)
        _add_attributions(doc, words, misc, tree)
        _add_relations(doc, words, misc)
        _add_entities(doc, list(_entities(doc, words, misc)), sentences)
        _add_sections(doc, sentences)
    except (ValueError, conllu.exceptions.ParseException) as error:
        raise ValueError(f"Cannot read {conllu_path} with {dis_path}: {error}") from error
    return doc


def _word_rows(sentence: conllu.TokenList) -> list[conllu.Token]:
    return [row for row in sentence if isinstance(row["id"], int)]


def _build_doc(vocab: Vocab, sentences: list[conllu.TokenList]) -> Doc:
    tokens: list[dict[str, Any]] = []
    for sentence in sentences:
        if tokens and "newpar" in sentence.metadata:
            tokens[-1]["spaces"] = False
            tokens.append({**PARAGRAPH_MARK, "heads": len(tokens) - 1})
        offset = len(tokens) - 1
        glued: set[int] = set()
        for row in sentence:
            no_space = (row["misc"] or {}).get("SpaceAfter") == "No"
            if isinstance(row["id"], int):
                token = {
                    "words": row["form"],
                    "spaces": not no_space and row["id"] not in glued,
                    "heads": offset + (row["head"] or row["id"]),
                    "deps": row["deprel"],
                    "pos": row["upos"],
                    "tags": row["xpos"] or "",
                }
                tokens.append(token)
            elif row["id"][1] == "-":
                glued.update(range(row["id"][0], row["id"][2] + no_space))
        tokens[-1]["spaces"] = True
    tokens[-1]["spaces"] = False
    columns: dict[str, Any] = {name: [token[name] for token in tokens] for name in tokens[0]}
    return Doc(vocab, **columns)


def _numbered_spans(doc: Doc, words: Words, numbers: str) -> list[Span]:
    runs = [run.split("-") for run in numbers.split(",")]
    return [words.span(doc, int(run[0]) - 1, int(run[-1])) for run in runs]


def _add_attributions(doc: Doc, words: Words, misc: list[dict[str, str]], tree: RstNode) -> None:
    """The content is an attribution's nucleus; its signals name the source and the cue."""
    attributions = []
    for content, satellite in attribution_sides(tree):
        head = next(iter(promotion_set(satellite)))
        relation = misc[words.range_of(head)[0]]["Discourse"].partition(";")[0]
        signals: dict[bool, list[Span]] = defaultdict(list)
        for kind, numbers in SIGNAL.findall(relation):
            signals[kind == "atsrc"] += _numbered_spans(doc, words, numbers)
        source = next(iter(signals[True]), None)
        # In "Her report says", both words are marked, and the source holds the first.
        cues = sorted(signals[False], key=lambda cue: bool(source and cue[0] in source))
        attributions.append(Attribution(content, source, next(iter(cues), None)))
    set_attributions(doc, attributions)


def _add_relations(doc: Doc, words: Words, misc: list[dict[str, str]]) -> None:
    spans = partial(_numbered_spans, doc, words)
    relations = []
    connectives: dict[str, Connective] = {}
    for entry in (e for fields in misc if "PDTB" in fields for e in fields["PDTB"].split(";")):
        kind, label, text, signal, first, second = entry.split(":")
        kind = kind.removesuffix("C")
        sense = None
        if kind in ("Explicit", "Implicit", "AltLex") and "." in label:
            sense = MISSPELT_SENSES.get(label, label.strip())
        connective = None if signal == "_" else Connective(spans(signal), sense)
        if connective and kind == "Explicit":
            connectives.setdefault(signal, connective)
        implicit = text if kind == "Implicit" and text != "_" else None
        arguments = Argument(spans(first)), Argument(spans(second))
        relations.append(Relation(kind, sense, *arguments, connective, implicit))
    set_connectives(doc, connectives.values())
    set_relations(doc, relations)


def _entities(doc: Doc, words: Words, misc: list[dict[str, str]]) -> Iterator[_Entity]:
    opened = defaultdict(list)
    for word, fields in enumerate(misc):
        for bracket in BRACKET.finditer(fields.get("Entity", "")):
            number = bracket["closes"] or bracket["opens"].partition("-")[0]
            if bracket["opens"]:
                opened[number].append((word, bracket["opens"].split("-")))
            if bracket["single"] or bracket["closes"]:
                start, (_, kind, _, _, center, _, link, *_) = opened[number].pop()
                span, rank = words.span(doc, start, word + 1), int(center.strip("cf*"))
                yield _Entity(span, int(number), kind, rank, center.endswith("*"), link)


def _add_entities(doc: Doc, entities: list[_Entity], sentences: list[conllu.TokenList]) -> None:
    entities = list({(e.span.start, e.span.end): e for e in entities}.values())
    set_mentions(doc, [Mention(e.span, _head(e.span), e.number, _kind(e)) for e in entities])
    types = (store.Record(*store.bounds(doc, e.span), (e.type,)) for e in entities)
    store.write(doc, ENTITY_TYPES, types)
    centers = []
    for utterance, sentence in zip(doc.sents, sentences, strict=True):
        inside = [
            e for e in entities if utterance.start <= e.span.start < e.span.end <= utterance.end
        ]
        ranked: dict[int, _Entity] = {}
        for entity in sorted(inside, key=lambda e: (e.rank, e.span.start)):
            ranked.setdefault(entity.number, entity)
        forward = [entity.span for entity in ranked.values()]
        backward = next((e.span for e in ranked.values() if e.is_backward_center), None)
        centers.append(Center(utterance, forward, backward, sentence.metadata["transition"]))
    set_centers(doc, centers)


def _head(span: Span) -> Token:
    """The syntactic head; for "A and B" the conjunction, since A heads a mention of its own."""
    root = span.root
    conjuncts = [child for child in root.rights if child.dep_ == "conj" and child.i < span.end]
    joints = [token for conjunct in conjuncts for token in conjunct.lefts if token.i > root.i]
    for dep in ("cc", "punct"):
        if joint := [token for token in joints if token.dep_ == dep]:
            return joint[-1]
    return root


def _kind(entity: _Entity) -> str:
    root = entity.span.root
    if len(entity.span) == 1 and root.lower_ in PRONOUNS and root.pos_ != "PROPN":
        return "pronoun"
    # A clipped pronoun, such as the 's of let's.
    if len(entity.span) == 1 and root.pos_ == "PRON" and entity.link == "ana":
        return "pronoun"
    return LINK_KINDS.get(entity.link, "name" if root.pos_ == "PROPN" else "nominal")


def _add_sections(doc: Doc, sentences: list[conllu.TokenList]) -> None:
    """Only documents with a heading after their first paragraph of text get segments."""
    starts = [0]
    after_heading = True
    for span, sentence in zip(doc.sents, sentences, strict=True):
        if "newpar" in sentence.metadata:
            is_heading = sentence.metadata.get("newpar_block", "").startswith("head")
            if is_heading and not after_heading:
                starts.append(span.start)
            after_heading = is_heading
    if len(starts) > 1:
        set_segments(doc, [doc[start:end] for start, end in pairwise([*starts, len(doc)])])
