"""Let a teacher label raw prose, and keep its word vectors for the student to imitate."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch
from tqdm import tqdm

from ..encoder.words import Floats
from ..formats.files import replace_file
from ..pipeline.base import discourse_pipes
from .corpora.prose import mixed_passages
from .heads.boundaries import TEACHER_VECTORS

SHARD_DOCS = 50
BATCH_DOCS = 4
DIMENSIONS = 256
HELD_OUT = ("dev.spacy", "test.spacy")


def label_prose(teacher: Path, assets: Path, dump: Path, corpus: Path, passages: int) -> None:
    """Write model-labelled shards to `corpus/silver`. Those of an earlier run are kept."""
    nlp = spacy.load(teacher, exclude=["texttiler"])
    held_out = (
        doc.text
        for name in HELD_OUT
        for path in corpus.rglob(name)
        for doc in DocBin().from_disk(path).get_docs(nlp.vocab)
    )
    texts = [
        t for _, t in zip(range(passages), mixed_passages(assets, dump, held_out), strict=False)
    ]
    shards = list(minibatch(texts, SHARD_DOCS))
    project = _Projection(np.vstack([vectors for _, vectors in _read(nlp, shards[0])]))
    for number, shard in enumerate(tqdm(shards, desc="Labelling", unit="shard")):
        if not (path := corpus / f"silver/{number:04}.spacy").exists():
            stored = DocBin(store_user_data=True)
            for doc, vectors in _read(nlp, shard):
                nlp(doc).user_data[TEACHER_VECTORS] = project(vectors)
                stored.add(doc)
            replace_file(path, stored.to_bytes())


def _read(nlp: Language, texts: Iterable[str]) -> Iterator[tuple[Doc, Floats]]:
    """The components will find these encodings, and not make them again."""
    for docs in minibatch(map(nlp.make_doc, texts), BATCH_DOCS):
        yield from ((r.doc, r.vectors) for r in discourse_pipes(nlp)[0].model.predict(docs))


class _Projection:
    """The principal components of standardised vectors, as int8. Only directions are imitated."""

    def __init__(self, sample: Floats) -> None:
        self.mean, self.scale = sample.mean(axis=0), sample.std(axis=0) + 1e-6
        standard = (sample - self.mean) / self.scale
        self.axes = np.linalg.eigh(standard.T @ standard)[1][:, -DIMENSIONS:]

    def __call__(self, vectors: Floats) -> np.ndarray:
        rows = (vectors - self.mean) / self.scale @ self.axes
        return np.round(127 * rows / np.abs(rows).max(axis=1, keepdims=True)).astype(np.int8)
