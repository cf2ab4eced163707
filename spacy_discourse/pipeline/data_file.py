"""A file that a method reads in place of weights, and that is saved with the pipeline."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")


class DataFile(Generic[T]):
    """Read on first use, since a loaded pipeline has its own copy and the path may be gone."""

    def __init__(self, name: str, path: str | Path, parse: Callable[[bytes], T]) -> None:
        self.name, self._path, self._parse = name, Path(path), parse
        self._loaded: tuple[bytes, T] | None = None

    @property
    def value(self) -> T:
        return self._load()[1]

    def to_bytes(self) -> bytes:
        return self._load()[0]

    def from_bytes(self, data: bytes) -> None:
        self._loaded = data, self._parse(data)

    def to_folder(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / self.name).write_bytes(self.to_bytes())

    def from_folder(self, folder: Path) -> None:
        self._path, self._loaded = folder / self.name, None
        self._load()

    def _load(self) -> tuple[bytes, T]:
        if self._loaded is None:
            try:
                data = self._path.read_bytes()
                self._loaded = data, self._parse(data)
            except (OSError, ValueError) as error:
                raise ValueError(f"Cannot load {self._path}: {error}") from error
        return self._loaded
