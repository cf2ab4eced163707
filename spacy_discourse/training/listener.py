"""The Thinc model of a component in training: a listener, and a PyTorch head on top."""

import logging
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import safetensors.torch
import srsly
import torch
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, PyTorchWrapper_v3

from ..annotations.store import is_set
from ..encoder.words import Floats, Words
from ..models.reading import Reading
from .gold import Gold
from .heads.base import Head
from .heads.boundaries import TEACHER_VECTORS, BoundaryHead
from .heads.connectives import ConnectiveHead
from .heads.coreference import CoreferenceHead
from .heads.relator import RelatorHead
from .heads.topics import TopicHead

HEADS: dict[str, type[Head]] = {
    "vectors": Head,
    "topics": TopicHead,
    "boundaries": BoundaryHead,
    "connectives": ConnectiveHead,
    "relations": RelatorHead,
    "coreference": CoreferenceHead,
}

logger = logging.getLogger("spacy")


def build_head(
    tok2vec: Model[list[Doc], list[Floats]],
    task: str,
    hidden: int,
    dropout: float,
    rate_scale: float,
) -> Model[list[Doc], list[Reading]]:
    if task not in HEADS:
        raise ValueError(f"There is no head for the task {task!r}. Choose from {list(HEADS)}.")
    head = HEADS[task](hidden, dropout)
    wrapper = PyTorchWrapper_v3(head, serialize_model=_to_bytes, deserialize_model=_from_bytes)
    return Model(
        f"{task}-head",
        _forward,
        init=_initialize,
        layers=[tok2vec, wrapper],
        attrs={"get_loss": _get_loss, "get_head": lambda: head, "learn_rate_scale": rate_scale},
    )


def _initialize(model: Model, X: None, Y: list[Example]) -> None:
    tok2vec, head = model.layers[0], model.attrs["get_head"]()
    width = next(node.get_dim("nO") for node in tok2vec.walk() if node.has_dim("nO"))
    examples = dict.fromkeys(Y)
    golds = [Gold(eg, words) for eg in examples if len(words := Words.of(eg.predicted))]
    references = [gold.doc for gold in golds]
    untaught = [
        layer for layer, need in head.needs.items() if not any(is_set(d, need) for d in references)
    ]
    head.build(width, {**head.find_labels(references), "untaught": untaught})
    # A dry run finds what the loss will have to leave out. Model labels always fit.
    with torch.no_grad():
        for gold in (gold for gold in golds if TEACHER_VECTORS not in gold.doc.user_data):
            head(torch.zeros(len(gold.words), width, device=head.device), gold)
    for what, count in sum((gold.skipped for gold in golds), Counter[str]()).items():
        logger.warning("%s skips %s: %d", model.name, what, count)


def _forward(
    model: Model, docs: list[Doc], is_train: bool
) -> tuple[list[Reading], Callable[[list[Floats]], Any]]:
    # The listener would answer with zeros.
    if not is_train and any(getattr(doc._, "trf_data", None) is None for doc in docs):
        raise ValueError(f"{model.name} needs its transformer component to run before it.")
    ops, head = model.ops, model.attrs["get_head"]()
    if not any(len(doc) for doc in docs):
        # spacy-transformers cannot pool a batch without tokens.
        nothing = np.zeros((0, head.width), dtype=np.float32)
        return [Reading(doc, Words.of(doc), nothing, head) for doc in docs], lambda _: []
    by_token, backprop = model.layers[0](docs, is_train)
    texts = [Words.of(doc) for doc in docs]
    readings = [
        Reading(doc, words, ops.to_numpy(vectors)[words.tokens], head)
        for doc, words, vectors in zip(docs, texts, by_token, strict=True)
    ]

    def backprop_words(d_vectors: list[Floats]) -> Any:
        d_by_token = [ops.alloc(vectors.shape) for vectors in by_token]
        for d_tokens, words, d_words in zip(d_by_token, texts, d_vectors, strict=True):
            d_tokens[words.tokens] = d_words
        return backprop(d_by_token)

    return readings, backprop_words


def _get_loss(
    model: Model, examples: list[Example], readings: list[Reading]
) -> tuple[float, list[Floats]]:
    """Run the head forward and backward; return its loss and the gradient of the vectors."""
    ops: Any = model.ops
    total, gradients = 0.0, []
    for example, reading in zip(examples, readings, strict=True):
        gradient = vectors = ops.asarray(reading.vectors)
        if len(reading.words):
            loss, backprop = model.layers[1].begin_update((vectors, Gold(example, reading.words)))
            gradient, _ = backprop(ops.asarray1f([1.0]))
            total += float(loss[0])
        gradients.append(gradient)
    return total, gradients


def _to_bytes(head: Head) -> bytes:
    state = safetensors.torch.save({k: v.clone() for k, v in head.state_dict().items()})
    return srsly.msgpack_dumps({"width": head.width, "labels": head.labels, "state": state})


def _from_bytes(head: Head, data: bytes, device: torch.device) -> Head:
    saved = srsly.msgpack_loads(data)
    head.build(saved["width"], saved["labels"])
    head.load_state_dict(safetensors.torch.load(saved["state"]))
    return head.to(device)
