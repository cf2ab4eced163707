"""Score pipelines from raw text, with bootstrap intervals over documents."""

from pathlib import Path

from spacy.language import Language
from spacy.training import Corpus, Example
from tqdm import tqdm

from ..scoring.intervals import Scores, with_intervals
from ..scoring.scorer import LayerScorer


def evaluate(nlp: Language, corpus: Path) -> Scores:
    scorer = LayerScorer()
    examples = tqdm(list(Corpus(corpus)(nlp)), desc="Scoring", unit="document")
    return with_intervals([scorer.count(Example(nlp(e.predicted), e.reference)) for e in examples])
