from spacy.tokens import Doc

from ..annotations.extensions import set_edus
from ..encoder.words import Ints, Words
from ..models.boundaries import predict_edu_starts
from ..models.reading import Reading
from ..rules.edus import find_edus
from .ruled import RuledPipe


class EduSegmenter(RuledPipe):
    """Splits sentences into elementary discourse units, which are roughly clauses."""

    factory = "edu_segmenter"
    layers = ("edus",)

    def annotate(self, reading: Reading) -> None:
        add_edus(reading)

    def annotate_without_encoder(self, doc: Doc, words: Words, sentence_ids: Ints) -> None:
        set_edus(doc, find_edus(doc, words, sentence_ids, self.lexicon))


def add_edus(reading: Reading) -> None:
    set_edus(reading.doc, reading.words.partition(reading.doc, predict_edu_starts(reading)))
