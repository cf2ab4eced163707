"""Turn a trained PyTorch pipeline into one that runs on ONNX Runtime alone."""

import io
import shutil
import warnings
from enum import StrEnum
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Corpus
from torch import Tensor

from ..encoder.words import Words
from ..models.weights import TOKENIZER, Weights
from ..pipeline.base import discourse_pipes
from .calibration import calibrate_pipeline
from .corpora.terms import FIELDS
from .encoder import WindowedTransformer
from .heads.base import Stage
from .heads.layers import ints
from .quantization import quantize, smooth

SAMPLE_DOCS = 60


class Int8(StrEnum):
    """What is quantized. The heads gain from it only beside a small encoder."""

    NONE = "none"
    ENCODER = "encoder"
    ALL = "all"


class _Encoder(Stage):
    def __init__(self, transformer: Any) -> None:
        super().__init__()
        self.transformer = transformer
        transformer.set_attn_implementation("eager")

    def forward(self, ids: Tensor, types: Tensor) -> Tensor:
        return self.transformer(input_ids=ids, token_type_ids=types).last_hidden_state

    def sample_inputs(self) -> dict[str, Tensor]:
        return {"ids": ints(1, 8) + 3, "types": ints(1, 8)}


def export_weights(trained: Language, samples: list[Doc], int8: Int8 = Int8.ENCODER) -> Weights:
    """The samples calibrate the encoder for int8."""
    encoder: WindowedTransformer = trained.get_pipe("transformer").model  # type: ignore[attr-defined]
    openings = (encoder.windower(Words.of(doc))[0] for doc in samples)
    adapters, base = encoder.adapters, encoder.transformer
    merged = adapters.merged_into(base) if adapters else base
    stages: dict[str, Any] = {"encoder": _Encoder(smooth(merged, openings))}
    labels: dict[str, list[Any]] = {"untaught": []}
    for pipe in discourse_pipes(trained):
        if not pipe.is_trainable:
            raise ValueError(f"{pipe.name} was not trained on this pipeline's encoder.")
        head = pipe.model.attrs["get_head"]()
        labels.update(head.labels, untaught=labels["untaught"] + head.untaught)
        stages.update(head.stages)
    graphs = ((name, _trace(stage)) for name, stage in stages.items())
    files = {f"{name}.onnx": quantize(g) if int8 in (Int8.ALL, name) else g for name, g in graphs}
    files[TOKENIZER] = encoder.tokenizer.backend_tokenizer.to_str().encode()
    terms = {field: trained.meta[field] for field in FIELDS if field in trained.meta}
    windows = encoder.window_settings
    return Weights.create(files, lang=trained.lang, terms=terms, windows=windows, labels=labels)


def export_pipeline(trained: Language, samples: list[Doc], int8: Int8 = Int8.ENCODER) -> Language:
    """The components that have learned something, with their settings, on exported weights."""
    weights = export_weights(trained, samples, int8)
    settings = {"nlp": {"tokenizer": trained.config["nlp"]["tokenizer"]}}
    nlp = spacy.blank(weights.manifest["lang"], config=settings)
    nlp.tokenizer.from_bytes(trained.tokenizer.to_bytes(exclude=["vocab"]))  # type: ignore[union-attr]
    nlp.meta.update(weights.manifest["terms"])
    configs = trained.config.interpolate()["components"]
    for pipe in (pipe for pipe in discourse_pipes(trained) if not pipe.is_untaught(weights.labels)):
        config = {k: v for k, v in configs[pipe.name].items() if k not in ("factory", "model")}
        exported: Any = nlp.add_pipe(pipe.factory, name=pipe.name, config=config)
        exported.model.attrs["weights"] = weights
    return nlp


def quantization_samples(nlp: Language, corpus: Path) -> list[Doc]:
    docs = [example.predicted for example in Corpus(corpus)(nlp)]
    return docs[:: max(1, len(docs) // SAMPLE_DOCS)]


def export_to_disk(
    trained: Path, corpus: Path, destination: Path, held_out: Path | None, int8: Int8
) -> None:
    if trained.resolve() == destination.resolve():
        raise ValueError("The exported pipeline must not replace the trained one.")
    source = spacy.load(trained)
    nlp = export_pipeline(source, quantization_samples(source, corpus), int8)
    if held_out:
        calibrate_pipeline(nlp, held_out)
    if (destination / "config.cfg").exists():
        shutil.rmtree(destination)
    nlp.to_disk(destination)


def copy_weights(exported: Path, destination: Path) -> None:
    weights = discourse_pipes(spacy.load(exported))[0].model.weights
    for stale in destination.glob("*.onnx"):
        stale.unlink()
    weights.to_disk(destination)


def _trace(stage: Stage) -> bytes:
    inputs = stage.sample_inputs()
    axes = {name: {i: f"{name}_{i}" for i in range(t.dim())} for name, t in inputs.items()}
    graph = io.BytesIO()
    with warnings.catch_warnings():
        # The tracer warns of data-dependent branches; a test holds both paths to equal results.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            stage.cpu().eval(),
            tuple(inputs.values()),
            graph,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=17,
            # The newer exporter records the paths of this code in every graph.
            dynamo=False,
        )
    return graph.getvalue()
