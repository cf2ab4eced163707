"""Running a method on a corpus, and printing its scores."""

from functools import cached_property

import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_discourse import COMPONENTS, from_json, to_json
from spacy_discourse.models.weights import bundled_weights
from spacy_discourse.pipeline.base import discourse_pipes
from spacy_discourse.scoring.counts import ratio
from spacy_discourse.scoring.intervals import with_intervals
from spacy_discourse.scoring.scorer import LayerScorer

JSON_LAYERS = "sentences segments topic_gaps edus connectives relations attributions rst_tree"


class Bench:
    def __init__(self, corpus, split, model, gum):
        self.corpus, self.split, self.gum = corpus, split, gum
        self.weights = bundled_weights()
        if model:
            self.weights = discourse_pipes(spacy.load(model))[0].model.weights
        self._parses = {}

    @cached_property
    def host(self):
        return spacy.load("en_core_web_sm")

    def gold(self, name=""):
        """GUM, or the corpus in the folder of this name."""
        return self.read(self.corpus / name / f"{self.split}.spacy")

    def read(self, path):
        return list(DocBin().from_disk(path).get_docs(self.host.vocab))

    def pipeline(self, *components, **config):
        nlp = spacy.blank("en", vocab=self.host.vocab)
        for component in components or COMPONENTS:
            nlp.add_pipe(component, config=config).model.attrs["weights"] = self.weights
        return nlp

    @cached_property
    def analysed(self):
        """GUM's documents from raw text, each with its gold Doc."""
        golds = self.gold()
        return list(zip(self.pipeline().pipe(gold.text for gold in golds), golds, strict=True))

    def run(self, component, golds, given="", **config):
        """Examples from raw text, or from the gold tokens and the layers that are `given`."""
        docs = [self.start(gold, given, config.get("method") == "rules") for gold in golds]
        docs = self.pipeline(component, **config).pipe(docs)
        return [Example(doc, gold) for doc, gold in zip(docs, golds, strict=True)]

    def start(self, gold, given, parsed):
        if not given:
            doc = self.host.make_doc(gold.text)
        else:
            hidden = {*JSON_LAYERS.split(), "mentions", "centers"} - set(given.split())
            data = to_json(gold) | dict.fromkeys(hidden)
            for connective in data["connectives"] or []:
                connective["sense"] = None
            doc = from_json(data, self.host.vocab)
        if not parsed:
            return doc
        key = gold.text, given
        if key not in self._parses:
            self._parses[key] = self.host(doc).to_bytes(exclude=["tensor"])
        return Doc(self.host.vocab).from_bytes(self._parses[key])


def cells(examples, layers, names, *, intervals=()):
    """Percentages. The measures in `intervals` come with a 95% bootstrap interval."""
    scorer = LayerScorer(layers.split())
    scores = with_intervals([scorer.count(example) for example in examples])
    return [percent(*scores[name][: 3 if name in intervals else 1]) for name in names]


def percent(score, *interval):
    bounds = " ({:.1f}–{:.1f})".format(*(100 * end for end in interval)) if interval else ""
    return f"{100 * score:.1f}{bounds}"


def mean_cell(values):
    """The mean over documents, with its interval."""
    return percent(*with_intervals([ratio("mean", value, 1) for value in values])["mean"])


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)
