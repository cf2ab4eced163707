"""Discourse analysis for spaCy: topics, clauses, connectives, relations, trees and anaphora."""

import spacy
from spacy.language import Language

from .annotations.extensions import register_extensions
from .annotations.types import Argument, Center, Connective, Mention, Relation, RstNode
from .formats.json import from_json, to_json

__all__ = [
    "Argument",
    "Center",
    "Connective",
    "Mention",
    "Relation",
    "RstNode",
    "from_json",
    "load",
    "to_json",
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
