"""The components alone, together, and in other people's pipelines."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_discourse import COMPONENTS, to_json
from spacy_discourse.models import exported
from spacy_discourse.models.weights import Weights


def pipeline(*names, **config):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name, config=config if name in COMPONENTS else {})
    return nlp


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)


@pytest.fixture
def encoded(monkeypatch):
    """The texts that go through the encoder."""
    texts, encode = [], Weights.encode
    monkeypatch.setattr(Weights, "encode", lambda self, new: texts.extend(new) or encode(self, new))
    return texts


@Language.component("merge_first_two")
def merge_first_two(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    return doc


@pytest.mark.parametrize("name", COMPONENTS)
def test_a_component_alone_gives_what_it_gives_among_the_others(nlp, story, name):
    alone = {k: v for k, v in to_json(pipeline(name)(story)).items() if v is not None}
    assert len(alone) > 4
    assert alone.items() <= to_json(nlp(story)).items()


def test_order_does_not_matter(nlp, story):
    assert to_json(pipeline(*reversed(COMPONENTS))(story)) == to_json(nlp(story))


def test_the_lexical_tiler_and_the_neural_components_do_not_affect_each_other(nlp):
    text = "Harbour news\nMr. Lee met Gov. Ray at approx. noon they spoke about boats. " * 9
    lexical = pipeline("texttiler", method="lexical")
    after, before = lexical(nlp(text, disable=["texttiler"])), nlp(lexical(text))
    assert to_json(after) == to_json(before)
    assert to_json(before)["edus"] == to_json(nlp(text))["edus"]


def test_the_encoder_runs_once_and_its_vectors_are_freed(nlp, story, encoded):
    docs = [nlp(story), *nlp.pipe([story] * 3)]
    assert len(encoded) == 4
    assert not any(doc in exported._encodings for doc in docs)


def test_the_lexical_tiler_needs_no_encoder_and_no_english(encoded):
    nlp = spacy.blank("de")
    nlp.add_pipe("texttiler", config={"method": "lexical"})
    doc = nlp("Es regnet. Wir warten.")
    assert (doc._.segments, len(list(doc.sents)), encoded) == ([doc[:]], 2, [])


def test_a_second_run_changes_nothing(nlp, story, encoded):
    doc = nlp(story)
    first = to_json(doc)
    assert to_json(nlp(doc)) == first
    assert len(encoded) == 1


def test_the_relator_builds_on_given_edus_and_connectives(nlp):
    doc = nlp.make_doc("We left because it rained. So we were late.")
    doc._.edus = edus = [doc[:2], doc[2:]]
    doc._.connectives = [doc[2:3]]
    nlp(doc)
    assert [leaf.span for leaf in doc._.rst_tree.leaves()] == doc._.edus == edus
    [explicit] = [relation for relation in doc._.relations if relation.type == "Explicit"]
    assert (explicit.connective.text, explicit.sense) == ("because", "Contingency.Cause.Reason")
    assert len(list(doc.sents)) == 1


def test_centers_follow_given_chains(nlp):
    doc = nlp.make_doc("Ted met Bill. He smiled.")
    doc._.mention_chains = [[doc[2:3], doc[4:5]]]
    assert nlp(doc)[4]._.antecedent.text == "Bill"
    assert doc._.centers[1].backward.text == "He"


def test_overwrite_replaces_a_layer(nlp, story):
    doc = nlp.make_doc(story)
    doc._.edus = [doc[:]]
    pipeline("edu_segmenter", overwrite=True)(nlp(doc))
    assert len(doc._.edus) > 1
    assert doc._.rst_tree is None


def test_the_sentences_of_a_host_win(story):
    text = "It rained. we left! Mr. Lee stayed\n\nBye"
    expected = [sentence.text for sentence in pipeline("sentencizer")(text).sents]
    doc = pipeline("sentencizer", *COMPONENTS)(text)
    assert [sentence.text for sentence in doc.sents] == expected
    assert [center.utterance for center in doc._.centers] == list(doc.sents)


@pytest.mark.parametrize("place", [{"first": True}, {"last": True}])
def test_on_en_core_web_sm(story, place):
    pytest.importorskip("en_core_web_sm")
    host = spacy.load("en_core_web_sm")
    tags = [token.tag_ for token in host(story)]
    for name in COMPONENTS:
        host.add_pipe(name, **place)
    doc = host(story)
    assert [token.tag_ for token in doc] == tags
    assert {sentence.start for sentence in doc.sents} <= {edu.start for edu in doc._.edus}
    assert [center.utterance for center in doc._.centers] == list(doc.sents)
    assert doc[7]._.antecedent.text == "Mira Okafor"


@pytest.mark.parametrize("position", [1, 5])
def test_retokenizing_between_or_after_components(position):
    names = list(COMPONENTS)
    names.insert(position, "merge_first_two")
    doc = pipeline(*names)("Ada Quill left. She was ill.")
    assert doc[3]._.antecedent.text == "Ada Quill"
    assert [edu.text for edu in doc._.edus] == ["Ada Quill left.", "She was ill."]


def test_threads(nlp, story):
    texts = [story[:length] for length in range(40, 300, 20)]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(to_json, pool.map(nlp, texts))) == [to_json(nlp(text)) for text in texts]


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_worker_processes(story, start_method):
    run_python(f"""
import multiprocessing
from spacy_discourse import load, to_json
multiprocessing.set_start_method({start_method!r})
nlp, texts = load(), [{story!r} * n for n in range(6)]
expected = [to_json(nlp(text)) for text in texts]
assert [to_json(doc) for doc in nlp.pipe(texts, n_process=2, batch_size=2)] == expected
""")


def test_programs_that_do_not_use_us_pay_nothing():
    run_python("""
import sys, spacy
nlp = spacy.blank("en")
assert nlp.has_factory("discourse_relator")
assert not {"spacy_discourse", "onnxruntime"} & set(sys.modules)
assert not spacy.tokens.Doc.has_extension("relations")
""")


def test_telemetry_is_off_before_onnx_runtime_loads():
    output = run_python("""
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def hook(event, args):
    if event == "import" and args[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(hook)
import spacy_discourse
spacy_discourse.load()("Rain fell.")
""")
    assert output.stdout.split() == ["1"]


def test_a_clash_of_attribute_names_is_named(nlp):
    Doc.set_extension("relations", default=None, force=True)
    try:
        with pytest.raises(ValueError, match=r"Doc\._\.relations"):
            pipeline("discourse_relator")
        with pytest.raises(ValueError, match=r"Doc\._\.relations"):
            nlp("Rain fell.")
        assert pipeline("edu_segmenter")("Rain fell.")._.edus
    finally:
        Doc.remove_extension("relations")
    assert nlp("Rain fell.")._.relations == []


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="no method 'magic'"):
        pipeline("texttiler", method="magic")


def test_english_weights_refuse_another_language():
    nlp = spacy.blank("de")
    nlp.add_pipe("edu_segmenter")
    with pytest.raises(ValueError, match="language 'en'"):
        nlp("Es regnet.")


def test_training_another_component_leaves_the_weights_alone(nlp, story):
    host = pipeline("tagger", *COMPONENTS)
    example = Example.from_dict(host.make_doc("Rain fell"), {"tags": ["N", "V"]})
    host.update([example], sgd=host.initialize(lambda: [example]))
    assert to_json(host(story)) == to_json(nlp(story))


def test_exported_weights_do_not_pretend_to_learn(nlp, gold):
    with pytest.raises(ValueError, match="cannot learn"):
        nlp.update([Example(nlp.make_doc(gold.text), gold)])


def test_the_hash_seed_changes_nothing(story, monkeypatch):
    code = f"""
from spacy_discourse import load, summarize, to_json
doc = load()({story!r})
print(to_json(doc), summarize(doc, 20))
"""
    outputs = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        outputs.add(run_python(code).stdout)
    assert len(outputs) == 1
