import numpy as np

from ..annotations import store
from ..annotations.extensions import get_edus
from ..annotations.relations import get_connectives, set_connectives, set_relations
from ..annotations.tree import set_tree
from ..models.connectives import predict_connectives
from ..models.reading import Reading
from ..models.relations import predict_relations
from ..models.tree import predict_tree
from ..models.units import Units
from .base import DiscoursePipe
from .edu_segmenter import add_edus


class DiscourseRelator(DiscoursePipe):
    """Finds PDTB relations and the RST tree, over the Doc's EDUs and connectives or its own."""

    factory = "discourse_relator"
    layers = ("relations", "rst_tree")
    prerequisites = ("edus", "connectives")

    def annotate(self, reading: Reading) -> None:
        doc, words = reading.doc, reading.words
        if not store.is_set(doc, "edus"):
            add_edus(reading)
        if not store.is_set(doc, "connectives"):
            set_connectives(doc, predict_connectives(reading))
        ranges = np.array([words.range_of(edu) for edu in get_edus(doc) or []])
        units = Units.of(words, ranges, reading.sentence_ids())
        [states] = reading.network.run(
            "unit_states", vectors=reading.vectors, ranges=ranges, breaks=units.breaks
        )
        # Weights whose corpus lacked one of the layers have no labels for it, and leave it unset.
        labels = reading.network.labels
        if self.wants(doc, "rst_tree") and labels["tree_labels"]:
            set_tree(doc, predict_tree(reading, units, states))
        if self.wants(doc, "relations") and labels["relation_senses"]:
            connectives = get_connectives(doc) or []
            set_relations(doc, predict_relations(reading, units, states, connectives))
