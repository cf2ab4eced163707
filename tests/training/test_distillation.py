"""The workflows that start from a trained pipeline, or from a user's own files."""

import shutil
import zipfile

import numpy as np
import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from weasel.cli.run import project_run

from spacy_discourse import read_docs
from spacy_discourse.training.__main__ import assemble
from spacy_discourse.training.corpora.prose import mixed_passages
from spacy_discourse.training.heads.boundaries import TEACHER_VECTORS

# One worker runs these, so that the project is trained once.
pytestmark = pytest.mark.xdist_group("project")

OWN = """1\tWir warten,\t_\t_\t_\t_\t0\tROOT
2\tweil es regnet.\t_\t_\t_\t_\t1\tgrund_r
3\tDann gehen wir.\t_\t_\t_\t_\t1\tfolge_m
"""


@pytest.fixture(scope="module")
def folder(project, tmp_path_factory):
    return shutil.copytree(project, tmp_path_factory.mktemp("later") / "project")


@pytest.fixture(scope="module")
def run(folder, tiny_encoder):
    def run_commands(*commands, **variables):
        variables |= {"encoder": str(tiny_encoder), "base": str(tiny_encoder)}
        variables |= {"layers": 1, "base_layers": 1}
        for command in commands:
            project_run(folder, command, overrides={f"vars.{k}": v for k, v in variables.items()})

    return run_commands


@pytest.fixture(scope="module")
def teacher(run, folder):
    run("fit-teacher", "store-teacher", "trf", teacher_steps=60)
    return folder / "training"


def vectors(path, text):
    nlp = spacy.load(path)
    return nlp.get_pipe("edu_segmenter").model.predict([nlp(text)])[0].vectors


def test_stored_adapters_give_the_trained_pipeline_and_its_wheel(teacher, folder, gold):
    trained, assembled = (vectors(teacher / n, gold.text) for n in ("teacher/model-final", "trf"))
    assert np.allclose(trained, assembled, atol=0.01)
    [wheel] = folder.glob("packages/*/dist/en_discourse_trf-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        [metadata] = (
            archive.read(n).decode() for n in archive.namelist() if n.endswith("METADATA")
        )
    assert "spacy-discourse[train]" in metadata
    assert "# en_discourse_trf" in metadata


def test_assembling_needs_no_earlier_training(teacher, folder, tiny_encoder, tmp_path):
    assemble(folder / "pipelines/en_discourse_trf", tmp_path / "training/trf", str(tiny_encoder))
    assert "discourse_relator" in spacy.load(tmp_path / "training/trf").pipe_names


def test_adapters_of_a_newer_format_are_refused(tmp_path):
    srsly.write_json(tmp_path / "description.json", {"format": 99})
    with pytest.raises(ValueError, match="newer release"):
        assemble(tmp_path, tmp_path / "trf")


def test_a_student_learns_from_its_teacher_and_keeps_what_it_knew(run, teacher, folder, gold):
    run("export-trf", "label", "fit-student", "tune-student", distil_steps=4, tune_steps=2)
    assert (
        np.corrcoef(*(vectors(teacher / n, gold.text).ravel() for n in ("trf", "trf-int8")))[0, 1]
        > 0.99
    )
    [doc] = DocBin().from_disk(folder / "corpus/silver/0000.spacy").get_docs(gold.vocab)
    assert doc._.edus
    assert len(doc.user_data[TEACHER_VECTORS]) == sum(not token.is_space for token in doc)
    student = spacy.load(teacher / "tuned/model-last")
    assert [edu.text for edu in student(gold.text)._.edus] == [edu.text for edu in gold._.edus]


def test_held_out_text_is_not_labelled(tiny_corpus):
    assets = tiny_corpus.parent
    [passage] = mixed_passages(assets, assets / "wikipedia", [])
    assert not list(mixed_passages(assets, assets / "wikipedia", [passage[100:200]]))


def test_own_labels_language_and_layers(run, folder):
    (folder / "annotations").mkdir()
    for name in "abc":
        (folder / f"annotations/{name}.rsd").write_text(OWN)
    run("own", lang="de", steps=250)
    nlp = spacy.load(folder / "training/own/exported")
    doc = nlp(read_docs(folder / "annotations/a.rsd", nlp)["a"].text)
    assert [node.relation for node in doc._.rst_tree.walk() if node.children] == ["folge", "grund"]
    assert (doc._.relations, doc._.connectives, doc._.mention_chains) == (None, None, None)
    assert srsly.read_json(folder / "metrics/own.json")["int8"]["rst_full_f"][0] == 1
