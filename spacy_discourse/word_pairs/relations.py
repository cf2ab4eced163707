"""Relations between adjacent sentences."""

from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ..annotations.types import Argument, Connective, Relation
from ..encoder.words import Ints, Words
from ..models.reading import opens
from .cues import trimmed
from .model import NO_RELATIONS, PairModel


def relate_sentences(
    doc: Doc, words: Words, sentence_ids: Ints, model: PairModel
) -> list[Relation]:
    """A sentence that opens with one of the model's cues has that cue's relation."""
    relations = []
    for first, second in pairwise(words.partition(doc, np.flatnonzero(opens(sentence_ids)))):
        label, cue = model.cues.opening(second, "between") or (None, None)
        rest = None if cue is None else trimmed(doc[cue.end : second.end])
        if cue and rest:
            arguments = Argument([first]), Argument([doc[rest.start : second.end]])
            relations.append(Relation("Explicit", label, *arguments, Connective([cue], label)))
            continue
        label, score = model.predict(trimmed(first), trimmed(second))
        kind, sense = ("NoRel", None) if label in NO_RELATIONS else ("Implicit", label)
        relations.append(Relation(kind, sense, Argument([first]), Argument([second]), score=score))
    return relations
