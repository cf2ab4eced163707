"""A pipeline with adapters, stored as only what it has learned, in half precision."""

from pathlib import Path
from typing import Any

import safetensors.torch
import spacy
import srsly
from spacy.language import Language
from torch import nn

from ..pipeline.base import discourse_pipes
from .corpora.terms import FIELDS

DESCRIPTION = "description.json"
FORMAT_VERSION = 2


def save_compact(nlp: Language, folder: Path) -> None:
    encoder: Any = nlp.get_pipe("transformer").model  # type: ignore[attr-defined]
    if encoder.adapters is None:
        raise ValueError("This pipeline has no adapters. Train it with a rank above 0.")
    heads = {pipe.name: pipe.model.attrs["get_head"]() for pipe in discourse_pipes(nlp)}
    folder.mkdir(parents=True, exist_ok=True)
    for name, module in {"transformer": encoder.adapters, **heads}.items():
        tensors = {key: tensor.half().contiguous() for key, tensor in module.state_dict().items()}
        safetensors.torch.save_file(tensors, folder / f"{name}.safetensors")
    config = nlp.config.interpolate()
    description = {
        "format": FORMAT_VERSION,
        "terms": {field: nlp.meta[field] for field in FIELDS if field in nlp.meta},
        "config": {"nlp": config["nlp"], "components": config["components"]},
        "labels": {name: head.labels for name, head in heads.items()},
    }
    srsly.write_json(folder / DESCRIPTION, description)


def load_compact(folder: Path, base: str | None = None) -> Language:
    """`base` is a folder that holds the base model, which otherwise comes from the hub."""
    description = srsly.read_json(folder / DESCRIPTION)
    if description["format"] > FORMAT_VERSION:
        raise ValueError(f"{folder} was saved by a newer release of spacy-discourse.")
    config = spacy.util.load_config(spacy.language.DEFAULT_CONFIG_PATH).merge(description["config"])
    if base:
        config["components"]["transformer"]["model"]["name"] = base
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.meta.update(description["terms"])
    encoder: Any = nlp.get_pipe("transformer").model  # type: ignore[attr-defined]
    encoder.initialize()
    modules: dict[str, nn.Module] = {"transformer": encoder.adapters}
    for pipe in discourse_pipes(nlp):
        head = modules[pipe.name] = pipe.model.attrs["get_head"]()
        head.build(encoder.get_dim("nO"), description["labels"][pipe.name])
    for name, module in modules.items():
        module.load_state_dict(safetensors.torch.load_file(folder / f"{name}.safetensors"))
    return nlp
