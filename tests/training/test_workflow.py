import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest
import spacy
import srsly
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.tokens import Span
from spacy.training import Example

from spacy_discourse import to_json
from spacy_discourse.formats.pronoun_tests import read_gap
from spacy_discourse.models.topics import number_terms
from spacy_discourse.training import resume
from spacy_discourse.training.export import Int8, export_pipeline, export_weights
from spacy_discourse.training.term_vectors import choose_terms
from spacy_discourse.training.topic_tuning import encode_texts, fit

# One worker runs these, so that the project is trained once.
pytestmark = pytest.mark.xdist_group("project")

LEARNED = ["edus_f", "connectives_f", "relations_f", "rst_full_f", "pronouns_acc", "coref_conll_f"]
LEARNED += ["attributions_f", "attribution_source_acc", "attribution_cue_acc"]


@pytest.fixture
def trained(project):
    return spacy.load(project / "training" / "model-final")


def without_scores(value):
    if isinstance(value, dict):
        return {key: without_scores(item) for key, item in value.items() if "score" not in key}
    return [without_scores(item) for item in value] if isinstance(value, list) else value


def test_every_head_overfits_and_survives_export(project):
    metrics = srsly.read_json(project / "metrics" / "test.json")
    for column in ("int8", "float32"):
        assert {name: metrics[column][name][0] for name in LEARNED} == dict.fromkeys(LEARNED, 1)


def test_spacy_evaluate_scores_every_component(project, tmp_path):
    output = tmp_path / "scores.json"
    evaluate(str(project / "training" / "exported"), project / "corpus" / "dev.spacy", output)
    assert {*LEARNED, "segments_pk", "transitions_acc"} <= srsly.read_json(output).keys()


def test_the_wheel_loads_by_name_with_its_own_weights(project, tmp_path, gold):
    [wheel] = project.glob("packages/*/dist/en_discourse_sm-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    [metadata] = tmp_path.glob("*.dist-info/METADATA")
    requirements = [line for line in metadata.read_text().splitlines() if "Requires-Dist" in line]
    assert [line.partition(">")[0] for line in requirements] == ["Requires-Dist: spacy-discourse"]
    code = f"""
import spacy
nlp = spacy.load("en_discourse_sm")
assert "non-commercial" in nlp.meta["license"]
assert len(nlp({gold.text!r})._.edus) == 8
assert len(nlp.get_pipe("texttiler").model.weights.files["encoder.onnx"]) < 1_000_000
"""
    subprocess.run(
        [sys.executable, "-c", code], check=True, env=os.environ | {"PYTHONPATH": tmp_path}
    )


def test_pytorch_and_onnx_agree_on_a_long_doc(trained, gold):
    texts = list(encode_texts(export_weights(trained, [gold]), [gold]))
    fit(trained, texts * 50)
    exported = export_pipeline(trained, [gold], Int8.NONE)
    text = "\n\n".join([gold.text] * 20)
    docs = trained(text), exported(text)
    readings = [
        nlp.get_pipe("texttiler").model.predict([doc])[0]
        for nlp, doc in zip((trained, exported), docs, strict=True)
    ]
    assert np.allclose(readings[0].vectors, readings[1].vectors, atol=1e-4)
    assert without_scores(to_json(docs[0])) == without_scores(to_json(docs[1]))


@pytest.mark.parametrize(
    "settings",
    [
        {"decoder": "cky"},
        {"decoder": "shift_reduce"},
        {"senses": "joint"},
        {"senses": "recomposed"},
    ],
    ids=str,
)
def test_every_decoder_and_sense_classifier_overfits(project, gold, settings):
    config = {"components": {"discourse_relator": settings}}
    nlp = spacy.load(project / "training" / "exported", config=config)
    scores = nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])
    assert (scores["rst_full_f"], scores["relations_f"]) == (1, 1)


def test_the_topic_classifier_learns_sections_and_their_types(trained, gold):
    weights = export_weights(trained, [gold])
    gold._.segments = [
        Span(gold, s.start, s.end, name) for s, name in zip(gold._.segments, "ab", strict=True)
    ]
    fit(trained, list(encode_texts(weights, [gold])) * 200)
    for nlp in (trained, export_pipeline(trained, [gold], Int8.ALL)):
        found = [(segment.text, segment.label_) for segment in nlp(gold.text)._.segments]
        assert found == [(segment.text, segment.label_) for segment in gold._.segments]


def test_terms_are_numbered_from_one_and_others_are_zero():
    known = choose_terms([["tide", "", "boat", "b2"], ["tide"]])
    assert known == ["boat", "tide"]
    assert number_terms(["tide", "", "ant", "boat", "sand", "zoo"], known).tolist() == [
        2,
        0,
        0,
        1,
        0,
        0,
    ]


def test_a_partly_labelled_text_teaches_links_and_nothing_else(trained, tiny_corpus):
    [gap] = read_gap(trained, tiny_corpus.parent / "gap" / "gap-validation.tsv")
    losses = trained.update([Example(trained.make_doc(gap.text), gap)], sgd=False)
    stages = trained.get_pipe("centering_coref").model.attrs["get_head"]().stages
    taught = {name for name, s in stages.items() if any(p.grad is not None for p in s.parameters())}
    assert taught == {"link_table", "link_pairs", "referent_table", "referent_pairs"}
    assert losses["edu_segmenter"] == losses["discourse_relator"] == losses["texttiler"] == 0


def test_the_trained_pipeline_takes_blank_texts(trained):
    assert [doc._.edus for doc in trained.pipe(["", " \n"], batch_size=2)] == [[], []]
    assert trained("")._.edus == []


def test_a_head_without_its_transformer_is_an_error(trained):
    with pytest.raises(ValueError, match="needs its transformer"):
        trained("Rain fell.", disable=["transformer"])


def test_a_missing_layer_is_unknown_and_the_encoder_still_learns(trained):
    reference = trained.make_doc("Mira left because she was ill.")
    reference._.edus = [reference[:3], reference[3:]]
    layer = trained.get_pipe("transformer").model.transformer.encoder.layer[0].output.dense
    before = layer.weight.detach().clone()
    optimizer = trained.create_optimizer()
    optimizer.learn_rate, optimizer.L2 = 0.01, 0
    examples = [Example(trained.make_doc(reference.text), reference)]
    examples += [Example(trained.make_doc(text), trained.make_doc(text)) for text in ("", "\n")]
    losses = trained.update(examples, sgd=optimizer)
    trained.get_pipe("transformer").finish_update(optimizer)
    assert losses["edu_segmenter"] > 0
    assert losses["connective_tagger"] == losses["centering_coref"] == 0
    assert not layer.weight.equal(before)


def test_a_very_long_document_is_learned_from_to_its_end(trained):
    reference = trained.make_doc("Mira left. " * 4000)
    reference._.edus = [reference[i : i + 3] for i in range(0, 12_000, 3)]
    pipe, example = trained.get_pipe("edu_segmenter"), Example(reference.copy(), reference)
    readings = pipe.model.predict([trained.get_pipe("transformer")(example.predicted)])
    _, [gradient] = pipe.get_loss([example], readings)
    assert gradient.shape[0] == 12_000
    assert gradient[-3].any()


def test_an_interrupted_run_is_resumed(project, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(project)
    overrides = {
        "paths.train": str(project / "corpus" / "train.spacy"),
        "paths.dev": str(project / "corpus" / "dev.spacy"),
        "paths.output": str(tmp_path),
        "components.transformer.model.name": str(tiny_encoder),
        "components.transformer.model.layers": 1,
        "training.optimizer.learn_rate.total_steps": 12,
    }
    steps, weights, record_step = [], [], resume.record_step

    def interrupt_once(nlp, info):
        record_step(nlp, info)
        steps.append(nlp.meta["run"]["steps"])
        weights.append([pipe.model.layers[1].shims[0].to_bytes() for _, pipe in nlp.pipeline[1:]])
        if len(steps) == 8:
            raise KeyboardInterrupt

    monkeypatch.setattr(resume, "record_step", interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        train(project / "configs" / "gum.cfg", tmp_path, overrides=overrides)
    train(project / "configs" / "gum.cfg", tmp_path, overrides=overrides)
    assert steps == [*range(8), *range(7, 13)]
    assert weights[0] != weights[7] == weights[8]
