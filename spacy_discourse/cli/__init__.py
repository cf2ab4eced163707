"""The `spacy-discourse` command."""

import typer

from .convert import convert
from .evaluate import evaluate
from .jobs import chunk, render, resolve, summarize
from .parse import parse
from .reporting import reported

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (parse, summarize, chunk, resolve, render, convert, evaluate):
    app.command()(reported(command))


@app.callback()
def main() -> None:
    """Find out how a text hangs together."""
