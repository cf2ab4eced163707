"""The `spacy-discourse` command."""

import typer

from .parse import parse

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(parse)


@app.callback()
def main() -> None:
    """Find out how a text hangs together."""
