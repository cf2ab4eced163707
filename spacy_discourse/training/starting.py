"""Start `spacy train` from a trained pipeline: to distil into it, or to fine-tune it."""

from typing import Any

import spacy
from spacy.language import Language

from ..models.reading import Labels
from ..pipeline.base import discourse_pipes
from .heads.base import Head

# A head keeps its labels if the corpus has no others of these kinds.
CLOSED_LABELS = ("tree_labels", "connective_senses", "relation_senses", "entity_types")


def start_from(nlp: Language, path: str) -> None:
    """Copy its encoder, and each part of its heads that still has the right shape."""
    source = spacy.load(path)
    if "transformer" not in source.pipe_names:
        raise ValueError(f"{path} is exported. Start from a pipeline that `spacy train` saved.")
    mine, theirs = (n.config.interpolate()["components"]["transformer"] for n in (nlp, source))
    for key in ("layers", "rank"):
        if mine["model"].get(key, 0) != (wanted := theirs["model"].get(key, 0)):
            raise ValueError(f"To start from {path}, set the encoder's {key} to {wanted}.")
    encoder: Any = nlp.get_pipe("transformer")
    encoder.model.from_bytes(source.get_pipe("transformer").model.to_bytes())  # type: ignore[attr-defined]
    heads = {pipe.name: pipe.model.attrs["get_head"]() for pipe in discourse_pipes(source)}
    for pipe in discourse_pipes(nlp):
        if pipe.name in heads:
            _inherit(pipe.model.attrs["get_head"](), heads[pipe.name])


def _inherit(head: Head, parent: Head) -> None:
    if head.width != parent.width:
        raise ValueError("The encoder in the config is not that of the pipeline to start from.")
    inherited = parent.labels if _covers(parent.labels, head.labels) else {}
    labels = {**head.labels, **{k: v for k, v in inherited.items() if k != "teacher_width"}}
    # What the parent has learned stays learned.
    untaught = [layer for layer in head.untaught if layer in parent.untaught]
    head.build(head.width, {**labels, "untaught": untaught})
    shapes = {name: tensor.shape for name, tensor in head.state_dict().items()}
    tensors = {k: v for k, v in parent.state_dict().items() if shapes.get(k) == v.shape}
    head.load_state_dict(tensors, strict=False)


def _covers(old: Labels, new: Labels) -> bool:
    def names(labels: Labels, kind: str) -> set[str]:
        rows = labels.get(kind, [])
        return {str(row[0] if kind == "relation_senses" else row) for row in rows}

    return all(names(new, kind) <= names(old, kind) for kind in CLOSED_LABELS)
