from ..annotations.relations import set_connectives
from ..models.connectives import predict_connectives
from ..models.reading import Reading
from .base import DiscoursePipe


class ConnectiveTagger(DiscoursePipe):
    """Finds the words that act as discourse connectives, and their sense in context."""

    factory = "connective_tagger"
    layers = ("connectives",)

    def annotate(self, reading: Reading) -> None:
        set_connectives(reading.doc, predict_connectives(reading))
