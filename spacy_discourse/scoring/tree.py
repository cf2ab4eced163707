"""Original Parseval: one item for each internal node of the binarised tree, the root included."""

from ..annotations.senses import relation_class
from ..annotations.tree import binary_nodes, get_tree
from .counts import Counts, overlap
from .offsets import Offsets

FIELDS = {
    "rst_span": ("span",),
    "rst_nuclearity": ("span", "nuclearity"),
    "rst_relation": ("span", "class"),
    "rst_full": ("span", "nuclearity", "class"),
    "rst_full_fine": ("span", "nuclearity", "relation"),
}


def count_tree(predicted: Offsets, gold: Offsets) -> Counts:
    found, wanted = _items(predicted), _items(gold)
    counts: Counts = {}
    for name, fields in FIELDS.items():
        sides = ([tuple(item[f] for f in fields) for item in items] for items in (found, wanted))
        counts |= overlap(name, *sides)
    return counts


def _items(side: Offsets) -> list[dict[str, object]]:
    return [
        {
            "span": (side.of(left)[0], side.of(right)[1]),
            "nuclearity": node.nuclearity,
            "class": relation_class(node.relation or ""),
            "relation": node.relation,
        }
        for left, right, node in binary_nodes(get_tree(side.doc))
    ]
