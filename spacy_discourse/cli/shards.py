"""Parse a corpus into a folder, in units of work that are each written whole or not at all."""

import hashlib
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.util import minibatch

from ..formats.catalogue import FORMATS, uniquely_named, write_files
from ..formats.json import to_json
from .inputs import Text, analyse, pipeline
from .outputs import Destination
from .reporting import collected_errors, fail, going_on, with_progress
from .workers import run_jobs

SHARD_NAME = re.compile(r"(\d{6,})-[0-9a-f]{12}\.\w+")


class Shard(NamedTuple):
    path: Path
    texts: list[Text]
    format: str
    model: str | None


class Parsed(NamedTuple):
    files: dict[Path, bytes]
    errors: list[str]
    warnings: set[str]


def json_line(text: Text, doc: Doc) -> bytes:
    return f"{json.dumps(text.keys | to_json(doc))}\n".encode()


def parse_shard(shard: Shard) -> Parsed:
    """What every worker runs. It touches no file, so workers need not share a disk."""
    nlp, files = pipeline(shard.model), {}
    with collected_errors(quiet=True) as errors, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        analysed = analyse(shard.texts, nlp)
        if shard.format in ("json", "jsonl"):
            files = {shard.path: b"".join(json_line(*pair) for pair in analysed)}
        elif docs := uniquely_named((text.name, doc) for text, doc in analysed):
            with going_on(shard.texts[0].place):
                files = FORMATS[shard.format].files(docs, shard.path)
    return Parsed(files, errors, {str(warning.message) for warning in caught})


def parse_into_folder(
    texts: Iterable[Text],
    destination: Destination,
    format: str,
    model: str | None,
    *,
    shard_size: int,
    workers: int,
    scheduler: str | None,
) -> None:
    """A file that exists stays: it is a finished shard, or a draft that may have been corrected."""
    if FORMATS[format].holds_many:
        groups = _grouped(texts, destination, format, model, shard_size)
    else:
        groups = _single(texts, destination, FORMATS[format].suffix)

    def unfinished() -> Iterator[Shard]:
        for path, group in groups:
            if path.exists():
                warnings.warn(f"files that {destination.path} has already are kept", stacklevel=1)
            else:
                yield Shard(path, group, format, model)

    results = run_jobs(parse_shard, unfinished(), workers, scheduler)
    for shard, parsed in with_progress(results, "file"):
        for message in parsed.errors:
            fail(message)
        for message in parsed.warnings:
            warnings.warn(message, stacklevel=1)
        with going_on(shard.path):
            write_files(parsed.files)


def _single(
    texts: Iterable[Text], destination: Destination, suffix: str
) -> Iterator[tuple[Path, list[Text]]]:
    for text in texts:
        with going_on(text.place):
            yield destination.claim(text.name, suffix), [text]


def _grouped(
    texts: Iterable[Text], destination: Destination, format: str, model: str | None, size: int
) -> Iterator[tuple[Path, list[Text]]]:
    """A shard's name has a hash of its input, so one from other input cannot pass for it."""
    assert destination.path is not None
    suffix = ".jsonl" if format == "json" else FORMATS[format].suffix
    found = {
        path.name: SHARD_NAME.fullmatch(path.name) for path in destination.path.glob(f"*{suffix}")
    }
    older = {int(match[1]): name for name, match in found.items() if match}
    remedy = "Delete it and the later ones, or choose another folder."
    for number, group in enumerate(minibatch(texts, size)):
        content = [format.removesuffix("l"), model, *((text.name, text.text) for text in group)]
        name = f"{number:06}-{hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]}"
        if (stale := older.pop(number, name + suffix)) != name + suffix:
            raise ValueError(f"{destination.path / stale}: it is from other input. {remedy}")
        yield destination.claim(name, suffix), group
    if older:
        raise ValueError(
            f"{destination.path / older[min(older)]}: it is from other input. {remedy}"
        )
