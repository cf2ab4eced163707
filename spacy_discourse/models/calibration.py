"""Platt scaling: a line in log-odds, fitted for each kind of score when weights are exported."""

import math

from .reading import Network

MARGIN = 1e-4


def log_odds(score: float) -> float:
    score = min(max(score, MARGIN), 1 - MARGIN)
    return math.log(score / (1 - score))


def calibrate(network: Network, kind: str, score: float) -> float:
    """The score itself, if these weights have no line for its kind."""
    line = network.labels.get(f"calibration.{kind}")
    return 1 / (1 + math.exp(-line[0] * log_odds(score) - line[1])) if line else score
