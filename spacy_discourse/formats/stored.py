"""The formats that lose nothing: our JSON, as one object or one a line, and spaCy's DocBin."""

import json
import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import PurePath

from spacy.tokens import Doc, DocBin

from .files import MAX_FILE_BYTES, Source, read_bytes
from .json import from_json, to_json

NAME_KEY = "discourse.name"
MAX_UNPACKED_BYTES = 4 * MAX_FILE_BYTES
VISIBLE = re.compile(r"\S")


def read_json(source: Source) -> Iterator[tuple[str, Doc]]:
    text, decoder, end = source.text(), json.JSONDecoder(), 0
    while match := VISIBLE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, match.start())
            docs = [(data, from_json(data, source.nlp.vocab)) for data in _listed(value)]
        except json.JSONDecodeError as error:
            raise ValueError(f"line {error.lineno}: {error.msg}.") from error
        except (ValueError, RecursionError) as error:
            line = text.count("\n", 0, match.start()) + 1
            fault = "nested too deeply." if isinstance(error, RecursionError) else error
            raise ValueError(f"line {line}: {fault}") from error
        for data, doc in docs:
            file = PurePath(str(data.get("file", source.path))).stem
            yield str(data.get("id", file)), doc


def _listed(value: object) -> list:
    return value if isinstance(value, list) else [value]


def write_json(name: str, doc: Doc) -> str:
    return json.dumps({"id": name, **to_json(doc)}) + "\n"


def read_docbin(source: Source) -> Iterator[tuple[str, Doc]]:
    data = read_bytes(source.path, MAX_FILE_BYTES)
    try:
        _check_unpacked_size(data)
        for doc in DocBin(store_user_data=True).from_bytes(data).get_docs(source.nlp.vocab):
            yield str(doc.user_data.pop(NAME_KEY, source.name)), doc
    except (zlib.error, LookupError, TypeError, AssertionError) as error:
        raise ValueError(f"this is no DocBin ({error}).") from error


def _check_unpacked_size(data: bytes) -> None:
    stream, size, step = zlib.decompressobj(), 0, 2**16
    for start in range(0, len(data), step):
        size += len(stream.decompress(data[start : start + step]))
        if size > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")


def write_docbin(docs: Mapping[str, Doc]) -> bytes:
    stored = DocBin(store_user_data=True)
    for name, doc in docs.items():
        doc.user_data[NAME_KEY] = name
        stored.add(doc)
        del doc.user_data[NAME_KEY]
    return stored.to_bytes()
