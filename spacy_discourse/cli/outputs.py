"""Where results go. No file that is read is ever written."""

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from ..formats.files import STANDARD_INPUT, replacing
from .inputs import File


class Destination:
    """Standard output, a file, or a folder: one that exists, or a path without a suffix."""

    def __init__(self, path: Path | None, inputs: Iterable[File]) -> None:
        self.path = None if path == STANDARD_INPUT else path
        self.is_folder = bool(
            self.path and (self.path.is_dir() or not (self.path.suffix or self.path.exists()))
        )
        self._inputs = {file.path.resolve() for file in inputs}
        self._taken: set[Path] = set()
        if self.path and not self.is_folder:
            self._protect(self.path)

    def write(self, parts: Iterable[bytes]) -> None:
        """To the one file. Where there is no result at all, an old file stays."""
        parts = iter(parts)
        if (first := next(parts, None)) is not None:
            with replacing(self.path) if self.path else nullcontext(sys.stdout.buffer) as file:
                for part in chain([first], parts):
                    file.write(part)
                    file.flush()

    def claim(self, name: str, suffix: str) -> Path:
        """The file of a document. Its name can hold folders, and cannot lead out of this one."""
        assert self.path is not None
        parts = (_file_name(part) for part in name.split("/"))
        path = self.path / f"{'/'.join(parts)}{suffix}"
        if path in self._taken:
            raise ValueError(f"another document is called {name!r} too. Rename one of them.")
        self._taken.add(path)
        return self._protect(path)

    def _protect(self, path: Path) -> Path:
        if path.resolve() in self._inputs:
            raise ValueError(f"{path}: it is an input, and is not overwritten.")
        return path


def _file_name(part: str) -> str:
    safe = "".join(c if c.isalnum() or c in " -_.,()+&'" else quote(c, safe="") for c in part)
    return f"%2E{safe[1:]}" if safe.startswith(".") else safe or "%"
