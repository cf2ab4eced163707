"""Storage of the RST tree: one record for each internal node, over the stored EDUs."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spacy.tokens import Doc, Span

from . import store
from .partitions import get_partition, get_units, set_partition
from .store import Record
from .types import RstNode

# GUM's label for units that stand together without any relation.
FOREST_RELATION = "joint-other"


def join(children: list[RstNode], nuclearity: str, relation: str | None, score: float) -> RstNode:
    """The node over adjacent children, or the child itself if it is alone."""
    if len(children) == 1:
        return children[0]
    first, last = children[0].span, children[-1].span
    return RstNode(first.doc[first.start : last.end], children, nuclearity, relation, score)


def build_tree(
    edus: list[Span], splits: list[list[int]], labels: Sequence[Sequence[str]], scores: list[float]
) -> RstNode:
    """From a decoder's rows of (start, split, end), and their (nuclearity, relation)."""
    subtrees = {(i, i + 1): RstNode(edu) for i, edu in enumerate(edus)}
    decisions = list(zip(splits, labels, scores, strict=True))
    for (start, split, end), (nuclearity, relation), score in reversed(decisions):
        left, right = subtrees.pop((start, split)), subtrees.pop((split, end))
        # Decoders binarise multinuclear nodes to the right; this undoes it.
        is_tail = (right.nuclearity, right.relation) == ("NN", relation) and nuclearity == "NN"
        children = [left, *(right.children if is_tail else [right])]
        subtrees[start, end] = join(children, nuclearity, relation, score)
    return subtrees[0, len(edus)]


def binary_nodes(tree: RstNode | None) -> Iterator[tuple[Span, Span, RstNode]]:
    """The left and the right side of each split, multinuclear nodes binarised to the right."""
    for node in tree.walk() if tree else ():
        for left, right in pairwise(node.children):
            yield left.span, node.span.doc[right.span.start : node.span.end], node


def get_tree(doc: Doc) -> RstNode | None:
    """The tree. A sliced or joined Doc holds several, and they get a root of score 0."""
    records = store.read(doc, "rst_tree")
    units = None if records is None else get_units(doc, "edus")
    if records is None or not units:
        return None
    starts = [start for start, _ in units]
    # By first EDU: where each finished subtree ends, and its root if any token is left to it.
    subtrees = {i: (i + 1, RstNode(span) if span else None) for i, (_, span) in enumerate(units)}

    def take(first: int, stop: int) -> list[RstNode]:
        nodes = []
        while first < stop and first in subtrees:
            first, node = subtrees.pop(first)
            nodes += [node] if node else []
        return nodes

    # Reverse text order, inner nodes first, reaches every child before its parent.
    for start, end, (nuclearity, relation, score) in reversed(records):
        first, stop = bisect_left(starts, start), bisect_left(starts, end)
        children = take(first, stop)
        subtrees[first] = stop, join(children, nuclearity, relation, score) if children else None
    return join(take(0, len(units)), "NN", FOREST_RELATION, 0.0)


def set_tree(doc: Doc, tree: RstNode | None) -> None:
    """Store a tree. Its leaves become the EDUs."""
    if tree is None:
        store.write(doc, "rst_tree", None)
        return
    records = []
    for node in tree.walk():
        if node.children:
            first, last = node.children[0].span, node.children[-1].span
            if (node.span.start, node.span.end) != (first.start, last.end):
                raise ValueError(f"The span of {node!r} must run from its first child to its last.")
            fields = (node.nuclearity, node.relation, float(node.score))
            records.append(Record(*_trimmed_bounds(doc, node), fields))
    leaves = tree.leaves()
    edus = get_partition(doc, "edus") or []
    if [_trimmed_bounds(doc, leaf) for leaf in leaves] != [store.bounds(doc, edu) for edu in edus]:
        set_partition(doc, [leaf.span for leaf in leaves], "edus")
    store.write(doc, "rst_tree", records)


def _trimmed_bounds(doc: Doc, node: RstNode) -> tuple[int, int]:
    span = node.span
    while len(span) and span[0].is_space:
        span = span[1:]
    while len(span) and span[-1].is_space:
        span = span[:-1]
    return store.bounds(doc, span)
