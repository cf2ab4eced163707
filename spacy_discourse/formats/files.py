"""Reading files within limits, and replacing them atomically."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from spacy.language import Language

# For a format that holds a corpus.
MAX_FILE_BYTES = 256 * 2**20
# For a format that holds one document.
MAX_DOCUMENT_BYTES = 32 * 2**20
STANDARD_INPUT = Path("-")
ENCODING_REMEDY = "Save it as UTF-8, or name its encoding, as in --encoding cp1252 or utf-16."


class DroppedWarning(UserWarning):
    """A file holds something that a Doc cannot, or the reverse."""


@dataclass(frozen=True)
class Source:
    """A file to read, with what its format leaves open."""

    path: Path
    nlp: Language
    encoding: str = "utf-8"
    # A folder that holds each document's raw text, as NAME.txt or NAME.
    texts: Path | None = None

    @property
    def name(self) -> str:
        return self.path.stem

    def text(self, limit: int = MAX_FILE_BYTES) -> str:
        return decode(read_bytes(self.path, limit), self.encoding)

    def raw_text(self, *elsewhere: Path) -> str | None:
        """The document's text from `texts` or, without that folder, from one of these files."""
        places = [self.texts / f"{self.name}.txt", self.texts / self.name] if self.texts else []
        path = next((path for path in places or elsewhere if path.is_file()), None)
        if path is None and self.texts:
            raise ValueError(f"its text is not in {self.texts}, as {self.name}.txt.")
        return decode(read_bytes(path, MAX_DOCUMENT_BYTES), self.encoding) if path else None


def read_bytes(path: Path, limit: int) -> bytes:
    if path.is_file() and path.stat().st_size <= limit:
        return path.read_bytes()
    if not path.is_file():
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            if len(data := file.read(limit + 1)) <= limit:
                return data
    raise ValueError(f"longer than the limit of {limit:,} bytes. Split it into parts.")


def decode(data: bytes, encoding: str) -> str:
    """Line ends stay as they are, so that offsets are true to the file."""
    try:
        text = data.decode(known_encoding(encoding)).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start} is not {encoding}. {ENCODING_REMEDY}") from error
    if "\0" in text:
        raise ValueError(f"has null characters, so it is not {encoding} text. {ENCODING_REMEDY}")
    return text


def known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError as error:
        raise ValueError(f"there is no encoding {name!r}.") from error
    return name


def check_length(text: str, nlp: Language) -> str:
    if len(text) > nlp.max_length:
        raise ValueError(
            f"longer than the limit of {nlp.max_length:,} characters. Split it into parts."
        )
    return text


def replace_file(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Whoever reads the file finds the old one or the whole new one."""
    if path.exists() and not path.is_file():
        # A device or a pipe, which renaming would destroy.
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        partial.touch(mode=(path.stat().st_mode | 0o200) if path.exists() else 0o666)
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
