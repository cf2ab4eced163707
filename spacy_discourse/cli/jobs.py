"""The commands that put the analysis to work."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.tokens import Doc
from tokenizers import Tokenizer

from ..applications import resolving
from ..applications.chunks import chunking
from ..applications.summaries import summary
from ..applications.viewer import page, tree
from ..formats.files import replace_file
from ..formats.json import char_bounds
from ..formats.tables import at
from .inputs import LINE_SUFFIXES, TEXT_SUFFIXES, Text, analyse, find_files, pipeline, read_texts
from .options import Encoding, Inputs, Lines, Model, Output
from .outputs import Destination
from .reporting import going_on, with_progress

# A document's result as text, and as the objects of its JSON lines.
Result = tuple[str, list[dict[str, Any]]]


class Style(StrEnum):
    TEXT = "text"
    JSON = "json"


class Drawing(StrEnum):
    HTML = "html"
    SVG = "svg"


StyleOption = Annotated[
    Style | None,
    typer.Option("--format", help="By default json if the input is JSON Lines, else text."),
]


def summarize(
    inputs: Inputs = None,
    max_words: Annotated[int | None, typer.Option(min=1, help="100 by default.")] = None,
    ratio: Annotated[float | None, typer.Option(help="A share of the text's words.")] = None,
    unit: Annotated[str, typer.Option(help="sentence, or edu to drop clauses.")] = "sentence",
    style: StyleOption = None,
    output: Output = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    jsonl: Lines = False,
) -> None:
    """Summarise each text in its own sentences."""

    def job(doc: Doc) -> Result:
        found = summary.summarize(doc, max_words, ratio=ratio, unit=unit)
        pieces = [{"text": p.text, "spans": list(map(char_bounds, p.spans))} for p in found.pieces]
        return f"{found.text}\n", [{"text": found.text, "pieces": pieces}]

    _run(job, inputs, style, output, model, encoding, jsonl)


def chunk(
    inputs: Inputs = None,
    max_size: Annotated[int, typer.Option(min=1, help="In words, or the tokenizer's.")] = 256,
    tokenizer: Annotated[Path | None, typer.Option(help="A tokenizer.json to count with.")] = None,
    size_cost: Annotated[
        float, typer.Option(min=0, help="Lower gives fuller chunks.")
    ] = chunking.SIZE_COST,
    style: Annotated[Style, typer.Option("--format", help="json has a line a chunk.")] = Style.JSON,
    output: Output = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    jsonl: Lines = False,
) -> None:
    """Cut each text into chunks for retrieval."""
    length = _token_counter(tokenizer) if tokenizer else chunking.count_words

    def job(doc: Doc) -> Result:
        chunks = chunking.chunk(doc, max_size, length=length, size_cost=size_cost)
        shown = (f"-- {c.start_char}-{c.end_char}\n{c.with_context.rstrip()}\n" for c in chunks)
        return "".join(shown), [asdict(found) for found in chunks]

    _run(job, inputs, style, output, model, encoding, jsonl)


def resolve(
    inputs: Inputs = None,
    threshold: Annotated[float, typer.Option(min=0, max=1)] = resolving.THRESHOLD,
    style: StyleOption = None,
    output: Output = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    jsonl: Lines = False,
) -> None:
    """Replace pronouns by what they mean."""

    def job(doc: Doc) -> Result:
        found = resolving.resolve_text(doc, threshold=threshold)
        edits = [
            vars(edit) | {"antecedent": edit.antecedent and char_bounds(edit.antecedent)}
            for edit in found.edits
        ]
        return found.text, [{"text": found.text, "edits": edits}]

    _run(job, inputs, style, output, model, encoding, jsonl)


def render(
    inputs: Inputs = None,
    drawing: Annotated[
        Drawing | None, typer.Option("--format", help="svg is the tree alone. By default html.")
    ] = None,
    output: Output = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    jsonl: Lines = False,
) -> None:
    """Make a page of each text's analysis. Several texts need a folder as --output."""
    drawing = drawing or (Drawing.SVG if output and output.suffix == ".svg" else Drawing.HTML)
    files = find_files(inputs, TEXT_SUFFIXES, output)
    destination = Destination(output, files)
    texts: Iterable[Text] = read_texts(files, encoding, jsonl)
    if not destination.is_folder and len(texts := list(islice(texts, 2))) > 1:
        raise ValueError("There are several texts. Name a folder with --output.")
    for text, doc in with_progress(analyse(texts, pipeline(model))):
        with going_on(text.place):
            made = tree.tree_svg(doc) if drawing == "svg" else page.render(doc, title=text.name)
            if destination.is_folder:
                replace_file(destination.claim(text.name, f".{drawing}"), str(made).encode())
            else:
                destination.write([str(made).encode()])


def _run(
    job: Callable[[Doc], Result],
    inputs: list[Path] | None,
    style: Style | None,
    output: Path | None,
    model: str | None,
    encoding: str,
    jsonl: bool,
) -> None:
    files, nlp = find_files(inputs, TEXT_SUFFIXES, output), pipeline(model)
    destination = Destination(output, files)
    has_lines = jsonl or any(file.path.suffix.lower() in LINE_SUFFIXES for file in files)
    wants_json = has_lines or bool(output and output.suffix in (".json", *LINE_SUFFIXES))
    is_json = style == Style.JSON if style else wants_json
    # Options and a pipeline that cannot work fail once, and not for each document.
    job(nlp(""))

    def result(text: Text, doc: Doc) -> bytes:
        shown, records = job(doc)
        if is_json:
            return "".join(f"{json.dumps(text.keys | record)}\n" for record in records).encode()
        return (shown if destination.is_folder else text.titled(shown, len(files) == 1)).encode()

    documents = with_progress(analyse(read_texts(files, encoding, jsonl), nlp))
    if destination.is_folder:
        for text, doc in documents:
            with going_on(text.place):
                path = destination.claim(text.name, ".jsonl" if is_json else ".txt")
                replace_file(path, result(text, doc))
        return

    def results() -> Iterator[bytes]:
        for text, doc in documents:
            with going_on(text.place):
                yield result(text, doc)

    destination.write(results())


def _token_counter(path: Path) -> chunking.Length:
    data = path.read_bytes()
    with at(str(path)):
        tokenizer = Tokenizer.from_buffer(data)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return lambda text: len(tokenizer.encode(text))
