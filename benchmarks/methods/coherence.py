"""How often `coherence` prefers a document to its sentences in another order."""

import random
from statistics import mean

from spacy_discourse import coherence

from .bench import mean_cell, print_table

SHUFFLES = 3


def report(bench):
    """Neither has paragraph marks."""
    nlp, draw = bench.pipeline("discourse_relator", "centering_coref"), random.Random(0)
    wins = []
    for gold in bench.gold():
        sentences = [sentence.text.strip() for sentence in gold.sents]
        orders = [sentences, *(draw.sample(sentences, len(sentences)) for _ in range(SHUFFLES))]
        own, *others = (coherence(doc).score for doc in nlp.pipe(map(" ".join, orders)))
        wins.append(mean(own > other for other in others))
    print_table(["Originals preferred"], [[mean_cell(wins)]])
