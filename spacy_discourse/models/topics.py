"""What each sentence is about, as a row for TextTiling to compare."""

import numpy as np
from scipy import sparse
from spacy.tokens import Doc

from ..encoder.words import Floats, Ints
from .reading import Reading, opens


def word_counts(doc: Doc, tokens: Ints, sentence_ids: Ints) -> sparse.csr_array:
    """How often each content word occurs in each sentence."""
    content = _is_content(doc, tokens)
    terms, columns = np.unique(doc.to_array("LOWER")[tokens][content], return_inverse=True)
    shape = (sentence_ids[-1] + 1, len(terms))
    return sparse.csr_array((np.ones(len(columns)), (sentence_ids[content], columns)), shape=shape)


def sentence_vectors(reading: Reading, sentence_ids: Ints) -> Floats:
    """The sum of each sentence's content words' vectors."""
    content = _is_content(reading.doc, reading.words.tokens)
    starts = np.flatnonzero(opens(sentence_ids))
    return np.add.reduceat(reading.vectors * content[:, None], starts)


def _is_content(doc: Doc, tokens: Ints) -> np.ndarray:
    return doc.to_array(["IS_STOP", "IS_PUNCT", "LIKE_NUM"])[tokens].sum(axis=1) == 0
