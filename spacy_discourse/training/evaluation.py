"""Score pipelines from raw text, with bootstrap intervals over documents."""

import random
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.training import Corpus, Example
from tqdm import tqdm

from ..scoring.scorer import LayerScorer, summarise

RESAMPLES = 1000

# A measure's score, and the two ends of its 95% interval.
Scores = dict[str, tuple[float, float, float]]


def evaluate(nlp: Language, corpus: Path) -> Scores:
    scorer = LayerScorer()
    examples = tqdm(list(Corpus(corpus)(nlp)), desc="Scoring", unit="document")
    counts = [scorer.count(Example(nlp(eg.predicted), eg.reference)) for eg in examples]
    draw = random.Random(0).choices
    samples = [summarise(draw(counts, k=len(counts))) for _ in range(RESAMPLES)]
    scores = {}
    for name, score in summarise(counts).items():
        low, high = np.percentile([s[name] for s in samples if name in s], [2.5, 97.5]).tolist()
        scores[name] = (score, low, high)
    return scores


def to_table(columns: dict[str, Scores]) -> str:
    """Markdown, without the precisions and recalls."""
    names = [name for name in next(iter(columns.values())) if not name.endswith(("_p", "_r"))]
    rows = [["Measure", *columns], ["---"] * (len(columns) + 1)]
    for name in names:
        cells = (
            "{:.1f} ({:.1f}–{:.1f})".format(*100 * np.array(s[name])) for s in columns.values()
        )
        rows.append([f"`{name}`", *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
