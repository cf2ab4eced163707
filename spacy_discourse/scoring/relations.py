"""End-to-end F1 of PDTB relations: both arguments and the level-2 sense."""

from collections import defaultdict
from operator import eq

from ..annotations.relations import get_relations
from ..annotations.senses import level_two
from ..annotations.types import Relation
from .counts import Counts, matches
from .offsets import Characters, Offsets, partly_agree

Arguments = tuple[Characters, Characters]
# The arguments, and the labels of which any counts.
Item = tuple[Arguments, set[str]]


def count_relations(predicted: Offsets, gold: Offsets) -> Counts:
    """All relations, explicit ones and the others; and the same for their arguments alone."""
    sides = by_arguments(predicted), by_arguments(gold)
    counts: Counts = {}
    for kind, explicit in (("", {True, False}), ("explicit_", {True}), ("non_explicit_", {False})):
        found, wanted = (_items(side, explicit) for side in sides)
        for suffix, agree in (("", eq), ("_partial", partly_agree)):
            pairs = [
                (i, j)
                for i, (mine, _) in enumerate(found)
                for j, (theirs, _) in enumerate(wanted)
                if not mine[1].isdisjoint(theirs[1]) and all(map(agree, mine, theirs))
            ]
            labelled = [(i, j) for i, j in pairs if found[i][1] & wanted[j][1]]
            totals = {"predicted": len(found), "gold": len(wanted)}
            counts |= matches(f"{kind}relations{suffix}", _one_to_one(labelled), **totals)
            if kind:
                counts |= matches(f"{kind}arguments{suffix}", _one_to_one(pairs), **totals)
    return counts


def by_arguments(side: Offsets) -> dict[Arguments, list[Relation]]:
    """The relations of each pair of arguments. A gold pair can have two senses."""
    relations = defaultdict(list)
    for relation in get_relations(side.doc) or []:
        arguments = side.characters(relation.arg1.spans), side.characters(relation.arg2.spans)
        relations[arguments].append(relation)
    return relations


def label_of(relation: Relation) -> str:
    return level_two(relation.sense) if relation.sense else relation.type


def _items(relations: dict[Arguments, list[Relation]], explicit: set[bool]) -> list[Item]:
    items = (
        (arguments, {label_of(r) for r in group if (r.type == "Explicit") in explicit} - {"NoRel"})
        for arguments, group in relations.items()
    )
    return [item for item in items if item[1]]


def _one_to_one(pairs: list[tuple[int, int]]) -> int:
    matched: dict[int, int] = {}
    taken = set()
    for found, wanted in pairs:
        if found not in matched and wanted not in taken:
            matched[found] = wanted
            taken.add(wanted)
    return len(matched)
