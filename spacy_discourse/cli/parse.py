"""`spacy-discourse parse`."""

from typing import Annotated

import typer
from spacy.tokens import Doc

from ..formats.catalogue import BY_SUFFIX, FORMATS, uniquely_named
from ..formats.outline import to_outline
from .convert import write_all
from .inputs import TEXT_SUFFIXES, Text, analyse, find_files, pipeline, read_texts
from .options import FORMAT_NAMES, Encoding, Inputs, Lines, Model, Output
from .outputs import Destination
from .reporting import with_progress
from .shards import json_line, parse_into_folder


def parse(
    inputs: Inputs = None,
    format: Annotated[
        str | None, typer.Option(help=f"text, for reading, or one of {FORMAT_NAMES}.")
    ] = None,
    output: Output = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    jsonl: Lines = False,
    workers: Annotated[int, typer.Option(min=1, help="Processes that parse into a folder.")] = 1,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask cluster.")] = None,
    shard_size: Annotated[int, typer.Option(min=1, help="Documents in a shard.")] = 100,
) -> None:
    """Analyse texts: topics, the RST tree, relations, mention chains and centers."""
    files = find_files(inputs, TEXT_SUFFIXES, output)
    destination, texts = Destination(output, files), read_texts(files, encoding, jsonl)
    named = BY_SUFFIX.get(output.suffix.lower()) if output else None
    format = format or next((name for name, found in FORMATS.items() if found is named), None)
    format = format or ("json" if destination.is_folder else "text")
    if format not in FORMATS and (format != "text" or destination.is_folder):
        raise ValueError(f"The format here is one of {FORMAT_NAMES}, not {format!r}.")
    if destination.is_folder:
        settings = {"shard_size": shard_size, "workers": workers}
        parse_into_folder(texts, destination, format, model, scheduler=scheduler, **settings)
        return
    if workers > 1 or scheduler:
        raise ValueError("--workers and --scheduler write shards. Name a folder with --output.")
    analysed = with_progress(analyse(texts, pipeline(model)))
    if format == "text":
        destination.write(_outline(*pair, is_alone=len(files) == 1) for pair in analysed)
    elif format in ("json", "jsonl"):
        destination.write(json_line(*pair) for pair in analysed)
    else:
        docs = uniquely_named((text.name, doc) for text, doc in analysed)
        write_all(docs, FORMATS[format], destination)


def _outline(text: Text, doc: Doc, *, is_alone: bool) -> bytes:
    return text.titled(f"{to_outline(doc)}\n", is_alone).encode()
