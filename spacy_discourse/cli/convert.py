"""`spacy-discourse convert`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import Doc

from ..formats.catalogue import (
    BY_SUFFIX,
    Format,
    find_format,
    read_docs,
    uniquely_named,
    write_files,
)
from .inputs import File, find_files
from .options import FORMAT_NAMES, Encoding, Language, Output, SourceFormat, Texts
from .outputs import Destination
from .reporting import going_on, with_progress


def convert(
    inputs: Annotated[list[Path], typer.Argument(help="Annotated files, or folders of them.")],
    to: Annotated[str | None, typer.Option(help=f"One of {FORMAT_NAMES}.")] = None,
    output: Output = None,
    source_format: SourceFormat = None,
    lang: Language = "en",
    texts: Texts = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Convert annotations. A folder as --output gets a file for each document."""
    if not (to or (output and output.suffix)):
        raise ValueError(f"Name a format with --to: one of {FORMAT_NAMES}.")
    target = find_format(to, output or Path())
    files = annotated_files(inputs, source_format, output)
    destination = Destination(output, files)
    documents = read_annotated(files, source_format, lang, texts, encoding)
    if not destination.is_folder:
        write_all(uniquely_named((name, doc) for _, name, doc in documents), target, destination)
        return
    for file, name, doc in documents:
        with going_on(file.path):
            path = destination.claim(file.folder + name, target.suffix)
            write_files(target.files({name: doc}, path))


def annotated_files(
    paths: list[Path], format: str | None, output: Path | None = None
) -> list[File]:
    return find_files(paths, [find_format(format, Path()).suffix] if format else BY_SUFFIX, output)


def read_annotated(
    files: list[File], format: str | None, lang: str, texts: Path | None, encoding: str
) -> Iterator[tuple[File, str, Doc]]:
    nlp = spacy.blank(lang)
    for file in with_progress(files, "file"):
        with going_on(file.path):
            docs = read_docs(file.path, nlp, format=format, encoding=encoding, texts=texts)
            if not docs:
                raise ValueError("it holds no document.")
            yield from ((file, name, doc) for name, doc in docs.items())


def write_all(docs: dict[str, Doc], format: Format, destination: Destination) -> None:
    if not docs:
        return
    if len(docs) > 1 and not format.holds_many:
        raise ValueError(f"A {format.suffix} file holds one document. Name a folder with --output.")
    files = format.files(docs, destination.path or Path("output"))
    if destination.path:
        write_files(files)
    else:
        destination.write(list(files.values())[:1])
