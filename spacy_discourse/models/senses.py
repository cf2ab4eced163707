"""Senses at three levels: directly, recomposed from primitives, or learned with them."""

from dataclasses import astuple
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..algorithms.primitives import VALUES, Primitives, primitives_of, sense_levels
from ..annotations.senses import level_two
from ..encoder.words import Floats, Ints
from .calibration import calibrate
from .reading import (
    MASKED,
    Array,
    Network,
    Reading,
    best_of_best_group,
    log_softmax,
    run_batched,
    softmax,
)

SENSE_METHODS = ("direct", "joint", "recomposed")
MOST_VALUES = max(map(len, VALUES.values()))
UNUSED = np.array([[MASKED * (i >= len(v)) for i in range(MOST_VALUES)] for v in VALUES.values()])


class Sense(NamedTuple):
    label: str | None
    level_scores: tuple[float, ...] = ()
    insertion: str | None = None
    primitives: Primitives | None = None

    @property
    def score(self) -> float:
        return self.level_scores[-1] if self.level_scores else 1.0


def decode_senses(
    network: Network, kind: str, probabilities: Floats, labels: list[str]
) -> list[Sense]:
    """The best sense of the best level-2 sense, with the probability of each of its levels."""
    best, _ = best_of_best_group(probabilities, [level_two(label) for label in labels])
    senses = []
    for row, number in zip(probabilities, best.tolist(), strict=True):
        totals = enumerate((_under(tuple(labels))[number] @ row).tolist(), start=1)
        scores = (calibrate(network, f"{kind}.{level}", min(1.0, p)) for level, p in totals)
        senses.append(Sense(labels[number], tuple(accumulate(scores, min))))
    return senses


@cache
def _under(labels: tuple[str, ...]) -> list[Array]:
    """For each label and each of its levels, which labels lie under that level."""
    levels = [sense_levels(label) for label in labels]
    return [np.array([[level in other for other in levels] for level in own]) for own in levels]


def predict_relation_senses(
    reading: Reading, states: Floats, rows: dict[str, Array], method: str
) -> list[Sense]:
    """For rows of an anchor's `ends`, its `types` and its `arguments`' edges."""
    network = reading.network

    def ask(stage: str) -> Floats:
        return run_batched(network, stage, rows, vectors=reading.vectors, states=states)[0]

    commonest = dict(network.labels["relation_senses"])
    labels = list(commonest)
    if method == "recomposed":
        values = log_softmax(ask("primitives").reshape(-1, len(VALUES), MOST_VALUES) + UNUSED)
        senses = _recompose(network, values, labels)
    else:
        logits = ask("relation_senses" if method == "direct" else "joint_senses")
        senses = decode_senses(network, method, softmax(logits[:, : len(labels)]), labels)
    words = [commonest[sense.label] for sense in senses]
    if pairs := network.labels.get("insertions"):
        fits = np.array([sense.label for sense in senses])[:, None] == [s for s, _ in pairs]
        best = (ask("insertions") + MASKED * ~fits).argmax(axis=1).tolist()
        words = [pairs[j][1] if fits[i, j] else words[i] for i, j in enumerate(best)]
    return [sense._replace(insertion=word) for sense, word in zip(senses, words, strict=True)]


def value_numbers(senses: list[str]) -> Ints:
    """For each sense and primitive, the place of its value in `VALUES`; 0 if it is undecided."""
    rows = (astuple(primitives_of(sense) or Primitives()) for sense in senses)
    pairs = (zip(row, VALUES.values(), strict=True) for row in rows)
    return np.array([[values.index(v) if v in values else 0 for v, values in p] for p in pairs])


def _recompose(network: Network, values: Floats, labels: list[str]) -> list[Sense]:
    """A sense is as likely as its primitives together. Senses that share them split by count."""
    numbers = value_numbers(labels)
    priors = np.array(network.labels["sense_counts"]) + 0.5
    shares = priors / ((numbers[:, None] == numbers).all(axis=2) @ priors)
    logits = values[:, np.arange(len(VALUES)), numbers].sum(axis=2) + np.log(shares)
    own = (
        Primitives(*(options[i] for options, i in zip(VALUES.values(), row, strict=True)))
        for row in values.argmax(axis=2).tolist()
    )
    senses = decode_senses(network, "recomposed", softmax(logits), labels)
    return [sense._replace(primitives=p) for sense, p in zip(senses, own, strict=True)]
