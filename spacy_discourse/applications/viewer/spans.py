"""Annotations as labelled Spans, for displaCy."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span

from ...annotations.senses import level_two

LAYERS = ("segments", "edus", "connectives", "mention_chains")


def export_spans(doc: Doc, *layers: str, key: str = "sc") -> Doc:
    """A copy whose `spans[key]` holds these layers; connectives and chains by default."""
    if unknown := set(layers) - set(LAYERS):
        raise ValueError(f"There is no layer {min(unknown)!r} to export. Choose from {LAYERS}.")
    copy = doc.copy()
    copy.spans[key] = [
        Span(copy, span.start, span.end, label)
        for layer in layers or LAYERS[2:]
        for span, label in _labelled(layer, doc._.get(layer) or [])
    ]
    return copy


def _labelled(layer: str, values: list) -> Iterator[tuple[Span, str]]:
    for number, value in enumerate(values, start=1):
        if layer == "connectives":
            yield from ((span, level_two(value.sense or "connective")) for span in value.spans)
        elif layer == "mention_chains":
            yield from ((span, f"entity {number}") for span in value)
        else:
            yield value, value.label_ or f"{'EDU' if layer == 'edus' else 'topic'} {number}"
