"""`spacy-discourse parse`."""

import io
import json
import sys
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.language import Language

from .. import load
from ..formats.json import to_json
from ..formats.outline import to_outline

# No encoding needs more bytes than this for a character.
MAX_CHARACTER_BYTES = 4


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def parse(
    files: Annotated[list[Path], typer.Argument(help="Text files, or - for standard input.")],
    output_format: Annotated[
        Format, typer.Option("--format", help="json prints one line for each file.")
    ] = Format.TEXT,
    model: Annotated[
        str | None, typer.Option(help="A pipeline's name or folder, instead of the bundled one.")
    ] = None,
    encoding: Annotated[str, typer.Option(help="The encoding of the files.")] = "utf-8",
) -> None:
    """Analyse text files: topics, the RST tree, relations, mention chains and centers."""
    try:
        nlp = load() if model is None else spacy.load(model)
    except (OSError, ValueError) as error:
        typer.echo(f"error: {error}", err=True)
        raise typer.Exit(1) from error
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    failed = False
    for path in files:
        try:
            doc = nlp(_read_text(path, encoding, nlp))
        except (OSError, LookupError, ValueError) as error:
            typer.echo(f"error: {path}: {getattr(error, 'strerror', None) or error}", err=True)
            failed = True
            continue
        if output_format is Format.JSON:
            typer.echo(json.dumps({"file": str(path), **to_json(doc)}))
        else:
            typer.echo(f"== {path}\n{to_outline(doc)}\n" if len(files) > 1 else to_outline(doc))
    raise typer.Exit(int(failed))


def _read_text(path: Path, encoding: str, nlp: Language) -> str:
    """Line ends stay as they are, so that offsets are true to the file."""
    most_bytes = MAX_CHARACTER_BYTES * (nlp.max_length + 1)
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
        data = file.read(most_bytes + 1)
    remedy = "Save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16."
    too_long = f"longer than the limit of {nlp.max_length:,} characters. Split it into parts."
    if len(data) > most_bytes:
        raise ValueError(too_long)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start} is not {encoding}. {remedy}") from error
    if "\0" in text:
        raise ValueError(f"has null characters, so it is not {encoding} text. {remedy}")
    if len(text) > nlp.max_length:
        raise ValueError(too_long)
    return text
