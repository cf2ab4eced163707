"""What the formats of RST trees share: satellites around a nucleus, forests and dependencies."""

from collections import defaultdict
from itertools import groupby, pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..annotations.extensions import get_edus, set_edus
from ..annotations.tree import FOREST_RELATION, get_tree, join, set_tree
from ..annotations.types import RstNode

# What a file calls a relation that has no label.
UNNAMED = "unspecified"


class Arc(NamedTuple):
    """How an EDU hangs on its head. Of a head's arcs, those of lower `depth` attach first."""

    head: int  # counted from 1; 0 for a root
    relation: str
    is_multinuclear: bool
    depth: int | None


def adjoined(children: list[RstNode], nuclearity: str, relation: str | None) -> RstNode:
    for left, right in pairwise(children):
        between = left.span.doc[left.span.end : right.span.start]
        if left.span.end > right.span.start or not all(token.is_space for token in between):
            raise ValueError(f"{relation} joins units that are not next to each other")
    return join(children, nuclearity, relation, 1.0)


def with_satellites(nucleus: RstNode, satellites: list[tuple[str, RstNode]]) -> RstNode:
    """Several satellites nest: those that follow first, and on each side the nearest first."""
    start = nucleus.span.start

    def order(item: tuple[str, RstNode]) -> tuple[bool, int]:
        return item[1].span.start < start, abs(item[1].span.start - start)

    for relation, satellite in sorted(satellites, key=order):
        if satellite.span.start < start:
            nucleus = adjoined([satellite, nucleus], "SN", relation)
        else:
            nucleus = adjoined([nucleus, satellite], "NS", relation)
    return nucleus


def set_forest(doc: Doc, roots: list[RstNode]) -> None:
    """Units without any relation are EDUs of a Doc whose tree is unknown."""
    roots = sorted(roots, key=lambda root: root.span.start)
    if len(roots) == 1 or any(root.children for root in roots):
        set_tree(doc, join(roots, "NN", FOREST_RELATION, 0.0))
    else:
        set_edus(doc, [root.span for root in roots])


def forest_of(doc: Doc) -> list[RstNode]:
    """The reverse of `set_forest`."""
    if (tree := get_tree(doc)) is not None:
        return tree.children if (tree.relation, tree.score) == (FOREST_RELATION, 0) else [tree]
    if (edus := get_edus(doc)) is None:
        raise ValueError("it has no EDUs, which this format needs. Analyse it with `parse`.")
    return [RstNode(edu) for edu in edus]


def arcs_of(roots: list[RstNode]) -> list[tuple[Span, Arc]]:
    """Each EDU's dependency (Li et al. 2014), with the depth that makes it reversible."""
    edus = [leaf.span for root in roots for leaf in root.leaves()]
    numbers = {edu.start: number for number, edu in enumerate(edus, start=1)}
    arcs = dict.fromkeys(numbers.values(), Arc(0, "ROOT", False, 0))
    # Each node's head EDU, and how many nodes that EDU heads below it.
    heads: dict[int, tuple[int, int]] = {}
    for node in (node for root in roots for node in reversed(list(root.walk()))):
        if not node.children:
            heads[id(node)] = numbers[node.span.start], 0
            continue
        main = node.nuclei[0]
        head, depth = heads[id(main)]
        heads[id(node)] = head, depth + 1
        arc = Arc(head, node.relation or UNNAMED, node.nuclearity == "NN", depth)
        arcs.update((heads[id(child)][0], arc) for child in node.children if child is not main)
    return list(zip(edus, arcs.values(), strict=True))


def set_arcs(doc: Doc, edus: list[Span], arcs: list[Arc]) -> None:
    dependents = defaultdict(list)
    for number, arc in enumerate(arcs, start=1):
        if not 0 <= arc.head <= len(arcs):
            raise ValueError(f"unit {number} depends on {arc.head}, which does not exist.")
        dependents[arc.head].append(number)
    order = list(dependents[0])
    for number in order:
        order += dependents[number]
    if len(order) < len(arcs):
        raise ValueError(f"unit {min({*range(1, len(arcs) + 1)} - {*order})} hangs on a cycle.")
    subtrees: dict[int, RstNode] = {}
    for head in reversed(order):
        attached = [(arcs[number - 1], subtrees.pop(number)) for number in dependents[head]]
        try:
            subtrees[head] = _attach(RstNode(edus[head - 1]), attached)
        except ValueError as error:
            raise ValueError(f"unit {head}: {error}.") from error
    set_forest(doc, list(subtrees.values()))


def _attach(node: RstNode, dependents: list[tuple[Arc, RstNode]]) -> RstNode:
    """The dependents on each side attach outward. Their depths interleave the two sides."""
    start = node.span.start
    before = [item for item in dependents if item[1].span.start < start]
    after = [item for item in dependents if item[1].span.start > start]
    # A step for each satellite and for each run of nuclei, with the next step last.
    left, right = (
        [
            (arc, [child for _, child in group])
            for (arc, _), group in groupby(side, lambda d: (d[0], d[0].is_multinuclear or id(d[1])))
        ]
        for side in (before, after)
    )
    right.reverse()
    while left or right:
        is_left = not right or (bool(left) and (left[-1][0].depth or 0) < (right[-1][0].depth or 0))
        arc, children = (left if is_left else right).pop()
        nuclearity = "NN" if arc.is_multinuclear else "SN" if is_left else "NS"
        children = [*children, node] if is_left else [node, *children]
        node = adjoined(children, nuclearity, arc.relation)
    return node
