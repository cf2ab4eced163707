"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..formats.catalogue import FORMATS

FORMAT_NAMES = ", ".join(FORMATS)

Inputs = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Text files, .jsonl files or folders. Without any, or for -, standard input.",
        show_default=False,
    ),
]
Model = Annotated[
    str | None, typer.Option(help="A pipeline's name or folder, instead of the bundled one.")
]
Encoding = Annotated[str, typer.Option(help="The encoding of the input.")]
Lines = Annotated[
    bool, typer.Option("--jsonl", help='Read all input as JSON Lines with a "text" and an "id".')
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here, and not to standard output.")
]
SourceFormat = Annotated[
    str | None, typer.Option("--from", help="The input's format, if its suffix does not tell.")
]
Language = Annotated[str, typer.Option(help="The language that tokenizes formats without tokens.")]
Texts = Annotated[Path | None, typer.Option(help="A folder of the documents' raw texts.")]
