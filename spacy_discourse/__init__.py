"""Discourse analysis for spaCy: topics, clauses, connectives, relations, trees and anaphora."""

import spacy
from spacy.language import Language

from .algorithms.primitives import Primitives, compatible_senses, hierarchical_scores, primitives_of
from .annotations.extensions import register_extensions
from .annotations.nuclearity import Dependency, edu_salience, promotion_set, rst_dependencies
from .annotations.types import (
    Argument,
    Attribution,
    Center,
    Connective,
    Mention,
    Relation,
    RstNode,
    TopicGap,
)
from .formats.catalogue import read_docs, write_docs
from .formats.files import DroppedWarning
from .formats.json import from_json, to_json

__all__ = [
    "Argument",
    "Attribution",
    "Center",
    "Connective",
    "Dependency",
    "DroppedWarning",
    "Mention",
    "Primitives",
    "Relation",
    "RstNode",
    "TopicGap",
    "compatible_senses",
    "edu_salience",
    "from_json",
    "hierarchical_scores",
    "load",
    "primitives_of",
    "promotion_set",
    "read_docs",
    "rst_dependencies",
    "to_json",
    "write_docs",
]

COMPONENTS = (
    "edu_segmenter",
    "texttiler",
    "connective_tagger",
    "discourse_relator",
    "centering_coref",
)

register_extensions()


def load() -> Language:
    """All five components, with the bundled weights, on a blank English pipeline."""
    # Not at the top: reading stored annotations needs no ONNX Runtime.
    from .models.weights import bundled_weights

    nlp = spacy.blank("en")
    nlp.meta.update(bundled_weights().manifest["terms"], name="discourse_sm")
    for name in COMPONENTS:
        nlp.add_pipe(name)
    return nlp
