"""PDTB's pipe files, whose character offsets point into a raw text beside them."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..annotations.relations import get_relations, set_connectives, set_relations
from ..annotations.store import span_at
from ..annotations.types import RELATION_TYPES, Argument, Connective, Phrase, Relation
from .building import doc_with_cuts
from .files import MAX_DOCUMENT_BYTES, DroppedWarning, Source
from .tables import at, need_columns, numbered_lines

MISSPELT_SENSES = {"Cmparison.Concession": "Comparison.Concession"}
# DISRPT has "unknown" where a corpus does not tell.
TYPES = {t.lower(): t for t in RELATION_TYPES} | {"altlexc": "AltLex", "unknown": "Implicit"}


class Columns(NamedTuple):
    width: int
    signal: int
    # Each connective's word, and its senses.
    connectives: tuple[tuple[int, int, int], ...]
    arg1: int
    arg2: int
    attribution: int


PDTB_3 = Columns(34, 1, ((7, 8, 9), (10, 11, 12)), 14, 20, 6)
PDTB_2 = Columns(48, 3, ((9, 11, 12), (10, 13, 14)), 22, 32, 19)


def relation_of(
    kind: str, label: str, word: str, signal: list[Span], arg1: list[Span], arg2: list[Span]
) -> Relation:
    """A relation from the fields that all of PDTB's file formats have."""
    if kind.strip().lower() not in TYPES:
        raise ValueError(f"the type {kind[:30]!r} is not one of {', '.join(RELATION_TYPES)}.")
    kind, label = TYPES[kind.strip().lower()], label.strip()
    has_sense = label.lower() not in ("", "_", *TYPES) and kind in RELATION_TYPES[:3]
    sense = MISSPELT_SENSES.get(label, label) if has_sense else None
    connective = Connective(signal, sense) if signal else None
    implicit = word if kind == "Implicit" and word not in ("", "_") else None
    return Relation(kind, sense, Argument(arg1), Argument(arg2), connective, implicit)


def set_pdtb(doc: Doc, relations: list[Relation]) -> None:
    """The connectives are those of the explicit relations."""
    connectives: dict[tuple[Span, ...], Connective] = {}
    for relation in relations:
        if relation.type == "Explicit" and relation.connective:
            connectives.setdefault(tuple(relation.connective.spans), relation.connective)
    set_connectives(doc, connectives.values())
    set_relations(doc, relations)


def read_pdtb(source: Source) -> Iterator[tuple[str, Doc]]:
    """A relation with two senses becomes two relations."""
    path = source.path.absolute()
    twin = Path(*("raw" if part == "gold" else part for part in path.parts))
    places = [path.with_suffix(".txt"), twin, twin.with_suffix("")]
    text = source.raw_text(*(place for place in places if place != path))
    if text is None:
        raise ValueError(
            f"its raw text is missing. Put {source.name}.txt beside it, or use --texts."
        )
    rows = []
    for number, line in numbered_lines(source.text(MAX_DOCUMENT_BYTES)):
        with at(f"line {number}"):
            fields = need_columns(line.split("|"), PDTB_3.arg2 + 1, "pipes")
            columns = PDTB_2 if len(fields) >= PDTB_2.width else PDTB_3
            parts = [
                _offsets(fields[c], text) for c in (columns.signal, columns.arg1, columns.arg2)
            ]
            rows.append((number, fields, columns, parts))
    doc = doc_with_cuts(source.nlp, text, (e for *_, ps in rows for p in ps for r in p for e in r))
    relations = []
    for number, fields, columns, parts in rows:
        if fields[columns.attribution]:
            warnings.warn("PDTB's attribution features are dropped", DroppedWarning, 2)
        spans = [[span_at(doc, *bounds) for bounds in part] for part in parts]
        senses = [(fields[s], fields[w]) for w, *ss in columns.connectives for s in ss if fields[s]]
        with at(f"line {number}"):
            relations += [relation_of(fields[0], *s, *spans) for s in senses or [("", "")]]
    set_pdtb(doc, relations)
    yield source.name, doc


def _offsets(field: str, text: str) -> list[tuple[int, int]]:
    """Without the white space at their ends."""
    bounds = []
    for run in filter(None, field.strip().split(";")):
        match = re.fullmatch(r"(\d+)\.\.(\d+)", run)
        if not match or not int(match[1]) < int(match[2]) <= len(text):
            raise ValueError(f"{run[:30]!r} is no span of a text of {len(text):,} characters.")
        start, end = int(match[1]), int(match[2])
        if inner := text[start:end].lstrip():
            bounds.append((end - len(inner), end - len(inner) + len(inner.rstrip())))
    return bounds


def write_pdtb(name: str, doc: Doc) -> str:
    def offsets(phrase: Phrase | None) -> str:
        return ";".join(f"{s.start_char}..{s.end_char}" for s in (phrase.spans if phrase else []))

    if (relations := get_relations(doc)) is None:
        raise ValueError("it has no relations, which this format needs. Analyse it with `parse`.")
    lines = []
    for relation in relations:
        fields = [""] * PDTB_3.width
        signal = offsets(relation.connective)
        word_column, sense_column, _ = PDTB_3.connectives[0]
        fields[0], fields[PDTB_3.signal] = relation.type, signal
        fields[word_column], fields[sense_column] = connective_word(relation), relation.sense or ""
        fields[PDTB_3.arg1], fields[PDTB_3.arg2] = offsets(relation.arg1), offsets(relation.arg2)
        fields[-3] = signal or str(relation.arg2.start_char)
        lines.append("|".join(re.sub(r"[|\s]", " ", field) for field in fields) + "\n")
    return "".join(lines)


def connective_word(relation: Relation) -> str:
    if relation.connective:
        return " ".join(span.text for span in relation.connective.spans).lower()
    return relation.implicit_connective or ""
