import random

from spacy.training import Example

from spacy_discourse.encoder.words import Words
from spacy_discourse.training.gold import Gold
from spacy_discourse.training.layouts import LayoutBatcher


def test_gold_is_found_in_every_layout(gold, blank):
    random.seed(0)
    batches = LayoutBatcher(1)([Example(blank(gold.text), gold)] * 60)
    texts = set()
    for [example] in batches:
        words = Words.of(example.predicted)
        start, end = Gold(example, words).range(gold._.edus[-1])
        assert [word.lower() for word in words.texts[start:end]] == [
            "they",
            "own",
            "the",
            "boat",
            ".",
        ]
        assert example.predicted._.edus is None
        texts.add(example.predicted.text)
    assert {gold.text, gold.text.replace("\n\n", " "), gold.text.lower()} <= texts


def test_short_documents_share_a_batch(blank):
    examples = [Example(doc, doc) for doc in map(blank, ["a b", "a b c d e", "c d", "e f g", "h"])]
    batches = LayoutBatcher(1, min_tokens=8)(examples)
    assert [[len(eg.reference) for eg in batch] for batch in batches] == [[5], [2, 2, 3, 1]]


def test_a_layout_keeps_the_marks_of_markdown(blank):
    doc = blank("**Ida** left.\n\n[The boat](a/b.md) sank.")
    for [example] in LayoutBatcher(1)([Example(doc, doc)] * 5):
        assert example.predicted.text.lower().split() == doc.text.lower().split()
