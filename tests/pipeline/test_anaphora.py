"""The textbook cases of agreement, binding, salience and centering, by both methods."""

import pytest

from spacy_discourse.annotations.mentions import THIRD_PERSON


@pytest.fixture(params=["nlp", "with_rules"])
def either(request):
    return request.getfixturevalue(request.param)


def antecedents(doc):
    pronouns = (token for token in doc if token.lower_ in THIRD_PERSON)
    return [token._.antecedent and token._.antecedent.text for token in pronouns]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "His coworkers were leaving for lunch when Ted arrived. "
            "They invited him, but he said no.",
            [None, "His coworkers", "Ted", "Ted"],
        ),
        (
            "Sue was leaving for lunch when Ted arrived. She invited him, but he said no.",
            ["Sue", "Ted", "Ted"],
        ),
        ("Ted was angry at him.", [None]),
        ("Ted was angry at himself.", ["Ted"]),
        ("Ted usually rode to work with Bill. He was never late.", ["Ted"]),
        (
            "John saw a Ford in the dealership. He showed it to Bob. He bought it.",
            ["John", "a Ford", "John", "a Ford"],
        ),
        ("Nora lost her keys.", ["Nora"]),
        ("It rained all day, and it is clear that we must wait.", [None, None]),
    ],
)
def test_pronouns(either, text, expected):
    assert antecedents(either(text)) == expected


def test_the_transition_that_centering_prefers(either):
    doc = either("John saw a Ford in the dealership. He showed it to Bob. He bought it.")
    assert (doc._.centers[2].backward.text, doc._.centers[2].transition) == ("He", "continue")


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("Ada Quill runs the port. Traders trust Quill.", ["Ada Quill", "Quill"]),
        ("A storm hit the coast. The storm sank two boats.", ["A storm", "The storm"]),
        ("We found a problem. Nobody could solve that problem.", ["a problem", "that problem"]),
    ],
)
def test_names_descriptions_and_demonstratives(either, text, chain):
    assert chain in [[span.text for span in found] for found in either(text)._.mention_chains]


def test_singular_they(nlp):
    assert (
        antecedents(nlp("If a student is late, they must tell their teacher.")) == ["a student"] * 2
    )


@pytest.mark.parametrize(
    "text", ["Ana: I paid.\nBo: I saw you.", "DR LEE: Well, I agree.\n\nKim: I know that I do not."]
)
def test_the_speakers_of_a_dialogue_are_kept_apart(nlp, text):
    first, *_, last = (m for m in nlp(text)._.entity_mentions if m.span.text == "I")
    assert first.entity != last.entity
