"""Sentence boundaries, and who set them."""

import numpy as np
from numpy.typing import NDArray
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from ..encoder.layout import Gap
from ..encoder.words import Words
from . import store
from .store import Record

HOST = "host"


def sentence_source(doc: Doc) -> str | None:
    """The method of ours that set the sentences, `HOST` for anyone else, None if unset."""
    if not doc.has_annotation("SENT_START", require_complete=True):
        return None
    records = store.read(doc, "sentences")
    if not records or doc.has_annotation("DEP"):
        return HOST
    return records[0].fields[0]


def sentence_ids(doc: Doc, tokens: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each of these tokens, the number of its sentence among those that hold any."""
    counts = np.cumsum(doc.to_array("SENT_START") == 1)[tokens]
    return np.cumsum(counts != np.append(-1, counts[:-1])) - 1


def punctuated_starts(doc: Doc, words: Words) -> NDArray[np.bool_]:
    """Which words open a sentence, by punctuation and paragraphs alone."""
    [flags] = Sentencizer().predict([doc])
    counts = np.cumsum(flags, dtype=np.int64)[words.tokens]
    return ((np.diff(counts, prepend=-1) != 0) & words.can_open) | (words.gaps == Gap.PARAGRAPH)


def set_sentences(doc: Doc, starts: NDArray[np.int64], method: str) -> None:
    """Start sentences at these tokens, the first of them the Doc's first word.

    On a Doc whose sentences are only partly set, what is set stays.
    """
    flags = np.full(len(doc), -1, dtype=np.int64)
    flags[starts[1:]] = 1
    if sentence_source(doc) is None:
        given = doc.to_array("SENT_START").astype(np.int64)
        flags = np.where(given != 0, given, flags)
    flags[:1] = 1
    # One call for all: each assignment to `Token.is_sent_start` scans the Doc.
    doc.from_array(["SENT_START"], flags.astype(np.uint64))  # type: ignore[arg-type]
    records = [Record(*store.bounds(doc, doc[:]), (method,))] if len(doc) else []
    store.write(doc, "sentences", records)
