"""Convert the corpora to DocBins, each in its splits."""

import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import spacy
import srsly
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab
from tqdm import tqdm

from ...formats.conllu.document import read_documents, to_doc
from ...formats.files import DroppedWarning, Source
from ...formats.litbank import read_litbank
from ...formats.pronoun_tests import read_gap, read_winobias
from ...formats.tables import at
from .dialogues import with_speakers
from .terms import NON_COMMERCIAL_GENRES, corpus_terms
from .topics import article_docs, textbook_docs, wikipedia_docs

SPLITS = ("train", "dev", "test")
DIALOGUE_GENRES = ("conversation", "court", "interview", "podcast")
LITBANK_DEV_EVERY = 10
GAP_DEV_SHARE = 0.2


def convert_gum(source: Path, destination: Path, *, commercial: bool) -> None:
    """Write a DocBin for each split. `commercial` keeps the non-commercial texts out of train."""
    nlp = spacy.blank("en")
    for split, names in read_splits(source / "splits.md").items():
        if commercial and split == "train":
            names = [name for name in names if name.split("_")[1] not in NON_COMMERCIAL_GENRES]
        docs, dialogues = list[Doc](), list[Doc]()
        for name in tqdm(names, desc=f"GUM's {split}", unit="document"):
            file = Source(source / f"dep/{name}.conllu", nlp)
            with (
                at(str(file.path)),
                warnings.catch_warnings(action="ignore", category=DroppedWarning),
            ):
                [(_, sentences)] = read_documents(file)
                docs.append(to_doc(file, sentences))
            if name.split("_")[1] in DIALOGUE_GENRES:
                speakers = [sentence.metadata.get("speaker") for sentence in sentences]
                dialogues += filter(None, [with_speakers(docs[-1], speakers)])
        write_docbin(docs, destination / f"{split}.spacy")
        write_docbin(dialogues, destination / f"dialogues/{split}.spacy")
    srsly.write_json(destination / "terms.json", corpus_terms(commercial=commercial))


def convert_coreference(assets: Path, destination: Path) -> None:
    """GAP's validation part is our test, and WinoBias is only reported."""
    nlp = spacy.blank("en")
    for split in ("train", "dev"):
        write_docbin(
            _litbank(nlp.vocab, assets / "litbank", split), destination / f"litbank/{split}.spacy"
        )
    rows = list(read_gap(nlp, assets / "gap/gap-development.tsv"))
    cut = round(len(rows) * (1 - GAP_DEV_SHARE))
    write_docbin(rows[:cut], destination / "gap/train.spacy")
    write_docbin(rows[cut:], destination / "gap/dev.spacy")
    write_docbin(read_gap(nlp, assets / "gap/gap-validation.tsv"), destination / "gap/test.spacy")
    for path in sorted((assets / "winobias").rglob("*.txt.dev")):
        name = path.name.removesuffix(".txt.dev")
        write_docbin(read_winobias(nlp, path), destination / f"winobias/{name}.spacy")


def convert_topics(assets: Path, destination: Path, *, dump: Path, words: int) -> None:
    """Wiki-50 and the sociology textbook are test."""
    nlp = spacy.blank("en")
    articles, books = assets / "wiki-sections", assets / "openstax"
    held_out = {path.name for path in articles.rglob("*") if path.is_file()}
    wikipedia = wikipedia_docs(nlp, dump, held_out)
    write_docbin(_take(wikipedia, words), destination / "wikipedia/train.spacy")
    write_docbin(article_docs(nlp, articles / "train_data"), destination / "wikipedia/dev.spacy")
    write_docbin(article_docs(nlp, articles / "wiki_50"), destination / "wikipedia/test.spacy")
    for split in SPLITS:
        names = ["sociology"] if split == "test" else ["biology", "psychology"]
        docs = chain.from_iterable(textbook_docs(nlp, books / name, split) for name in names)
        write_docbin(docs, destination / f"textbooks/{split}.spacy")


def _litbank(vocab: Vocab, folder: Path, split: str) -> Iterator[Doc]:
    for number, path in enumerate(sorted(folder.glob("coref/conll/*.conll")), start=1):
        if (number % LITBANK_DEV_EVERY == 0) == (split == "dev"):
            yield read_litbank(vocab, path, folder / f"quotations/tsv/{path.stem}.ann")


def _take(docs: Iterator[Doc], words: int) -> Iterator[Doc]:
    while words > 0 and (doc := next(docs, None)) is not None:
        yield doc
        words -= len(doc)


def write_docbin(docs: Iterable[Doc], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    DocBin(store_user_data=True, docs=tqdm(docs, desc=str(path), unit=" documents")).to_disk(path)


def read_splits(path: Path) -> dict[str, list[str]]:
    """Reddit's documents are left out: the corpus does not hold their text."""
    _, *parts = re.split(r"^## (\w+)\s*$", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    return {split: re.findall(r"\* (GUM_(?!reddit)\w+)", sections[split]) for split in SPLITS}
