"""`summarize`, its options and its result."""

import math
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from spacy.tokens import Doc, Span

from ...encoder.layout import SENTENCE_ENDS
from ...encoder.text import text_of
from ..layers import need
from ..naming import Namer
from .pieces import Piece
from .selection import Selection
from .units import Unit, shortened, whole_sentences

DEFAULT_WORDS = 100

Scores = Callable[[Span], float] | Mapping[Span, float] | list[float]


@dataclass(frozen=True)
class Summary:
    pieces: list[Piece]

    @property
    def spans(self) -> list[Span]:
        return [span for piece in self.pieces for span in piece.spans]

    @property
    def text(self) -> str:
        texts = (piece.text for piece in self.pieces)
        return "".join(text + " \n"[not text.endswith(SENTENCE_ENDS)] for text in texts).rstrip()

    def __str__(self) -> str:
        return self.text


def summarize(
    doc: Doc,
    max_words: int | None = None,
    *,
    ratio: float | None = None,
    unit: str = "sentence",
    scores: Scores | None = None,
) -> Summary:
    """At most `max_words`, or this `ratio` of the text's words; 100 words if neither is given.

    `scores` replaces our ranking: a function of a sentence, or a number for each of `doc.sents`.
    """
    need(doc, "edus")
    if unit not in ("sentence", "edu"):
        raise ValueError(f"The unit is 'sentence' or 'edu', not {unit!r}.")
    budget, namer = _budget(doc, max_words, ratio), Namer(doc)
    sentences = whole_sentences(doc, namer.words)
    if not sentences or not budget:
        return Summary([])
    given = None if scores is None else _given_scores(doc, sentences, scores)
    # A lone sentence that leans on missing text is the last resort.
    for is_strict in (True, False):
        for is_cut in (False, True) if unit == "sentence" else (True,):
            units = shortened(doc, sentences) if is_cut else sentences
            if pieces := Selection(namer, units, given, budget).choose(is_strict):
                return Summary(pieces)
    return Summary([])


def _budget(doc: Doc, max_words: int | None, ratio: float | None) -> int:
    if ratio is not None and (max_words is not None or not 0 < ratio <= 1):
        raise ValueError("Give either max_words, or a ratio above 0 and at most 1.")
    if max_words is not None and max_words < 1:
        raise ValueError(f"max_words must be at least 1, not {max_words}.")
    return int(ratio * len(text_of(doc).split())) if ratio else max_words or DEFAULT_WORDS


def _given_scores(doc: Doc, units: list[Unit], scores: Scores) -> list[float]:
    sentences = list(doc.sents)
    if callable(scores):
        values = [scores(sentence) for sentence in sentences]
    else:
        values = [scores[s] for s in sentences] if isinstance(scores, Mapping) else list(scores)
    if len(values) != len(sentences) or not all(map(math.isfinite, values)):
        raise ValueError(f"Expected a finite score for each of the {len(sentences)} sentences.")
    starts = [sentence.start for sentence in sentences]
    return [values[bisect_right(starts, unit.sentence.start) - 1] for unit in units]
