"""Whether each scored decision was right, and how far the scores are from saying so."""

from collections import defaultdict

import numpy as np
from spacy.training import Example

from ..algorithms.primitives import sense_levels
from ..annotations.mentions import THIRD_PERSON, get_antecedent, get_mentions
from ..annotations.relations import get_connectives, get_relations
from ..annotations.tree import binary_nodes, get_tree
from ..annotations.types import Connective, Relation
from .attributions import match_attributions, signal_characters
from .coreference import pronoun_judge
from .offsets import Characters, Offsets
from .relations import by_arguments, label_of

BINS = 10

# Scores, each with whether its decision was right.
Outcomes = list[tuple[float, bool]]


def outcomes(example: Example) -> dict[str, Outcomes]:
    """By kind of score. Those of a sense's levels count where the rest of the unit is right."""
    predicted, gold = Offsets(example.predicted), Offsets(example.reference)
    found: dict[str, Outcomes] = defaultdict(list)

    def add_levels(kind: str, unit: Connective | Relation, senses: set[str]) -> None:
        right = {level for sense in senses for level in sense_levels(sense)}
        levels = zip(sense_levels(unit.sense or ""), unit.sense_scores, strict=False)
        for number, (level, score) in enumerate(levels if right else (), start=1):
            found[f"{kind}.{number}"].append((score, level in right))

    senses: dict[Characters, set[str]] = defaultdict(set)
    for connective in get_connectives(gold.doc) or []:
        senses[gold.characters(connective.spans)].update(filter(None, [connective.sense]))
    for connective in get_connectives(predicted.doc) or []:
        wanted = senses[predicted.characters(connective.spans)]
        found["connectives"].append((connective.score, connective.sense in wanted))
        add_levels("explicit", connective, wanted)

    relations = by_arguments(gold)
    for relation in get_relations(predicted.doc) or []:
        arguments = (
            predicted.characters(relation.arg1.spans),
            predicted.characters(relation.arg2.spans),
        )
        others = relations.get(arguments, [])
        found["relations"].append((relation.score, label_of(relation) in map(label_of, others)))
        if relation.type != "Explicit":
            add_levels("unmarked", relation, {other.sense for other in others if other.sense})

    nodes = {
        (gold.of(left)[0], gold.of(right)[1], node.nuclearity, node.relation)
        for left, right, node in binary_nodes(get_tree(gold.doc))
    }
    tree = get_tree(predicted.doc)
    for node in (node for node in tree.walk() if node.children) if tree else ():
        is_right = (*predicted.of(node.span), node.nuclearity, node.relation) in nodes
        found["tree"].append((node.score, is_right))

    for attribution, match in match_attributions(predicted, gold):
        source = signal_characters(predicted, attribution.source)
        is_right = match is not None and bool(source & signal_characters(gold, match.source))
        found["attributions"].append((attribution.score, is_right))

    corefer = pronoun_judge(predicted, gold)
    for mention in get_mentions(predicted.doc) or []:
        if mention.span.text.lower() in THIRD_PERSON and (noun := get_antecedent(mention.span)):
            found["pronouns"].append((mention.score, corefer(mention.span, noun)))
    return found


def calibration_error(scored: Outcomes) -> float:
    """The mean gap between score and accuracy, over ten bins of equal width (ECE)."""
    scores, right = np.array(scored).T
    bins = np.minimum(scores * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, scores - right)).sum() / len(scores))
