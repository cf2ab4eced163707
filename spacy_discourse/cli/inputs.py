"""Texts from files, folders, standard input and JSON Lines."""

import io
import json
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from .. import load
from ..formats.files import (
    ENCODING_REMEDY,
    STANDARD_INPUT,
    check_length,
    decode,
    known_encoding,
    read_bytes,
)
from ..formats.strings import one_line
from .reporting import fail, going_on

LINE_SUFFIXES = (".jsonl", ".ndjson")
TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".text", "", *LINE_SUFFIXES)
# More than spaCy's million characters need in any encoding, or as JSON's escapes.
MAX_TEXT_BYTES = 16 * 2**20


class Text(NamedTuple):
    text: str
    # Where it is from, for messages.
    place: str
    # What files of it are called.
    name: str
    # What JSON output starts with: its `file`, and any `id`.
    keys: dict[str, Any]

    def titled(self, result: str, is_only_file: bool) -> str:
        if is_only_file and "id" not in self.keys:
            return result
        return f"== {one_line(str(self.keys.get('id', self.place)))}\n{result}\n"


class File(NamedTuple):
    path: Path
    # Its path below the folder that was named, without the suffix.
    name: str

    @property
    def folder(self) -> str:
        return self.name.removesuffix(self.path.stem)


@cache
def pipeline(model: str | None) -> Language:
    return load() if model is None else spacy.load(model)


def find_files(
    paths: list[Path] | None, suffixes: Collection[str], output: Path | None = None
) -> list[File]:
    """A folder gives its visible files of these kinds, at any depth, less those of the output."""
    files, written = [], output and output.resolve()
    for path in paths or [STANDARD_INPUT]:
        if not path.is_dir():
            files.append(File(path, "stdin" if path == STANDARD_INPUT else path.stem))
            continue
        is_inside = written and written != path.resolve() and written.is_relative_to(path.resolve())
        found = [
            File(file, file.relative_to(path).with_suffix("").as_posix())
            for file in sorted(path.rglob("*"))
            if file.suffix.lower() in suffixes
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
            and not file.is_dir()
            and not (written and is_inside and written in file.resolve().parents)
        ]
        if not found:
            fail(f"{path}: it has no files of the kinds {', '.join(filter(None, suffixes))}.")
        files += found
    return files


def read_texts(files: Iterable[File], encoding: str, is_lines: bool) -> Iterator[Text]:
    for file in files:
        with going_on(file.path):
            if is_lines or file.path.suffix.lower() in LINE_SUFFIXES:
                yield from _read_lines(file, encoding)
            else:
                text = decode(read_bytes(file.path, MAX_TEXT_BYTES), encoding)
                yield Text(text, str(file.path), file.name, {"file": str(file.path)})


def analyse(texts: Iterable[Text], nlp: Language) -> Iterator[tuple[Text, Doc]]:
    def tokenized() -> Iterator[tuple[Doc, Text]]:
        for text in texts:
            with going_on(text.place):
                yield nlp.make_doc(check_length(text.text, nlp)), text

    return ((text, doc) for doc, text in nlp.pipe(tokenized(), as_tuples=True))


def _read_lines(file: File, encoding: str) -> Iterator[Text]:
    """It streams, so a corpus may be of any size. A bad byte spoils only its own line."""
    path = file.path
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as binary:
        stream = io.TextIOWrapper(binary, known_encoding(encoding), "surrogateescape")
        for number, line in enumerate(iter(lambda: stream.readline(MAX_TEXT_BYTES), ""), start=1):
            place = f"{path}: line {number}"
            with going_on(place):
                if len(line) == MAX_TEXT_BYTES:
                    while (rest := stream.readline(MAX_TEXT_BYTES)) and rest[-1] != "\n":
                        pass
                    raise ValueError(f"longer than the limit of {MAX_TEXT_BYTES:,} characters.")
                if line := line.removeprefix("\ufeff").strip():
                    record = _record(line, encoding)
                    keys = {"file": str(path), "id": record.get("id", f"{file.name}-{number}")}
                    yield Text(record["text"], place, str(keys["id"]), keys)
        stream.detach()


def _record(line: str, encoding: str) -> dict[str, Any]:
    try:
        if "\0" in line:
            raise UnicodeError
        line.encode()
        record = json.loads(line)
    except UnicodeError as error:
        raise ValueError(f"it is not {encoding}. {ENCODING_REMEDY}") from error
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"it is not JSON ({getattr(error, 'msg', 'too deep')}).") from error
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise ValueError('expected an object with a string as its "text".')
    return record
