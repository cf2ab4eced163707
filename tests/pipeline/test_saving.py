import pickle
import shutil

import pytest
import spacy
import srsly

import spacy_discourse
from spacy_discourse import from_json, to_json


@pytest.fixture
def saved(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    return tmp_path / "saved"


def test_a_pipeline_saves_its_weights_once(nlp, saved, story):
    nlp.to_disk(saved)
    assert len(list(saved.rglob("encoder.onnx"))) == 1
    loaded = spacy.load(saved)
    assert to_json(loaded(story)) == to_json(nlp(story))
    assert "non-commercial" in loaded.meta["license"]


def test_any_component_can_be_loaded_or_sourced_without_the_others(nlp, saved, story, tmp_path):
    host = spacy.blank("en")
    host.add_pipe("centering_coref", source=spacy.load(saved, exclude=["edu_segmenter"]))
    host.to_disk(tmp_path / "host")
    shutil.rmtree(saved)
    doc = spacy.load(tmp_path / "host")(story)
    assert to_json(doc)["mentions"] == to_json(nlp(story))["mentions"]


def test_bytes_and_pickle(nlp, story):
    expected = to_json(nlp(story))
    assert to_json(spacy_discourse.load().from_bytes(nlp.to_bytes())(story)) == expected
    assert to_json(pickle.loads(pickle.dumps(nlp))(story)) == expected


def test_a_lexical_pipeline_saves_no_weights(tmp_path, story):
    nlp = spacy.blank("en")
    nlp.add_pipe("texttiler", config={"method": "lexical"})
    nlp.to_disk(tmp_path)
    assert not list(tmp_path.rglob("*.onnx"))
    assert len(nlp.to_bytes()) < 1_000_000
    assert spacy.load(tmp_path).from_bytes(nlp.to_bytes())(story)._.segments


@pytest.mark.parametrize(
    ("harm", "cause"),
    [(lambda path: path.write_bytes(b"oops"), "damaged"), (lambda path: path.unlink(), "missing")],
)
@pytest.mark.parametrize("name", ["boundaries.onnx", "manifest.json"])
def test_harmed_weights_are_named(saved, harm, cause, name):
    harm(next(saved.rglob(name)))
    with pytest.raises(ValueError, match=f"{name} is {cause}. Reinstall"):
        spacy.load(saved)


@pytest.mark.parametrize("kind", ["exported", "trained"])
@pytest.mark.parametrize("version", [1, 2])
def test_earlier_pipelines_give_the_results_that_they_gave(root, tmp_path, kind, version):
    shutil.unpack_archive(root / f"tests/pipeline/stored/format-{version}.zip", tmp_path)
    nlp, expected = spacy.load(tmp_path / kind), srsly.read_json(tmp_path / f"{kind}.json")
    doc, old = nlp(expected["text"]), from_json(expected, nlp.vocab)

    def analysis(doc):
        relations = [(r.type, r.sense, r.arg1.text, r.arg2.text) for r in doc._.relations]
        nodes = [(node.span.text, node.relation) for node in doc._.rst_tree.walk()]
        return relations, nodes, str(doc._.segments), str(doc._.mention_chains)

    assert analysis(doc) == analysis(old)
    assert doc._.relations and doc._.mention_chains
    assert (doc._.attributions is None) == (version == 1)


@pytest.mark.parametrize("kind", ["exported", "trained"])
@pytest.mark.parametrize("name", ["format-2-topics", "format-3"])
def test_earlier_topic_classifiers_give_the_scores_that_they_gave(root, tmp_path, name, kind):
    shutil.unpack_archive(root / f"tests/pipeline/stored/{name}.zip", tmp_path)
    nlp, expected = spacy.load(tmp_path / kind), srsly.read_json(tmp_path / f"{kind}.json")
    found = to_json(nlp(expected["text"]))
    assert (found["segments"], found["edus"]) == (expected["segments"], expected["edus"])
    assert {segment["label"] for segment in found["segments"]} >= {"a", "b"}
    new, old = ([gap["score"] for gap in data["topic_gaps"]] for data in (found, expected))
    assert new == pytest.approx(old, abs=0.01)
