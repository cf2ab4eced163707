"""`spacy-discourse evaluate`."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc
from spacy.training import Example

from ..annotations.store import is_set
from ..scoring.counts import Counts
from ..scoring.intervals import to_table, with_intervals
from ..scoring.offsets import Offsets
from ..scoring.scorer import COUNTERS, LayerScorer
from .convert import annotated_files, read_annotated
from .inputs import File
from .jobs import Style
from .options import Encoding, Language, Texts
from .reporting import fail, going_on


def evaluate(
    gold: Annotated[Path, typer.Argument(help="A folder or a file of gold annotations.")],
    predicted: Annotated[Path, typer.Argument(help="The same documents, in any format.")],
    style: Annotated[Style, typer.Option("--format")] = Style.TEXT,
    lang: Language = "en",
    texts: Texts = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Score the layers that both sides have. Documents are paired by name."""

    def read(path: Path) -> list[tuple[File, str, Doc]]:
        return list(read_annotated(annotated_files([path], None), None, lang, texts, encoding))

    references, predictions = _by_name([read(gold), read(predicted)])
    if gold.is_file() and len(references) == len(predictions) == 1:
        predictions = dict(zip(references, predictions.values(), strict=True))
    counts: list[Counts] = []
    for name, reference in references.items():
        with going_on(name):
            if name not in predictions:
                raise ValueError(f"it is not in {predicted}, and is not scored.")
            counts.append(_count(predictions[name], reference))
    if not counts:
        raise ValueError("There is no document to score.")
    scores = with_intervals(counts)
    if style == Style.JSON:
        typer.echo(json.dumps({name: score for name, (score, _, _) in scores.items()}))
    else:
        typer.echo(to_table({f"{len(counts)} documents (95% interval)": scores}))


def _by_name(sides: list[list[tuple[File, str, Doc]]]) -> Iterator[dict[str, Doc]]:
    """A name that one side has twice goes with its subfolder."""
    counts = (Counter(name for _, name, _ in side) for side in sides)
    repeated = {name for names in counts for name, count in names.items() if count > 1}
    for side in sides:
        docs: dict[str, Doc] = {}
        for file, name, doc in side:
            key = file.folder + name if name in repeated else name
            if docs.setdefault(key, doc) is not doc:
                fail(f"{file.path}: another document is called {key!r} too, and is scored.")
        yield docs


def _count(prediction: Doc, reference: Doc) -> Counts:
    if Offsets(prediction).text.lower() != Offsets(reference).text.lower():
        raise ValueError("its two texts differ by more than white space, so it is not scored.")
    layers = [layer for layer in COUNTERS if is_set(prediction, layer) and is_set(reference, layer)]
    if not layers:
        raise ValueError("its two sides have no layer in common.")
    return LayerScorer(layers).count(Example(prediction, reference))
