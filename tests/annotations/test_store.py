import gc
import json
import pickle
import weakref
from pathlib import Path

import pytest
import srsly
from spacy.tokens import Doc, DocBin

from spacy_discourse import from_json, to_json
from spacy_discourse.annotations import store

STORED = Path(__file__).parent / "stored"
LAYERS = ["segments", "edus", "connectives", "relations", "rst_tree", "mention_chains", "centers"]


def texts(spans):
    return [span.text for span in spans]


def through_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(doc.vocab))


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_is_none_until_set_and_can_be_unset(blank, gold, layer):
    assert blank("Rain fell.")._.get(layer) is None
    assert gold._.get(layer)
    gold._.set(layer, None)
    assert gold._.get(layer) is None


@pytest.mark.parametrize("layer", LAYERS)
def test_a_setter_takes_what_its_getter_gives(gold, layer):
    value = gold._.get(layer)
    gold._.set(layer, value)
    assert gold._.get(layer) == value


def test_an_empty_layer_is_not_a_missing_one(blank):
    doc = blank("Rain fell.")
    doc._.relations = []
    assert through_docbin(doc)._.relations == []


@pytest.mark.parametrize(
    "copy",
    [
        through_docbin,
        Doc.copy,
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: from_json(srsly.json_loads(srsly.json_dumps(to_json(doc))), doc.vocab),
    ],
)
def test_annotations_survive_saving(gold, copy):
    assert to_json(copy(gold)) == to_json(gold)


def test_format_1_still_opens(blank):
    [doc] = DocBin().from_disk(STORED / "format-1.spacy").get_docs(blank.vocab)
    expected = srsly.read_json(STORED / "format-1.json")
    assert to_json(doc) == to_json(from_json(expected, blank.vocab))
    assert doc[4:6].text == "left because"
    assert doc[6]._.antecedent.text == "Mira"
    assert len(doc._.relations) == len(expected["relations"]) == 4


def test_format_2_still_opens(blank):
    [doc] = DocBin().from_disk(STORED / "format-2.spacy").get_docs(blank.vocab)
    expected = json.loads((STORED / "format-2.json").read_bytes())
    unscored = [mention | {"score": 1.0} for mention in expected["mentions"]]
    assert to_json(doc) == to_json(from_json(expected, blank.vocab))
    assert to_json(doc) == expected | {"format": 3, "mentions": unscored}
    assert doc._.topic_gaps
    assert any(relation.attribution for relation in doc._.relations)
    assert any(relation.own_primitives and relation.sense_scores for relation in doc._.relations)


def test_format_3_still_opens(blank):
    [doc] = DocBin().from_disk(STORED / "format-3.spacy").get_docs(blank.vocab)
    expected = json.loads((STORED / "format-3.json").read_bytes())
    assert to_json(doc) == to_json(from_json(expected, blank.vocab)) == expected
    assert any(mention.score < 1 for mention in doc._.entity_mentions)


def test_a_newer_format_is_refused(gold, monkeypatch):
    monkeypatch.setattr(store, "FORMAT_VERSION", 0)
    with pytest.raises(ValueError, match="Upgrade spacy-discourse"):
        assert gold.copy()._.edus


def test_replacing_a_layer_clears_those_built_on_it(gold):
    gold._.edus = list(gold.sents)
    assert (gold._.rst_tree, gold._.relations) == (None, None)
    assert gold._.connectives
    gold._.mention_chains = []
    assert gold._.centers is None


def test_replacing_user_data_is_noticed(gold):
    assert gold._.edus
    saved, gold.user_data = gold.user_data, {}
    assert gold._.edus is None
    gold.user_data = saved
    assert gold._.edus


def test_reading_does_not_keep_a_doc_alive(read_gold, blank):
    doc = read_gold(blank.vocab)
    assert doc._.rst_tree and doc[6]._.antecedent
    reference = weakref.ref(doc)
    del doc
    gc.collect()
    assert reference() is None


def test_a_loop_of_getters_scans_the_store_once(gold, monkeypatch):
    doc, scans, scan = gold.copy(), [], store._scan
    monkeypatch.setattr(store, "_scan", lambda *args: scans.append(args) or scan(*args))
    assert sum(token._.antecedent is not None for token in doc) == 4
    assert len(scans) == 1


def test_a_slice_keeps_what_lies_inside_it(gold):
    sentence = list(gold.sents)[2].as_doc(copy_user_data=True)
    assert texts(sentence._.edus) == texts(sentence._.segments) == ["Her boat didn't sail again."]
    assert sentence[0]._.antecedent is None
    assert sentence._.relations == []
    assert sentence._.rst_tree.children == []


def test_a_slice_through_edus_is_still_partitioned(gold):
    part = gold[4:12].as_doc(copy_user_data=True)
    assert texts(part._.edus) == ["left", "because she was ill.", "Her boat"]
    assert part._.rst_tree.score == 0
    assert texts(leaf.span for leaf in part._.rst_tree.leaves()) == texts(part._.edus)


def test_links_of_joined_docs_stay_in_their_half(gold):
    joined = Doc.from_docs([gold, gold])
    assert joined[len(gold) + 6]._.antecedent.start == len(gold) + 3
    assert len(joined._.relations) == 2 * len(gold._.relations)
    assert texts(child.span for child in joined._.rst_tree.children) == [gold.text] * 2


def test_a_half_analysed_doc_counts_as_unanalysed(gold, blank):
    assert Doc.from_docs([gold, blank("More rain.")])._.edus is None


def test_merging_across_edus_keeps_the_partition_and_the_tree(gold):
    with gold.retokenize() as retokenizer:
        retokenizer.merge(gold[3:6])
    edus = through_docbin(gold)._.edus
    assert [t.i for edu in edus for t in edu if not t.is_space] == [
        token.i for token in gold if not token.is_space
    ]
    assert [leaf.span for leaf in gold._.rst_tree.leaves()] == gold._.edus
    assert len(edus) == 7
    assert gold[4]._.antecedent.text == "Mira left because"
