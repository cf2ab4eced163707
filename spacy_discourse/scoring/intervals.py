"""Bootstrap intervals over documents, and the table that shows them."""

import numpy as np

from .counts import Counts
from .scorer import summarise

RESAMPLES = 1000

# A measure's score, and the two ends of its 95% interval.
Scores = dict[str, tuple[float, float, float]]


def with_intervals(counts: list[Counts]) -> Scores:
    keys = list(dict.fromkeys(key for document in counts for key in document))
    table = np.array([[document.get(key, 0) for key in keys] for document in counts], dtype=float)
    draws = np.random.default_rng(0).multinomial(
        len(counts), [1 / len(counts)] * len(counts), RESAMPLES
    )
    samples = [summarise([dict(zip(keys, row, strict=True))]) for row in (draws @ table).tolist()]
    scores = {}
    for name, score in summarise(counts).items():
        low, high = np.percentile([sample[name] for sample in samples], [2.5, 97.5]).tolist()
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
