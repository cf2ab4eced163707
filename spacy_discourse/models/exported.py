"""The Thinc model of a component that runs exported weights."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import srsly
from spacy.tokens import Doc
from thinc.api import Model

from ..encoder.text import token_signature
from ..encoder.words import Words
from .reading import Reading
from .weights import Vectors, Weights, bundled_weights

# A pipeline's last component frees an encoding. This bounds the rest, such as those of
# components that were sourced from another pipeline.
MAX_CACHED_WORDS = 200_000
REFERENCE = "weights.json"


@dataclass(frozen=True)
class _Encoding:
    signature: tuple[str, int]
    words: Words
    vectors: Vectors


_encodings: WeakKeyDictionary[Doc, _Encoding] = WeakKeyDictionary()
_lock = Lock()


class ExportedModel(Model[list[Doc], list[Reading]]):
    """Uses the bundled weights, which it loads on first use, unless others were loaded first."""

    def __init__(self) -> None:
        super().__init__("exported", _forward, attrs={"weights": None})

    @property
    def weights(self) -> Weights:
        return self.attrs["weights"] or bundled_weights()

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps(self.weights.files)

    def from_bytes(self, bytes_data: bytes) -> "ExportedModel":
        try:
            self.attrs["weights"] = Weights.from_files(srsly.msgpack_loads(bytes_data))
        except ValueError as error:
            raise ValueError(f"Cannot load the discourse weights: {error}.") from error
        return self

    def to_folder(self, folder: Path) -> None:
        """In a pipeline's folder, the first component to save these weights does so for all."""
        weights = self.weights
        folder.mkdir(parents=True, exist_ok=True)
        srsly.write_json(folder / REFERENCE, {"digest": weights.digest})
        copy = _find_copy(folder, weights.digest) if _in_pipeline(folder) else None
        weights.to_disk(copy or folder / _copy_name(weights.digest))

    def from_folder(self, folder: Path) -> None:
        digest = srsly.read_json(folder / REFERENCE)["digest"]
        copy = _find_copy(folder, digest) or folder / _copy_name(digest)
        self.attrs["weights"] = Weights.from_disk(copy, digest)


def _copy_name(digest: str) -> str:
    return f"weights-{digest[:12]}"


def _in_pipeline(folder: Path) -> bool:
    return (folder.parent / "config.cfg").exists()


def _find_copy(folder: Path, digest: str) -> Path | None:
    name = _copy_name(digest)
    return (
        folder / name if (folder / name).exists() else next(folder.parent.glob(f"*/{name}"), None)
    )


def forget_encoding(doc: Doc) -> None:
    with _lock:
        _encodings.pop(doc, None)


def _forward(
    model: ExportedModel, docs: list[Doc], is_train: bool
) -> tuple[list[Reading], Callable[[Any], list[Doc]]]:
    weights = model.weights
    found = start_encoding(weights, docs)
    return [
        Reading(d, found[d].words, found[d].vectors.wait(), weights) for d in docs
    ], lambda _: []


def start_encoding(weights: Weights, docs: list[Doc]) -> dict[Doc, _Encoding]:
    encodings: dict[Doc, _Encoding] = {}
    unread: dict[Doc, tuple[str, int]] = {}
    for doc in docs:
        _check_language(doc, weights)
        # Another component may have retokenized the Doc since it was encoded.
        signature = weights.digest, token_signature(doc)
        cached = _encodings.get(doc)
        if cached and cached.signature == signature:
            encodings[doc] = cached
        else:
            unread[doc] = signature
    if unread:
        texts = [Words.of(doc) for doc in unread]
        for doc, words, vectors in zip(unread, texts, weights.encode(texts), strict=True):
            encodings[doc] = _Encoding(unread[doc], words, vectors)
        _remember(encodings)
    return encodings


def _remember(encodings: dict[Doc, _Encoding]) -> None:
    with _lock:
        if sum(len(encoding.words) for encoding in _encodings.values()) > MAX_CACHED_WORDS:
            _encodings.clear()
        _encodings.update(encodings)


def _check_language(doc: Doc, weights: Weights) -> None:
    language = weights.manifest["lang"]
    if doc.lang_ != language:
        raise ValueError(
            f"These discourse weights are for the language {language!r}, and the Doc's is "
            f"{doc.lang_!r}. Use spacy.blank({language!r}), or train weights for {doc.lang_!r}. "
            "texttiler's 'lexical' method works in any language."
        )
