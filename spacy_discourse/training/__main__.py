"""The steps of project.yml, other than `spacy train` itself."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import spacy
import srsly
import typer
from spacy.cli.package import package as build_package
from spacy.language import Language

from .. import load
from ..models.weights import BUNDLED
from ..scoring.intervals import to_table
from . import evaluation
from .corpora import converting, fetching, own
from .lexicon import derive_lexicon, write_lexicon
from .word_pairs import workflow as word_pairs

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def fetch(checksums: Path, destination: Path, url: str, local: str = "") -> None:
    """Get the files that CHECKSUMS lists from URL, or from a local folder."""
    fetching.fetch(checksums, destination, url, Path(local) if local else None)


@app.command()
def convert(source: Path, destination: Path, commercial: Annotated[bool, typer.Argument()]) -> None:
    """Write GUM's splits as DocBins, and their terms."""
    converting.convert_gum(source, destination, commercial=commercial)


@app.command()
def convert_coreference(assets: Path, destination: Path) -> None:
    """Write LitBank, GAP and WinoBias as DocBins."""
    converting.convert_coreference(assets, destination)


@app.command()
def convert_topics(assets: Path, destination: Path, dump: Path, words: int) -> None:
    """Write articles and textbooks as DocBins, with WORDS words of a Wikipedia DUMP."""
    converting.convert_topics(assets, destination, dump=dump, words=words)


@app.command()
def convert_own(annotations: Path, destination: Path, lang: str, texts: str = "") -> None:
    """Write the annotated files in a folder as DocBins. TEXTS holds their raw texts."""
    own.convert_own(annotations, destination, lang, Path(texts) if texts else None)


@app.command()
def label(teacher: Path, assets: Path, dump: Path, corpus: Path, passages: int) -> None:
    """Let an exported TEACHER label PASSAGES of raw prose, none of it held out in CORPUS."""
    from .distillation import label_prose

    label_prose(teacher, assets, dump, corpus, passages)


@app.command()
def compact(trained: Path, destination: Path) -> None:
    """Store a pipeline with adapters as those and its heads."""
    from .compact import save_compact

    save_compact(spacy.load(trained), destination)


@app.command()
def assemble(stored: Path, destination: Path, base: str = "") -> None:
    """Save the pipeline that stored adapters and heads make with their BASE model."""
    from .compact import load_compact

    destination.parent.mkdir(parents=True, exist_ok=True)
    load_compact(stored, base).to_disk(destination)


@app.command()
def fit_topics(
    trained: Path, documents: Path, destination: Path, corpora: list[Path], limit: int | None = None
) -> None:
    """Train the topic classifier on CORPORA. DOCUMENTS set the scales of int8."""
    from .topic_tuning import tune_topics

    tune_topics(trained, documents, corpora, destination, limit)


@app.command()
def lexicon(host: str, destination: Path, treebank: Path, coreference: list[Path]) -> None:
    """Derive the lexicon of the rules from gold Docs, as the pipeline HOST parses them."""
    write_lexicon(derive_lexicon(spacy.load(host), treebank, coreference), destination)


@app.command()
def export(
    trained: Path,
    documents: Path,
    destination: Path,
    held_out: Path | None = None,
    int8_heads: bool = False,
) -> None:
    """Save a trained pipeline as one that needs no PyTorch.

    DOCUMENTS set the scales of int8, and those that are held out calibrate its scores.
    """
    from .export import Int8, export_to_disk

    int8 = Int8.ALL if int8_heads else Int8.ENCODER
    export_to_disk(trained, documents, destination, held_out, int8)


@app.command()
def mine(pipeline: str, texts: Path, cues: Path, output: Path, limit: int) -> None:
    """Mine up to LIMIT pairs for each label of CUES from the files in the folder TEXTS."""
    word_pairs.mine_to_disk(pipeline, texts, cues, output, limit)


@app.command()
def learn_pairs(pipeline: str, cues: Path, output: Path, treebank: str = "") -> None:
    """Train and score the three learners on the pairs that were mined into OUTPUT."""
    scores = word_pairs.learn(pipeline, cues, output, Path(treebank) if treebank else None)
    print(srsly.json_dumps(scores, indent=1))


@app.command()
def bundle(exported: Path) -> None:
    """Make an exported pipeline's weights the ones that the package comes with."""
    from .export import copy_weights

    copy_weights(exported, BUNDLED)


@app.command()
def evaluate(exported: Path, trained: Path, documents: Path, output: Path) -> None:
    """Score the int8 pipeline, beside the float one if that is there."""
    columns = {"int8": evaluation.evaluate(_exported_or_bundled(exported), documents)}
    if exported.exists() and trained.exists():
        columns["float32"] = evaluation.evaluate(spacy.load(trained), documents)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, columns)
    print(to_table(columns))


@app.command()
def package(
    exported: Path, destination: Path, name: str, version: str, card: Path | None = None
) -> None:
    """Build a wheel that `spacy.load` finds by name."""
    nlp = _exported_or_bundled(exported)
    nlp.meta["description"] = "Topics, EDUs, connectives, relations, RST trees and anaphora"
    # No upper bound: later releases open what earlier ones saved.
    extra = "[train]" * ("transformer" in nlp.pipe_names)
    release = spacy.util.get_package_version("spacy-discourse")
    nlp.meta["requirements"] = [f"spacy-discourse{extra}>={release}"]
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        nlp.to_disk(folder)
        if card:
            shutil.copy(card, Path(folder, "README.md"))
        wheel_only = {"create_sdist": False, "create_wheel": True, "force": True, "silent": False}
        build_package(Path(folder), destination, None, [], name, version, **wheel_only)


def _exported_or_bundled(exported: Path) -> Language:
    if exported.exists():
        return spacy.load(exported)
    print(f"There is no {exported}: using the bundled weights.")
    return load()


if __name__ == "__main__":
    try:
        app()
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
