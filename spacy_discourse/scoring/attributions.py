"""Attributions, and those derived from them for relations and their arguments."""

from spacy.tokens import Span

from ..annotations.attributions import AttributionIndex, get_attributions
from ..annotations.relations import get_relations
from ..annotations.types import Attribution
from .counts import Counts, matches, overlap, ratio
from .offsets import Characters, Offsets, partly_agree


def count_attributions(predicted: Offsets, gold: Offsets) -> Counts:
    """Contents, exact and partial; and the source and the cue of those that partly match."""
    found, wanted = (
        [(side.characters([a.content]), a) for a in get_attributions(side.doc) or []]
        for side in (predicted, gold)
    )
    counts = overlap("attributions", (c for c, _ in found), (c for c, _ in wanted))
    pairs = [(a, b) for a, b in match_attributions(predicted, gold) if b]
    counts |= matches("attributions_partial", len(pairs), predicted=len(found), gold=len(wanted))
    for part in ("source", "cue"):
        spans = [(getattr(a, part), getattr(b, part)) for a, b in pairs if getattr(b, part)]
        sides = [(signal_characters(predicted, a), signal_characters(gold, b)) for a, b in spans]
        counts |= ratio(f"attribution_{part}_acc", sum(a == b for a, b in sides), len(sides))
        shared = sum(bool(a & b) for a, b in sides)
        counts |= ratio(f"attribution_{part}_partial_acc", shared, len(sides))
    return counts | _count_derived(predicted, gold)


def match_attributions(
    predicted: Offsets, gold: Offsets
) -> list[tuple[Attribution, Attribution | None]]:
    """Each predicted attribution, with the gold one whose content partly agrees with its own."""
    unmatched = {a: gold.characters([a.content]) for a in get_attributions(gold.doc) or []}
    pairs = []
    for found in get_attributions(predicted.doc) or []:
        content = predicted.characters([found.content])
        options = (a for a, other in unmatched.items() if partly_agree(content, other))
        match = min(options, key=lambda a: len(content ^ unmatched[a]), default=None)
        pairs.append((found, match))
        if match:
            del unmatched[match]
    return pairs


def _count_derived(predicted: Offsets, gold: Offsets) -> Counts:
    """Over gold relations and arguments: F1 of not being the writer's, with the right source."""
    index = AttributionIndex(get_attributions(predicted.doc) or [])
    relations = get_relations(gold.doc) or []
    units = {
        "relation": [
            (
                [*r.arg1.spans, *r.arg2.spans, *(r.connective.spans if r.connective else [])],
                r.attribution,
            )
            for r in relations
        ],
        "argument": [(a.spans, a.attribution) for r in relations for a in (r.arg1, r.arg2)],
    }
    counts: Counts = {}
    for name, items in units.items():
        right = given = 0
        for spans, wanted in items:
            bounds = [edge for span in spans for edge in gold.of(span)]
            whole = predicted.span(min(bounds), max(bounds))
            found = index.covering(whole.start, whole.end)
            given += found is not None
            if found and wanted:
                sources = (
                    signal_characters(predicted, found.source),
                    signal_characters(gold, wanted.source),
                )
                right += bool(sources[0] & sources[1]) or sources[0] == sources[1]
        total = sum(wanted is not None for _, wanted in items)
        counts |= matches(f"derived_{name}_attribution", right, predicted=given, gold=total)
    return counts


def signal_characters(side: Offsets, span: Span | None) -> Characters:
    return side.characters([] if span is None else [span])
