"""Layers that cover every non-space token once: segments and EDUs."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc, Span

from ..encoder.text import text_of
from ..encoder.words import word_tokens
from . import store
from .store import Record


def get_partition(doc: Doc, layer: str) -> list[Span] | None:
    units = get_units(doc, layer)
    return None if units is None else [span for _, span in units if span is not None]


def get_units(doc: Doc, layer: str) -> list[tuple[int, Span | None]] | None:
    """Each unit's stored start, and its Span: None if retokenizing has swallowed it."""
    records = store.read(doc, layer)
    if records is None:
        return None
    tokens = word_tokens(doc)
    if not len(tokens):
        return []
    word_ends = doc.to_array(["IDX", "LENGTH"])[tokens].sum(axis=1).astype(int)
    labels = _starts(records, text_of(doc))
    # Snap the starts to words and derive the ends, so that the result is always a partition.
    edges = np.searchsorted(word_ends, list(labels), side="right").tolist()
    positions = tokens.tolist()
    return [
        (char, Span(doc, positions[start], positions[end - 1] + 1, label) if start < end else None)
        for (char, label), (start, end) in zip(
            labels.items(), pairwise([*edges, len(tokens)]), strict=True
        )
    ]


def set_partition(doc: Doc, spans: Iterable[Span] | None, layer: str) -> None:
    store.write(doc, layer, None if spans is None else _records(doc, list(spans), layer))


def _starts(records: list[Record], text: str) -> dict[int, str]:
    """Labels by start offset. What slicing left of a unit becomes a unit without a label."""
    labels = {}
    position = 0
    for start, end, fields in [*records, Record(len(text), len(text), ("",))]:
        if start < position:
            continue
        if remnant := text[position:start].lstrip():
            labels[start - len(remnant)] = ""
        if start < end:
            labels[start] = fields[0]
        position = end
    return labels


def _records(doc: Doc, spans: list[Span], layer: str) -> list[Record]:
    tokens = word_tokens(doc)
    records = []
    covered = 0
    for span in spans:
        store.bounds(doc, span)
        start, end = tokens.searchsorted((span.start, span.end)).tolist()
        if start == end:
            continue
        if start != covered:
            fault = "overlaps the one before" if start < covered else "leaves a gap before it"
            raise ValueError(
                f"The {layer} must cover each non-space token once, in order: "
                f"{span.text[:40]!r} at token {span.start} {fault}."
            )
        trimmed = doc[tokens[start] : tokens[end - 1] + 1]
        records.append(Record(trimmed.start_char, trimmed.end_char, (span.label_,)))
        covered = end
    if covered < len(tokens):
        raise ValueError(
            f"The {layer} must cover each non-space token once, in order: "
            f"they stop before token {tokens[covered]}."
        )
    return records
