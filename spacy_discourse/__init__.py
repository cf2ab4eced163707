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
from .applications.chunks.chunking import Chunk, chunk
from .applications.cohesion import Coherence, Join, coherence
from .applications.reasons import Reason, why
from .applications.resolving import Edit, ResolvedText, resolve_text
from .applications.summaries.pieces import Piece
from .applications.summaries.summary import Summary, summarize
from .applications.viewer.page import Page, render
from .applications.viewer.spans import export_spans
from .applications.viewer.tree import tree_svg
from .formats.catalogue import read_docs, write_docs
from .formats.files import DroppedWarning
from .formats.json import from_json, to_json

__all__ = [
    "Argument",
    "Attribution",
    "Center",
    "Chunk",
    "Coherence",
    "Connective",
    "Dependency",
    "DroppedWarning",
    "Edit",
    "Join",
    "Mention",
    "Page",
    "Piece",
    "Primitives",
    "Reason",
    "Relation",
    "ResolvedText",
    "RstNode",
    "Summary",
    "TopicGap",
    "chunk",
    "coherence",
    "compatible_senses",
    "edu_salience",
    "export_spans",
    "from_json",
    "hierarchical_scores",
    "load",
    "primitives_of",
    "promotion_set",
    "read_docs",
    "render",
    "resolve_text",
    "rst_dependencies",
    "summarize",
    "to_json",
    "tree_svg",
    "why",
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
