"""What follows from a tree's nuclearity: dependencies, salience and attributed content."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Span

from .senses import relation_class
from .types import RstNode


class Dependency(NamedTuple):
    """An EDU and the one that it depends on. Both of the latter are None for the root."""

    edu: Span
    head: Span | None
    relation: str | None


def promotion_set(node: RstNode) -> list[Span]:
    """The EDUs that are reached from this node through nuclei alone (Marcu 1997)."""
    edus, stack = [], [node]
    while stack:
        node = stack.pop()
        stack.extend(reversed(node.nuclei))
        edus += [] if node.children else [node.span]
    return edus


def rst_dependencies(tree: RstNode) -> list[Dependency]:
    """One for each EDU, in text order. Later nuclei depend on the first (Li et al. 2014)."""
    heads: dict[int, Span] = {}
    dependencies = []
    for node in reversed(list(tree.walk())):
        main = next(iter(node.nuclei), None)
        head = heads[id(node)] = node.span if main is None else heads[id(main)]
        others = (child for child in node.children if child is not main)
        dependencies += [Dependency(heads[id(child)], head, node.relation) for child in others]
    dependencies.append(Dependency(heads[id(tree)], None, None))
    return sorted(dependencies, key=lambda dependency: dependency.edu.start)


def edu_salience(tree: RstNode) -> list[float]:
    """For each EDU, how near the root it is promoted (Marcu 2000).

    1 is the root's promotion set. Each level further down costs one over the tree's height.
    """
    levels, height = [], 1
    # A node, its depth, and the depth of the highest node that its nuclei are promoted to.
    stack = [(tree, 0, 0)]
    while stack:
        node, depth, promoted = stack.pop()
        height = max(height, depth + 1)
        levels += [] if node.children else [promoted]
        for child in reversed(node.children):
            stack.append((child, depth + 1, depth + 1 if child is node.satellite else promoted))
    return [1 - level / height for level in levels]


def attribution_sides(tree: RstNode) -> Iterator[tuple[Span, RstNode]]:
    """For each attribution in the tree, what is attributed and the satellite that does so."""
    for node in tree.walk():
        if node.satellite and relation_class(node.relation or "") == "attribution":
            yield node.nuclei[0].span, node.satellite
