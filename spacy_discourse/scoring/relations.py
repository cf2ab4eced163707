"""End-to-end F1 of PDTB relations: both arguments and the level-2 sense."""

from collections import defaultdict

from ..annotations.relations import get_relations
from ..annotations.senses import level_two
from ..annotations.types import Argument
from .counts import Counts, matches
from .offsets import Offsets

# A partial match needs this F1 between the letters and digits of each pair of arguments.
PARTIAL_OVERLAP = 0.7

Characters = frozenset[int]
# Arg1, Arg2, and the senses of which any counts.
Item = tuple[Characters, Characters, set[str]]


def count_relations(predicted: Offsets, gold: Offsets) -> Counts:
    found, wanted = _items(predicted), _items(gold)
    counts: Counts = {}
    for name, threshold in (("relations", 1.0), ("relations_partial", PARTIAL_OVERLAP)):
        unmatched = list(wanted)
        for item in found:
            match = next((other for other in unmatched if _agree(item, other, threshold)), None)
            if match:
                unmatched.remove(match)
        correct = len(wanted) - len(unmatched)
        counts |= matches(name, correct, predicted=len(found), gold=len(wanted))
    return counts


def _items(side: Offsets) -> list[Item]:
    def characters(argument: Argument) -> Characters:
        positions = (i for span in argument.spans for i in range(*side.of(span)))
        return frozenset(i for i in positions if side.text[i].isalnum())

    senses = defaultdict(set)
    for relation in get_relations(side.doc) or []:
        if relation.type != "NoRel":
            label = level_two(relation.sense) if relation.sense else relation.type
            senses[characters(relation.arg1), characters(relation.arg2)].add(label)
    return [(first, second, labels) for (first, second), labels in senses.items()]


def _agree(found: Item, wanted: Item, threshold: float) -> bool:
    return not found[2].isdisjoint(wanted[2]) and all(
        2 * len(mine & theirs) >= threshold * (len(mine) + len(theirs))
        for mine, theirs in zip(found[:2], wanted[:2], strict=True)
    )
