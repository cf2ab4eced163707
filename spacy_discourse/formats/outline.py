"""The analysis as plain text, for people to read."""

from collections.abc import Iterator

from spacy.tokens import Doc

from ..annotations.attributions import get_attributions
from ..annotations.centers import get_centers
from ..annotations.extensions import get_segments
from ..annotations.mentions import get_chains
from ..annotations.relations import get_relations
from ..annotations.tree import get_tree
from .strings import excerpt, one_line


def to_outline(doc: Doc) -> str:
    sections = {
        "Topics": _topics(doc),
        "Tree (N nucleus, S satellite)": _tree(doc),
        "Relations": _relations(doc),
        "Attributions": _attributions(doc),
        "Mention chains": _chains(doc),
        "Centers": _centers(doc),
    }
    blocks = (
        "\n  ".join([title, *(list(lines) or ["(none)"])]) for title, lines in sections.items()
    )
    return "\n\n".join(blocks)


def _topics(doc: Doc) -> Iterator[str]:
    for number, segment in enumerate(get_segments(doc) or [], start=1):
        label = f"[{one_line(segment.label_)}] " if segment.label_ else ""
        yield f"{number}. {label}{excerpt(segment.text)}"


def _tree(doc: Doc) -> Iterator[str]:
    tree = get_tree(doc)
    stack = [] if tree is None else [(tree, "", "")]
    while stack:
        node, branch, indent = stack.pop()
        yield branch + (node.relation or "" if node.children else one_line(node.span.text))
        for child in reversed(node.children):
            fork, trunk = ("└", " ") if child is node.children[-1] else ("├", "│")
            role = "S" if child is node.satellite else "N"
            stack.append((child, f"{indent}{fork}{role} ", f"{indent}{trunk}  "))


def _relations(doc: Doc) -> Iterator[str]:
    for relation in get_relations(doc) or []:
        signal = relation.connective and f'"{one_line(relation.connective.text)}"'
        inserted = relation.implicit_connective and f"[{relation.implicit_connective}]"
        parts = relation.type, relation.sense, signal or inserted, f"({relation.score:.2f})"
        yield " ".join(part for part in parts if part)
        yield f"  Arg1: {one_line(relation.arg1.text)}"
        yield f"  Arg2: {one_line(relation.arg2.text)}"


def _attributions(doc: Doc) -> Iterator[str]:
    for attribution in get_attributions(doc) or []:
        source = excerpt(attribution.source.text) if attribution.source else "(unnamed)"
        cue = f" {one_line(attribution.cue.text)}" if attribution.cue else ""
        yield f"{source}{cue}: {excerpt(attribution.content.text)}"


def _chains(doc: Doc) -> Iterator[str]:
    for chain in get_chains(doc) or []:
        yield " ← ".join(excerpt(span.text) for span in chain)


def _centers(doc: Doc) -> Iterator[str]:
    for center in get_centers(doc) or []:
        backward = "" if center.backward is None else f"  (Cb: {excerpt(center.backward.text)})"
        yield f"{center.transition:<13}  {excerpt(center.utterance.text)}{backward}"
