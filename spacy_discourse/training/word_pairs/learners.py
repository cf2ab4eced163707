"""Three classifiers of mined pairs, fitted by scikit-learn and kept as tables."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.utils.class_weight import compute_sample_weight
from spacy.tokens import Span

from ...encoder.words import Ints
from ...word_pairs.features import FEATURES, Keys
from ...word_pairs.model import SAITO_FEATURES, Table

SpanPairs = list[tuple[Span, Span]]

# The least number of pairs that a feature must occur in.
MIN_COUNT, MIN_BOOSTED_SHARE = 2, 0.002
SMOOTHING = 1.0
ROUNDS, LEARN_RATE = 200, 0.4


def naive_bayes(pairs: SpanPairs, labels: Ints) -> dict[str, Table]:
    """Marcu and Echihabi (2002). Labels count alike, since their counts are those of the cues."""
    keys, matrix = _matrix("word_pairs", pairs, MIN_COUNT)
    model = MultinomialNB(alpha=SMOOTHING, fit_prior=False)
    weights = compute_sample_weight("balanced", labels)
    model.fit(matrix, labels, sample_weight=weights)
    rows = model.feature_log_prob_.T.astype(np.float32)
    return {"word_pairs": Table(keys, rows, model.class_log_prior_)}


def saito(pairs: SpanPairs, labels: Ints) -> dict[str, Table]:
    """Saito, Yamamoto and Sekine (2006): counts of word pairs and of phrasal patterns."""
    tables = {}
    for name in SAITO_FEATURES:
        keys, matrix = _matrix(name, pairs, MIN_COUNT)
        counts = (matrix.T @ np.eye(labels.max() + 1, dtype=np.float32)[labels]).astype(np.float32)
        totals = counts.sum(axis=0) + 1
        tables[name] = Table(keys, counts, totals / totals.sum())
    return tables


def boosted(pairs: SpanPairs, labels: Ints) -> dict[str, Table]:
    """Sporleder and Lascarides (2005), with gradient-boosted stumps in place of BoosTexter's.

    A stump on a feature that is there or not adds one of two numbers, so all fold into a table.
    """
    keys, matrix = _matrix("linguistic", pairs, max(MIN_COUNT, MIN_BOOSTED_SHARE * len(pairs)))
    model = GradientBoostingClassifier(
        max_depth=1,
        n_estimators=ROUNDS,
        learning_rate=LEARN_RATE,
        max_features=0.2,
        init="zero",
        random_state=0,
    )
    model.fit(matrix, labels, sample_weight=compute_sample_weight("balanced", labels))
    base = model.decision_function(sparse.csr_matrix((1, len(keys)), dtype=np.float32))
    rows = model.decision_function(sparse.identity(len(keys), np.float32, "csr")) - base
    return {"linguistic": Table(keys, rows.astype(np.float32), base[0])}


LEARNERS: dict[str, Callable[[SpanPairs, Ints], dict[str, Table]]] = {
    "naive_bayes": naive_bayes,
    "saito": saito,
    "boosted": boosted,
}


def _matrix(name: str, pairs: SpanPairs, min_count: float) -> tuple[Keys, Any]:
    """The features that are common enough, and a row of ones and zeros for each pair."""
    found = [FEATURES[name](first, second) for first, second in pairs]
    keys, columns, counts = np.unique(
        np.concatenate(found), return_inverse=True, return_counts=True
    )
    rows = np.repeat(np.arange(len(pairs)), list(map(len, found)))
    matrix = sparse.csr_matrix((np.ones(len(rows), dtype=np.float32), (rows, columns)))
    matrix.resize(len(pairs), len(keys))
    if not (kept := counts >= min_count).any():
        raise ValueError(f"No feature of {name} occurs twice. Mine more text.")
    return keys[kept], matrix[:, kept]
