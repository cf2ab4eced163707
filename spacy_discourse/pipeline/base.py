"""What the five components share: the encoder pass, training and serialisation."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer

from ..annotations import store
from ..annotations.extensions import require_extensions
from ..annotations.sentences import sentence_source, set_sentences
from ..encoder.words import Floats
from ..models.boundaries import predict_sentence_starts
from ..models.exported import ExportedModel, forget_encoding
from ..models.reading import Reading

# Enough text to keep the encoder's threads busy, and little enough to keep memory flat.
BATCH_TOKENS = 4096

Scorer = Callable[..., dict[str, Any]]


class DiscoursePipe(TrainablePipe):
    """A component over a model that turns Docs into `Reading`s.

    The model is an `ExportedModel`, or a PyTorch head that listens to a transformer.
    A subclass names its layers and implements `annotate`.
    """

    factory: ClassVar[str]
    layers: ClassVar[tuple[str, ...]]
    prerequisites: ClassVar[tuple[str, ...]] = ()
    methods: ClassVar[tuple[str, ...]] = ("neural",)

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        *,
        method: str,
        overwrite: bool,
        scorer: Scorer | None,
    ) -> None:
        if method not in self.methods:
            raise ValueError(f"{name} has no method {method!r}. Choose from {self.methods}.")
        self.attributes = [a for a in nlp.get_factory_meta(self.factory).assigns if "._." in a]
        require_extensions(self.attributes, name)
        self.nlp = nlp
        self.vocab = nlp.vocab
        self.name = name
        self.model: Any = model
        self.method = method
        self.overwrite = overwrite
        self.scorer = scorer
        self.cfg: dict[str, Any] = {}

    def annotate(self, reading: Reading) -> None:
        """Set the layers that `wants` asks for, on a Doc that has words and sentences."""
        raise NotImplementedError

    def wants(self, doc: Doc, layer: str) -> bool:
        return self.overwrite or not store.is_set(doc, layer)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        batch, tokens = [], 0
        for doc in stream:
            batch.append(doc)
            tokens += len(doc)
            if tokens >= BATCH_TOKENS or len(batch) >= batch_size:
                yield from super().pipe(batch, batch_size=batch_size)
                batch, tokens = [], 0
        yield from super().pipe(batch, batch_size=batch_size)

    def predict(self, docs: Iterable[Doc]) -> list[Reading]:
        """Readings of the Docs that lack one of this component's layers."""
        require_extensions(self.attributes, self.name)
        pending = [doc for doc in docs if any(self.wants(doc, layer) for layer in self.layers)]
        return self.model.predict(pending) if pending and self.method == "neural" else []

    def set_annotations(self, docs: Iterable[Doc], readings: list[Reading]) -> None:
        for reading in readings:
            _add_sentences(reading)
            if len(reading.words):
                self.annotate(reading)
            else:
                for layer in (*self.prerequisites, *self.layers):
                    store.write(reading.doc, layer, [])
        if self._is_last_reader():
            for doc in docs:
                forget_encoding(doc)

    def _is_last_reader(self) -> bool:
        pipes = discourse_pipes(self.nlp)
        return not pipes or pipes[-1] is self

    @property
    def is_trainable(self) -> bool:
        return not isinstance(self.model, ExportedModel)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Build a PyTorch head for the labels in the examples. Exported weights stay."""
        if self.is_trainable:
            self.model.initialize(Y=list(get_examples()))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        if self.is_trainable:
            return super().update(examples, drop=drop, sgd=sgd, losses=losses)
        if any(store.is_set(eg.reference, layer) for eg in examples for layer in self.layers):
            raise ValueError(
                f"{self.name} runs exported weights, which cannot learn from these examples. "
                "Train it from configs/gum.cfg, or list it in [training.frozen_components]."
            )
        return {} if losses is None else losses

    def get_loss(
        self, examples: Iterable[Example], readings: list[Reading]
    ) -> tuple[float, list[Floats]]:
        return self.model.attrs["get_loss"](self.model, list(examples), readings)

    def finish_update(self, sgd: Optimizer) -> None:
        # A new head learns much faster than the pretrained encoder under it can bear.
        scale = self.model.attrs.get("learn_rate_scale", 1.0)
        self.model.finish_update(lambda *args: sgd(*args, lr_scale=scale))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if self.is_trainable:
            super().to_disk(path, exclude=exclude)
        elif self.method == "neural":
            self.model.to_folder(Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "DiscoursePipe":
        if self.is_trainable:
            super().from_disk(path, exclude=exclude)
        elif self.method == "neural":
            self.model.from_folder(Path(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return super().to_bytes(exclude=exclude if self.method == "neural" else [*exclude, "model"])


def discourse_pipes(nlp: Language) -> list[DiscoursePipe]:
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, DiscoursePipe)]


def _add_sentences(reading: Reading) -> None:
    # Sentences from punctuation are a stand-in, and must not change a neural result.
    if sentence_source(reading.doc) in (None, "lexical"):
        words = reading.words
        starts = predict_sentence_starts(reading) if len(words) else np.zeros(0, dtype=np.int64)
        set_sentences(reading.doc, words.tokens[starts], "neural")
