"""Exported weights: an ONNX encoder, its tokenizer, the heads' graphs and a manifest."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import srsly

from ..encoder.sessions import open_session
from ..encoder.windows import Window, Windower
from ..encoder.words import Floats, Words
from .reading import Array, Labels
from .threads import pool

FORMAT_VERSION = 3
MANIFEST = "manifest.json"
TOKENIZER = "tokenizer.json"
BUNDLED = Path(__file__).parent.parent / "data" / "en"

_in_memory: WeakValueDictionary[str, "Weights"] = WeakValueDictionary()


class Vectors:
    """A vector for each word of a text, from windows that may still be in the encoder."""

    def __init__(self, parts: Sequence[Callable[[], Floats]]) -> None:
        self._parts = parts

    def wait(self) -> Floats:
        arrays = [part() for part in self._parts]
        whole = arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
        self._parts = [lambda: whole]
        return whole


class Weights:
    """One set of files that were trained together. All components that use it share it."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.digest = _sha256(files[MANIFEST])
        self.manifest = srsly.json_loads(files[MANIFEST])
        self._sessions: dict[str, Any] = {}

    @classmethod
    def create(cls, files: Mapping[str, bytes], **description: Any) -> "Weights":
        hashes = {name: _sha256(data) for name, data in sorted(files.items())}
        manifest = {"format": FORMAT_VERSION, **description, "files": hashes}
        return cls.from_files({**files, MANIFEST: srsly.json_dumps(manifest, indent=1).encode()})

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Weights":
        """Check the files against their manifest; reuse equal weights if they are loaded."""
        if MANIFEST not in files:
            raise ValueError(f"{MANIFEST} is missing")
        weights = cls(files)
        if weights.manifest["format"] > FORMAT_VERSION:
            raise ValueError("they were saved by a newer release of spacy-discourse")
        for name, digest in weights.manifest["files"].items():
            if name not in files or _sha256(files[name]) != digest:
                raise ValueError(f"{name} is {'damaged' if name in files else 'missing'}")
        return _in_memory.setdefault(weights.digest, weights)

    @classmethod
    def from_disk(cls, folder: Path, digest: str | None = None) -> "Weights":
        try:
            files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
            if digest and MANIFEST in files and _sha256(files[MANIFEST]) != digest:
                raise ValueError(f"{MANIFEST} is damaged")
            return cls.from_files(files)
        except (OSError, ValueError, KeyError) as error:
            raise ValueError(
                f"Cannot load the discourse weights in {folder}: {error}. "
                "Reinstall the package that they came in, or export the pipeline again."
            ) from error

    def with_labels(self, labels: Labels) -> "Weights":
        described = {k: v for k, v in self.manifest.items() if k not in ("format", "files")}
        files = {name: self.files[name] for name in self.manifest["files"]}
        return self.create(files, **described | {"labels": {**self.labels, **labels}})

    def to_disk(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in [*self.manifest["files"], MANIFEST]:
            (folder / name).write_bytes(self.files[name])

    def __reduce__(self) -> tuple[Any, ...]:
        # Sessions do not pickle.
        return Weights.from_files, (self.files,)

    @property
    def labels(self) -> Labels:
        return self.manifest["labels"]

    @cached_property
    def windower(self) -> Windower:
        return Windower(self.files[TOKENIZER].decode(), **self.manifest["windows"])

    def run(self, stage: str, **inputs: Array) -> list[Array]:
        return self._session(stage).run(None, inputs)

    def run_each(self, stage: str, batches: list[dict[str, Array]]) -> list[list[Array]]:
        return list(pool("heads").map(partial(self._session(stage).run, None), batches))

    def encode(self, texts: Iterable[Words]) -> list[Vectors]:
        """It returns at once, and the encoder works on in other threads."""
        session = self._session("encoder")

        # One window a call: with dynamic int8, a window's result would depend on its batch.
        def encode_window(window: Window) -> Floats:
            inputs = {"ids": window.ids[None], "types": window.types[None]}
            return session.run(None, inputs)[0][0, window.rows]

        windows = [self.windower(words) for words in texts]
        if sum(map(len, windows)) == 1:
            return [Vectors([partial(encode_window, windows[0][0])])]
        start = pool("encoder").submit
        return [Vectors([start(encode_window, w).result for w in text]) for text in windows]

    def _session(self, stage: str) -> Any:
        if stage not in self._sessions:
            if f"{stage}.onnx" not in self.files:
                raise ValueError(
                    f"These weights have no {stage!r} network: the pipeline that they were "
                    "exported from did not train it. Train it again, or use another setting."
                )
            # Only the encoder's input has a limit.
            graph = self.files[f"{stage}.onnx"]
            self._sessions[stage] = open_session(graph, keeps_memory=stage == "encoder")
        return self._sessions[stage]


@cache
def bundled_weights() -> Weights:
    return Weights.from_disk(BUNDLED)


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
