import random
import shutil
import subprocess
import sys

import numpy as np
import pytest
import spacy
import srsly

from spacy_discourse import to_json
from spacy_discourse.training.word_pairs.mining import mine
from spacy_discourse.word_pairs.cues import Cues
from spacy_discourse.word_pairs.model import saito_scores

CUES = {"gegensatz": {"between": ["aber"]}, "grund": {"between": ["denn"], "within": ["weil"]}}
PARAGRAPHS = [
    "Der {} war gestern sehr warm. Aber der {} blieb heute ganz kalt.",
    "Der {} wurde am Abend nass. Denn der {} brachte viel Regen mit.",
    "Ein {} liegt im Norden. Ein {} liegt im Süden. Wir sehen nur zu. Sie gehen oft fort.",
]
LEARNERS = ["naive_bayes", "saito", "boosted"]


@pytest.fixture(scope="module")
def output(root, tmp_path_factory):
    """What the workflow makes of invented German, for which there is no trained pipeline."""
    folder, draw = tmp_path_factory.mktemp("pairs"), random.Random(0)
    shutil.copy(root / "project.yml", folder)
    srsly.write_yaml(folder / "cues.yml", CUES)
    (folder / "texts").mkdir()
    for number in range(20):
        nouns = ["Hafen", "Morgen", "Wald", "Berg", "Wind", "Garten"]
        lines = [paragraph.format(*draw.sample(nouns, 2)) for paragraph in PARAGRAPHS * 3]
        lines = [f"{line} Aber." for line in lines]
        (folder / "texts" / f"{number}.txt").write_text("\n".join(lines), encoding="utf-8")
    options = ["--vars.host=blank:de", "--vars.texts=texts", "--vars.cues=cues.yml"]
    command = [sys.executable, "-m", "spacy", "project", "run", "word-pairs", folder, *options]
    subprocess.run(command, check=True)
    return folder / "training" / "word_pairs"


def relator(path, lang="de"):
    nlp = spacy.blank(lang)
    nlp.add_pipe("discourse_relator", config={"method": "word_pairs", "word_pairs": str(path)})
    return nlp


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_relation_is_recognised_without_its_cue(output, learner):
    text = "Der Berg war gestern sehr warm. Der Wald blieb heute ganz kalt. Denn es war Winter."
    doc = relator(output / f"{learner}.npz")(text)
    assert [(r.type, r.sense) for r in doc._.relations] == [
        ("Implicit", "gegensatz"),
        ("Explicit", "grund"),
    ]
    assert (doc._.relations[1].arg2.text, doc._.rst_tree) == ("es war Winter.", None)
    assert srsly.read_json(output / "scores.json")[learner]["mined"] > 0.5


def test_the_model_is_saved_with_the_pipeline_as_plain_arrays(output, tmp_path):
    path = shutil.copy(output / "saito.npz", tmp_path)
    nlp, text = relator(path), "Der Wald wurde am Abend nass. Der Wind brachte viel Regen mit."
    nlp.to_disk(tmp_path / "saved")
    with np.load(path, allow_pickle=False) as arrays:
        assert all(array.dtype != object for array in arrays.values())
    (tmp_path / "saito.npz").unlink()
    assert to_json(spacy.load(tmp_path / "saved")(text)) == to_json(nlp(text))


def test_short_texts_and_wrong_models(output):
    nlp = relator(output / "naive_bayes.npz")
    assert [doc._.relations for doc in nlp.pipe(["", "Regen."])] == [[], []]
    with pytest.raises(ValueError, match="is for 'de'"):
        relator(output / "naive_bayes.npz", "en")("Rain fell.")
    with pytest.raises(ValueError, match="not a word-pair model"):
        relator(output / "scores.json")("Regen.")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_mining_removes_the_cue(root, blank, tmp_path, newline):
    text = (
        "The harbour was very busy. However, the quay stood\nquite empty. Butter was sold all day."
        "\n\nIf the wind holds today, we will sail at noon. We all stayed inside because the rain "
        "was heavy."
    )
    (tmp_path / "text.txt").write_text(text, encoding="utf-8-sig", newline=newline)
    cues = Cues.of(srsly.read_yaml(root / "configs" / "cues" / "en.yml"))
    assert [pair[:3] for pair in mine(blank, tmp_path, cues, limit=5)] == [
        ("contrast", "The harbour was very busy", "the quay stood quite empty"),
        ("condition", "we will sail at noon", "the wind holds today"),
        ("explanation", "We all stayed inside", "the rain was heavy"),
    ]


def test_a_cue_with_two_labels_is_refused():
    with pytest.raises(ValueError, match="'since' is ambiguous"):
        Cues.of({"time": {"within": ["since"]}, "cause": {"within": ["since"]}})


@pytest.mark.parametrize(
    ("words", "patterns", "label"),
    [
        ([9, 1, 0], [0, 0, 5], 0),  # the word pairs agree with themselves
        ([5, 4, 0], [0, 0, 5], 2),  # they do not, and the patterns do
        ([5, 4, 1], [3, 0, 2], 0),  # neither does: the word pairs' best among those with a pattern
    ],
)
def test_saitos_order_of_decisions(words, patterns, label):
    shares = np.array([0.6, 0.2, 0.2])
    assert saito_scores((np.array(words), shares), (np.array(patterns), shares)).argmax() == label
