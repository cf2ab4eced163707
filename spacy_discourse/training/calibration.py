"""Fit the lines that calibrate a pipeline's scores, on held-out documents."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from spacy.language import Language
from spacy.training import Corpus, Example

from ..models.calibration import log_odds
from ..models.senses import SENSE_METHODS
from ..models.tree import DECODERS
from ..models.weights import Weights
from ..pipeline.base import discourse_pipes
from ..pipeline.discourse_relator import DiscourseRelator
from ..scoring.calibration import Outcomes, outcomes

# With fewer right or wrong decisions than this, a kind of score stays as it is.
MIN_OUTCOMES = 10


def calibrate_pipeline(nlp: Language, corpus: Path) -> None:
    """Give the pipeline weights that hold the lines. A score that feeds another comes first."""
    pipes = discourse_pipes(nlp)
    relators = [pipe for pipe in pipes if isinstance(pipe, DiscourseRelator)]

    def fit(names: dict[str, str]) -> None:
        """`names` gives a line's name for each kind of outcome."""
        lines = {
            f"calibration.{names[kind]}": line
            for kind, scored in collect_outcomes(nlp, corpus).items()
            if kind in names and (line := _fit_line(scored))
        }
        weights: Weights = pipes[0].model.weights.with_labels(lines)
        for pipe in pipes:
            pipe.model.attrs["weights"] = weights

    levels = ("1", "2", "3")
    fit({kind: kind for kind in ("attributions", "pronouns", *(f"explicit.{n}" for n in levels))})
    fit({"connectives": "connectives"})
    for relator in relators:
        settings = relator.decoder, relator.senses
        labels = relator.model.weights.labels
        for relator.decoder in (
            d for d in DECODERS if d != "shift_reduce" or "tree_actions" in labels
        ):
            fit({"tree": f"tree.{relator.decoder}"})
        relator.decoder = settings[0]
        for relator.senses in SENSE_METHODS if labels.get("sense_counts") else ["direct"]:
            fit({f"unmarked.{n}": f"{relator.senses}.{n}" for n in levels})
            fit({"relations": f"relations.{relator.senses}"})
        relator.decoder, relator.senses = settings


def collect_outcomes(nlp: Language, corpus: Path) -> dict[str, Outcomes]:
    found: dict[str, Outcomes] = defaultdict(list)
    for example in Corpus(corpus)(nlp):
        for kind, scored in outcomes(Example(nlp(example.predicted), example.reference)).items():
            found[kind] += scored
    return found


def _fit_line(scored: Outcomes) -> list[float] | None:
    right = [is_right for _, is_right in scored]
    if min(sum(right), len(right) - sum(right)) < MIN_OUTCOMES:
        return None
    model = LogisticRegression().fit(np.array([[log_odds(score)] for score, _ in scored]), right)
    return [round(float(model.coef_[0, 0]), 4), round(float(model.intercept_[0]), 4)]
