from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..annotations import store
from ..annotations.attributions import set_attributions
from ..annotations.extensions import get_edus, set_edus
from ..annotations.relations import get_connectives, set_connectives, set_relations
from ..annotations.tree import get_tree, set_tree
from ..encoder.words import Ints, Words
from ..models.attribution import predict_attributions
from ..models.connectives import predict_connectives
from ..models.reading import Reading
from ..models.relations import predict_relations
from ..models.senses import SENSE_METHODS
from ..models.tree import DECODERS, predict_tree
from ..models.units import read_units
from ..rules.arguments import find_attributions, find_relations
from ..rules.connectives import find_connectives
from ..rules.edus import find_edus
from ..rules.marcu import find_tree
from ..word_pairs.model import PairModel
from ..word_pairs.relations import relate_sentences
from .data_file import DataFile
from .edu_segmenter import add_edus
from .ruled import RuledPipe


class DiscourseRelator(RuledPipe):
    """Finds PDTB relations and the RST tree, over the Doc's EDUs and connectives or its own."""

    factory = "discourse_relator"
    layers: tuple[str, ...] = ("relations", "rst_tree")
    by_products: tuple[str, ...] = ("edus", "connectives", "attributions")
    methods = ("neural", "rules", "word_pairs")

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        *,
        decoder: str | None,
        senses: str,
        word_pairs: str | None,
        **settings: Any,
    ) -> None:
        super().__init__(nlp, name, model, **settings)
        self.decoder = decoder and self.choice("decoder", decoder, DECODERS)
        self.senses = self.choice("senses", senses, SENSE_METHODS)
        if (self.method == "word_pairs") != bool(word_pairs):
            raise ValueError(
                f"{name}: the method 'word_pairs' and the setting word_pairs go together. The "
                "setting names a model that `spacy project run word-pairs` has trained."
            )
        if word_pairs:
            self.layers, self.by_products = ("relations",), ()
            self.data = DataFile("word_pairs.npz", word_pairs, PairModel.from_bytes)

    def annotate(self, reading: Reading) -> None:
        doc, labels = reading.doc, reading.network.labels
        if not store.is_set(doc, "edus"):
            add_edus(reading)
        if not store.is_set(doc, "connectives") and "connectives" not in labels.get("untaught", []):
            set_connectives(doc, predict_connectives(reading))
        edus = get_edus(doc) or []
        units, states = read_units(reading, edus)
        tree = None
        # Weights whose corpus lacked one of the layers have no labels for it, and leave it unset.
        if self.wants(doc, "rst_tree") and labels["tree_labels"]:
            set_tree(doc, tree := predict_tree(reading, edus, units, states, self.decoder))
        if self.wants(doc, "attributions") and labels.get("attribution_signals"):
            set_attributions(doc, predict_attributions(reading, units, tree or get_tree(doc)))
        if self.wants(doc, "relations") and labels["relation_senses"]:
            connectives = get_connectives(doc) or []
            set_relations(doc, predict_relations(reading, units, states, connectives, self.senses))

    def check(self, doc: Doc) -> None:
        super().check(doc)
        if self.method == "word_pairs":
            self.data.value.check(doc)

    def annotate_without_encoder(self, doc: Doc, words: Words, sentence_ids: Ints) -> None:
        if self.method == "word_pairs":
            set_relations(doc, relate_sentences(doc, words, sentence_ids, self.data.value))
            return
        if not store.is_set(doc, "edus"):
            set_edus(doc, find_edus(doc, words, sentence_ids, self.lexicon))
        if not store.is_set(doc, "connectives"):
            set_connectives(doc, find_connectives(doc, words, sentence_ids, self.lexicon))
        connectives = get_connectives(doc) or []
        if self.wants(doc, "rst_tree"):
            edus = get_edus(doc) or []
            set_tree(doc, find_tree(words, sentence_ids, edus, connectives, self.lexicon))
        if self.wants(doc, "attributions"):
            set_attributions(doc, find_attributions(get_tree(doc)))
        if self.wants(doc, "relations"):
            set_relations(doc, find_relations(doc, words, sentence_ids, connectives, self.lexicon))
