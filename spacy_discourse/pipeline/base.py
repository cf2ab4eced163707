"""What the five components share: the encoder pass, training and serialisation."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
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
from ..annotations.sentences import (
    HOST,
    punctuated_starts,
    sentence_ids,
    sentence_source,
    set_sentences,
)
from ..encoder.words import Floats, Ints, Words
from ..models.boundaries import predict_sentence_starts
from ..models.exported import ExportedModel, forget_encoding, start_encoding
from ..models.reading import Labels, Reading

# Enough text to keep the encoder's threads busy, and little enough to keep memory flat.
BATCH_TOKENS = 2048

Scorer = Callable[..., dict[str, Any]]


class DiscoursePipe(TrainablePipe):
    """A component over a model that turns Docs into `Reading`s.

    The model is an `ExportedModel`, or a PyTorch head that listens to a transformer.
    A subclass names its layers and implements `annotate`.
    """

    factory: ClassVar[str]
    layers: tuple[str, ...]
    # Layers that it also sets, but does not run for.
    by_products: tuple[str, ...] = ()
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
        self.attributes = [a for a in nlp.get_factory_meta(self.factory).assigns if "._." in a]
        require_extensions(self.attributes, name)
        self.nlp = nlp
        self.vocab = nlp.vocab
        self.name = name
        self.model: Any = model
        self.method = self.choice("method", method, self.methods)
        # The `DataFile` of a method that has one.
        self.data: Any = None
        self.overwrite = overwrite
        self.scorer = scorer
        self.cfg: dict[str, Any] = {}

    def annotate(self, reading: Reading) -> None:
        """Set the layers that `wants` asks for, on a Doc that has words and sentences."""
        raise NotImplementedError

    def annotate_without_encoder(self, doc: Doc, words: Words, sentence_ids: Ints) -> None:
        """The same, for the other methods."""
        raise NotImplementedError

    def check(self, doc: Doc) -> None:
        """Refuse a Doc that lacks what one of the other methods needs."""

    def choice(self, setting: str, value: str, options: Iterable[str]) -> str:
        if value not in options:
            raise ValueError(f"{self.name} has no {setting} {value!r}. Choose from {(*options,)}.")
        return value

    def is_untaught(self, labels: Labels) -> bool:
        """Whether the corpus of these weights had none of its layers, which then stay unset."""
        return set(self.layers) <= set(labels.get("untaught", []))

    def wants(self, doc: Doc, layer: str) -> bool:
        return self.overwrite or not store.is_set(doc, layer)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """The first component has the next batch encoded while the heads work on this one."""
        reads_ahead = self.method == "neural" and discourse_pipes(self.nlp)[:1] == [self]
        waiting: list[Doc] = []
        for batch in _batches(stream, batch_size):
            if reads_ahead and not self.is_trainable:
                # `predict` meets any error again, and hands it to the pipeline's handler.
                with suppress(ValueError):
                    start_encoding(self.model.weights, self._pending(batch))
                batch, waiting = waiting, batch
            yield from super().pipe(batch, batch_size=batch_size)
        yield from super().pipe(waiting, batch_size=batch_size)

    def predict(self, docs: Iterable[Doc]) -> list[Reading]:
        """Readings of the Docs that lack one of this component's layers."""
        require_extensions(self.attributes, self.name)
        pending = self._pending(docs) if self.method == "neural" else []
        return self.model.predict(pending) if pending else []

    def set_annotations(self, docs: Iterable[Doc], readings: list[Reading]) -> None:
        docs = list(docs)
        for reading in readings:
            _add_sentences(reading)
            if self.is_untaught(reading.network.labels):
                continue
            if len(reading.words):
                self.annotate(reading)
            else:
                self._set_empty(reading.doc)
        for doc in self._pending(docs) if self.method != "neural" else ():
            if len(words := Words.of(doc)):
                self.check(doc)
                self.annotate_without_encoder(doc, words, _plain_sentence_ids(doc, words))
            else:
                _plain_sentence_ids(doc, words)
                self._set_empty(doc)
        if self._is_last_reader():
            for doc in docs:
                forget_encoding(doc)

    def _pending(self, docs: Iterable[Doc]) -> list[Doc]:
        return [doc for doc in docs if any(self.wants(doc, layer) for layer in self.layers)]

    def _set_empty(self, doc: Doc) -> None:
        # In this order, no layer is written after one that it would clear.
        for layer in sorted(
            {*self.layers, *self.by_products}, key=lambda n: n not in store.BUILT_ON
        ):
            store.write(doc, layer, [])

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
        taught = (store.is_set(eg.reference, layer) for eg in examples for layer in self.layers)
        if self.method == "neural" and any(taught):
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
        elif stored := self._stored():
            stored.to_folder(Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "DiscoursePipe":
        if self.is_trainable:
            super().from_disk(path, exclude=exclude)
        elif stored := self._stored():
            stored.from_folder(Path(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        if self.data:
            return self.data.to_bytes()
        return super().to_bytes(exclude=exclude if self.method == "neural" else [*exclude, "model"])

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "DiscoursePipe":
        if self.data:
            self.data.from_bytes(bytes_data)
        else:
            super().from_bytes(bytes_data, exclude=exclude)
        return self

    def _stored(self) -> Any:
        return self.model if self.method == "neural" else self.data


def discourse_pipes(nlp: Language) -> list[DiscoursePipe]:
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, DiscoursePipe)]


def _batches(stream: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    batch, tokens = [], 0
    for doc in stream:
        batch.append(doc)
        tokens += len(doc)
        if tokens >= BATCH_TOKENS or len(batch) >= size:
            yield batch
            batch, tokens = [], 0
    yield batch


def _add_sentences(reading: Reading) -> None:
    # Sentences from punctuation are a stand-in, and must not change a neural result.
    if sentence_source(reading.doc) in (None, "lexical"):
        words = reading.words
        starts = predict_sentence_starts(reading) if len(words) else np.zeros(0, dtype=np.int64)
        set_sentences(reading.doc, words.openers(reading.doc)[starts], "neural")


def _plain_sentence_ids(doc: Doc, words: Words) -> Ints:
    """The host's sentences, else punctuation's, whether or not a neural component has run."""
    source = sentence_source(doc)
    if source is None:
        set_sentences(doc, words.openers(doc)[punctuated_starts(doc, words)], "lexical")
    if source in (None, HOST):
        return sentence_ids(doc, words.tokens)
    return np.cumsum(punctuated_starts(doc, words)) - 1
