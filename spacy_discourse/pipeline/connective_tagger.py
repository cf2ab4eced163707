from spacy.tokens import Doc

from ..annotations.relations import set_connectives
from ..encoder.words import Ints, Words
from ..models.connectives import predict_connectives
from ..models.reading import Reading
from ..rules.connectives import find_connectives
from .ruled import RuledPipe


class ConnectiveTagger(RuledPipe):
    """Finds the words that act as discourse connectives, and their sense in context."""

    factory = "connective_tagger"
    layers = ("connectives",)

    def annotate(self, reading: Reading) -> None:
        set_connectives(reading.doc, predict_connectives(reading))

    def annotate_without_encoder(self, doc: Doc, words: Words, sentence_ids: Ints) -> None:
        set_connectives(doc, find_connectives(doc, words, sentence_ids, self.lexicon))
