"""Counts that add up over documents, and the ratios that they give."""

from collections import Counter
from collections.abc import Hashable, Iterable

# A ratio's numerator is under (name, "part") and its denominator under (name, "whole").
Counts = dict[tuple[str, str], float]


def ratio(name: str, part: float, whole: float) -> Counts:
    return {(name, "part"): part, (name, "whole"): whole}


def matches(name: str, correct: float, *, predicted: int, gold: int) -> Counts:
    """Precision and recall, from which the scorer derives `{name}_f`."""
    return ratio(f"{name}_p", correct, predicted) | ratio(f"{name}_r", correct, gold)


def overlap(name: str, predicted: Iterable[Hashable], gold: Iterable[Hashable]) -> Counts:
    found, wanted = Counter(predicted), Counter(gold)
    return matches(name, (found & wanted).total(), predicted=found.total(), gold=wanted.total())
