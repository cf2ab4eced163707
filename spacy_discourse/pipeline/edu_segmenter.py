from ..annotations.extensions import set_edus
from ..models.boundaries import predict_edu_starts
from ..models.reading import Reading
from .base import DiscoursePipe


class EduSegmenter(DiscoursePipe):
    """Splits sentences into elementary discourse units, which are roughly clauses."""

    factory = "edu_segmenter"
    layers = ("edus",)

    def annotate(self, reading: Reading) -> None:
        add_edus(reading)


def add_edus(reading: Reading) -> None:
    set_edus(reading.doc, reading.words.partition(reading.doc, predict_edu_starts(reading)))
