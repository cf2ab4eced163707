import pytest

from spacy_discourse import coherence, why


def test_a_cause_is_given_once_and_only_for_its_effect(gold):
    [reason] = why(gold[3:5])
    assert (reason.kind, reason.text) == ("cause", "she was ill.")
    assert why(gold[7]) == []


@pytest.mark.parametrize(
    ("text", "asked", "expected"),
    [
        ("Mira sold the boat in order to pay the rent.", 1, [("purpose", "pay the rent.")]),
        ("The road was icy, so we stayed at home.", 7, [("cause", "The road was icy")]),
        ("Mira left, but not because she was ill.", 1, []),
    ],
)
def test_why(nlp, text, asked, expected):
    assert [(r.kind, r.text.removeprefix("to ")) for r in why(nlp(text)[asked])] == expected


def test_the_weakest_join_is_where_the_subject_changes(nlp):
    doc = nlp("Ada bought a boat. Then she painted it. Copper conducts heat.")
    result = coherence(doc)
    assert result.weakest[0].after.text == "Copper conducts heat."
    assert result.joins[1].score < result.score < result.joins[0].score <= 1


@pytest.mark.parametrize("text", ["", "Rain fell."])
def test_a_text_without_a_join_is_coherent(nlp, text):
    assert (coherence(nlp(text)).score, coherence(nlp(text)).joins) == (1, [])
