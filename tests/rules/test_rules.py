import json

import pytest
import spacy

from spacy_discourse import to_json
from spacy_discourse.models.weights import Weights

RULED = ["edu_segmenter", "connective_tagger", "discourse_relator", "centering_coref"]


@pytest.mark.parametrize(
    "edus",
    [
        ["We stayed at home", "because it was raining."],
        ["The children,", "who were bored,", "slept."],
        ["She bought apples and pears", "and he baked a pie."],
        ["The pilot said", "that the ship had sailed."],
        ["The boat", "(a small ketch)", "sank."],
    ],
)
def test_edus(with_rules, edus):
    assert [edu.text for edu in with_rules(" ".join(edus))._.edus] == edus


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She bought apples and pears.", None),
        ("He has lived here since May.", None),
        (
            "Although the film was long, we enjoyed it.",
            "we enjoyed it. | Although | the film was long",
        ),
        ("Mira rowed and Omar steered.", "Mira rowed | and | Omar steered."),
        (
            "The crew, when the wind rose, went below.",
            "The crew … went below. | when | the wind rose",
        ),
        ("Fees rose. However, nobody left.", "Fees rose. | However | nobody left."),
        ("If the wind holds, then we will sail.", "we will sail. | If … then | the wind holds"),
    ],
)
def test_connectives_and_their_arguments(with_rules, text, expected):
    found = [f"{r.arg1} | {r.connective} | {r.arg2}" for r in with_rules(text)._.relations]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Nora sleeps a lot because she is ill.", ("NS", "causal-cause")),
        ("Although the film was long, we enjoyed it.", ("SN", "adversative-concession")),
        ("The harbour has a wall. The wall is old.", ("NS", "elaboration-additional")),
        ("The harbour has a wall. Jupiter is a planet.", ("NN", "joint-other")),
    ],
)
def test_the_tree_follows_cues_and_then_overlap(with_rules, text, label):
    tree = with_rules(text)._.rst_tree
    assert (tree.nuclearity, tree.relation) == label


def test_the_tree_branches_to_the_right_and_keeps_paragraphs_whole(with_rules):
    paragraph = "The wall is old. The wall is high. The wall is grey."
    tree = with_rules(f"{paragraph}\n\n{paragraph}")._.rst_tree
    assert [child.span.text for child in tree.children] == [paragraph] * 2
    assert [len(child.leaves()) for child in tree.children[0].children] == [1, 2]


def test_attribution(with_rules):
    [relation] = with_rules("The pilot said that ships stop when fog comes.")._.relations
    assert (relation.attribution.source.text, relation.attribution.cue.text) == (
        "The pilot",
        "said",
    )


@pytest.mark.parametrize("text", ["", " \n", "It", "🙂", "; , ; " * 50, "he and it " * 500])
def test_any_text_gets_every_layer(with_rules, text):
    doc = with_rules(text)
    assert [t for edu in doc._.edus for t in edu if not t.is_space] == [
        t for t in doc if t.text.strip()
    ]
    assert None not in (doc._.relations, doc._.attributions, doc._.mention_chains, doc._.centers)


def test_no_encoder_is_loaded_and_the_relator_works_alone(with_rules, story, monkeypatch):
    monkeypatch.delattr(Weights, "encode")
    alone = to_json(with_rules(story, disable=["edu_segmenter", "connective_tagger"]))
    assert alone == to_json(with_rules(story))


@pytest.mark.parametrize("name", RULED)
def test_without_a_parse_it_names_a_pipeline(name):
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config={"method": "rules"})
    with pytest.raises(ValueError, match="en_core_web_sm"):
        nlp("We left because it rained.")


def tagger_with(lexicon):
    nlp = spacy.blank("en")
    nlp.add_pipe("connective_tagger", config={"method": "rules", "lexicon": str(lexicon)})
    return nlp


def test_a_users_lexicon_replaces_ours_and_is_saved_with_the_pipeline(host, tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps({"connectives": {"Ergo": {"any": [1, "Inference"]}}}), "utf-8-sig")
    tagger_with(path).to_disk(tmp_path / "saved")
    data = tagger_with(path).to_bytes()
    path.unlink()
    for nlp in (spacy.load(tmp_path / "saved"), tagger_with(path).from_bytes(data)):
        doc = nlp(host("It rained, ergo we stayed because we could."))
        assert [(c.text, c.sense) for c in doc._.connectives] == [("ergo", "Inference")]


@pytest.mark.parametrize(
    "content",
    [
        None,
        "{",
        "[]",
        '{"connectives": {"so": 1}}',
        '{"connectives": {}, "pronouns": {"a": "her"}}',
    ],
)
def test_a_bad_lexicon_is_named(host, tmp_path, content):
    if content:
        (tmp_path / "bad.json").write_text(content)
    with pytest.raises(ValueError, match=r"Cannot load .*bad\.json"):
        tagger_with(tmp_path / "bad.json")(host("Rain fell."))


def test_an_unlisted_noun_can_be_a_person_if_nothing_else_agrees(with_rules):
    assert (
        with_rules("The cooper arrived late. She was tired.")[5]._.antecedent.text == "The cooper"
    )
