import random

from spacy.training import Example

from spacy_discourse.encoder.words import Words
from spacy_discourse.training import pronouns
from spacy_discourse.training.batches import VaryingBatcher
from spacy_discourse.training.gold import Gold


def test_a_rewritten_mention_keeps_its_entity_and_every_layer_moves_with_it(gold):
    gold[-2].tag_ = "NN"
    doc = pronouns.pronominalise(gold, 1.0)
    assert doc.text == gold.text.replace("own the boat", "own it")
    assert doc[-2]._.antecedent.text == "Her boat"
    assert doc._.entity_mentions[-1].kind == "pronoun"
    assert doc._.rst_tree.leaves()[-1].span.text == "They own it."
    assert [r.arg2.text for r in doc._.relations if r.type == "EntRel"] == ["They own it."]


def test_a_distant_mention_is_not_rewritten(gold, monkeypatch):
    gold[-2].tag_ = "NN"
    monkeypatch.setattr(pronouns, "MAX_DISTANCE", 5)
    assert pronouns.pronominalise(gold, 1.0) is None


def test_gold_is_found_in_every_layout(gold, blank):
    random.seed(0)
    batches = VaryingBatcher(1, 0.0)([Example(blank(gold.text), gold)] * 60)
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
