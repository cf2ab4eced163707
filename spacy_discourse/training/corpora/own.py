"""A user's own annotated files, in any format that we read, as the three splits of a corpus."""

from pathlib import Path

import spacy
from spacy.tokens import Doc

from ...formats.catalogue import BY_SUFFIX, read_docs
from .converting import SPLITS, write_docbin

HELD_OUT_EVERY = 10


def convert_own(folder: Path, destination: Path, lang: str, texts: Path | None) -> None:
    """The folder has train/, dev/ and test/, or else every tenth document is dev, and test."""
    nlp = spacy.blank(lang)

    def read(folder: Path) -> list[Doc]:
        paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in BY_SUFFIX)
        return [doc for path in paths for doc in read_docs(path, nlp, texts=texts).values()]

    if (folder / "train").is_dir():
        splits = {split: read(folder / split) for split in SPLITS}
    else:
        splits = {split: [] for split in SPLITS}
        for number, doc in enumerate(read(folder)):
            splits[{1: "dev", 2: "test"}.get(number % HELD_OUT_EVERY, "train")].append(doc)
    for split, docs in splits.items():
        if not docs:
            raise ValueError(
                f"{folder} has no {split} documents. It needs three annotated files or more "
                f"({', '.join(BY_SUFFIX)}), or some in each of the folders {', '.join(SPLITS)}."
            )
        write_docbin(docs, destination / f"{split}.spacy")
