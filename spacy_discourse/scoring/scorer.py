"""The scorer that the components give to `spacy evaluate`."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import mean
from typing import Any

from spacy.training import Example

from ..annotations import store
from .attributions import count_attributions
from .coreference import count_centers, count_mentions
from .counts import Counts
from .known_mentions import count_known_mentions
from .offsets import Offsets
from .relations import count_relations
from .spans import count_connectives, count_edus
from .topics import count_segments
from .tree import count_tree

COUNTERS = {
    "segments": count_segments,
    "edus": count_edus,
    "connectives": count_connectives,
    "relations": count_relations,
    "rst_tree": count_tree,
    "attributions": count_attributions,
    "known_mentions": count_known_mentions,
    "mentions": count_mentions,
    "centers": count_centers,
}
CONLL_METRICS = ("coref_muc_f", "coref_bcubed_f", "coref_ceafe_f")


class LayerScorer:
    """Scores some layers. A layer that a reference lacks is unknown, and is not scored."""

    def __init__(self, layers: Iterable[str] = COUNTERS) -> None:
        self.counters = {layer: COUNTERS[layer] for layer in layers}

    def __call__(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, float]:
        return summarise(map(self.count, examples))

    def count(self, example: Example) -> Counts:
        predicted, gold = Offsets(example.predicted), Offsets(example.reference)
        counts: Counts = {}
        for layer, count in self.counters.items():
            if store.is_set(example.reference, layer):
                counts |= count(predicted, gold)
        return counts


def summarise(documents: Iterable[Counts]) -> dict[str, float]:
    """Micro-averaged scores from the counts of each document."""
    totals: Counts = defaultdict(float)
    for counts in documents:
        for key, value in counts.items():
            totals[key] += float(value)
    scores = {}
    for name in dict.fromkeys(name for name, _ in totals):
        whole = totals[name, "whole"]
        scores[name] = totals[name, "part"] / whole if whole else 0.0
        if name.endswith("_r"):
            stem = name.removesuffix("_r")
            precision, recall = scores[f"{stem}_p"], scores[name]
            scores[f"{stem}_f"] = recall and 2 * precision * recall / (precision + recall)
    if CONLL_METRICS[0] in scores:
        scores["coref_conll_f"] = mean(scores[name] for name in CONLL_METRICS)
    return scores
