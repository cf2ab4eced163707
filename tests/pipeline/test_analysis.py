"""What the bundled weights make of text."""

import textwrap
import unicodedata

import pytest
import spacy

from spacy_discourse import to_json

BAKING = [
    "Mix the flour and the yeast in a large bowl.",
    "Add warm water and knead the dough until it is smooth.",
    "Let the dough rise in the bowl for an hour.",
    "Shape the bread and dust it with flour.",
    "Bake the bread in a hot oven until the crust is brown.",
]
PLANETS = [
    "Jupiter is the largest planet that orbits the Sun.",
    "Its moons were first seen through a telescope in 1610.",
    "Saturn is a giant planet with bright rings of ice.",
    "Both planets consist mostly of hydrogen and helium.",
    "Spacecraft have photographed their moons from orbit.",
]


def test_edus_and_sentences(nlp):
    doc = nlp("We stayed at home because it was raining. The children, who were bored, slept.")
    assert [edu.text for edu in doc._.edus] == [
        "We stayed at home",
        "because it was raining.",
        "The children,",
        "who were bored,",
        "slept.",
    ]
    assert len(list(doc.sents)) == 2


@pytest.mark.parametrize(
    ("text", "connectives"),
    [
        ("She bought apples and pears.", []),
        ("She bought apples and he baked a pie.", ["and"]),
        ("The parcel has not arrived yet.", []),
        ("The plan was risky, yet it worked.", ["yet"]),
        ("Prices rose. As a result, fewer people bought houses.", ["As a result"]),
        ("If the weather holds, then we will sail.", ["If … then"]),
        ("She not only wrote the songs but also sang them.", ["not only … but also"]),
    ],
)
def test_connectives(nlp, text, connectives):
    assert [connective.text for connective in nlp(text)._.connectives] == connectives


def test_an_explicit_relation_and_its_tree(nlp):
    doc = nlp("Although the film was long, we enjoyed it.")
    [relation] = doc._.relations
    assert (relation.type, relation.connective) == ("Explicit", doc._.connectives[0])
    assert relation.sense.startswith("Comparison.Concession")
    assert (relation.arg1.text, relation.arg2.text) == ("we enjoyed it.", "the film was long")
    assert (doc._.rst_tree.nuclearity, doc._.rst_tree.relation) == ("SN", "adversative-concession")


def test_relations_without_a_connective(nlp, story):
    relations = nlp(story)._.relations
    assert {"Explicit", "Implicit", "Hypophora"} <= {relation.type for relation in relations}
    assert all(r.sense and r.implicit_connective for r in relations if r.type == "Implicit")


def test_pronouns_and_centers(nlp):
    doc = nlp("Ada Quill bought a boat. She painted it. Then she sailed away.")
    assert [doc[i]._.antecedent.text for i in (6, 8, 11)] == ["Ada Quill", "a boat", "Ada Quill"]
    assert [center.backward and center.backward.text for center in doc._.centers] == [
        None,
        "She",
        "she",
    ]
    assert doc._.centers[2].transition == "continue"


def test_a_pronoun_that_does_not_refer(nlp):
    doc = nlp("It rained all day, and it is clear that we must wait.")
    assert [token._.antecedent for token in doc if token.lower_ == "it"] == [None, None]


@pytest.mark.parametrize("method", ["neural", "lexical"])
def test_a_change_of_topic_without_paragraph_marks(method):
    nlp = spacy.blank("en")
    nlp.add_pipe("texttiler", config={"method": method})
    topics = [" ".join(BAKING * 3), " ".join(PLANETS * 3)]
    assert [segment.text for segment in nlp(" ".join(topics))._.segments] == topics


@pytest.mark.parametrize("text", ["Thanks", "It", "🙂", "."])
def test_one_word(nlp, text):
    doc = nlp(text)
    assert doc._.segments == doc._.edus == [doc._.rst_tree.span] == [doc[:]]
    assert (doc._.relations, doc[0]._.antecedent) == ([], None)


def test_blank_texts(nlp):
    _, *blanks = nlp.pipe(["Rain fell.", "", "\r\n\r\n"])
    for doc in blanks:
        assert doc._.segments == doc._.edus == doc._.connectives == doc._.relations == []
        assert doc._.mention_chains == doc._.centers == []
        assert doc._.rst_tree is None


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: "\n\n".join(textwrap.fill(part, 50) for part in text.split("\n\n")),
        lambda text: textwrap.indent(text, "\t"),
        lambda text: text.replace("the ", "the\xa0"),
        lambda text: text.replace("'", "’").replace(' "', " “").replace('" ', "” "),
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["CRLF", "BOM", "wrapped", "indented", "no-break spaces", "curly quotes", "NFD"],
)
def test_the_way_a_text_is_saved_changes_nothing(nlp, story, save):
    def analysis(doc):
        return len(doc._.edus), [(r.type, r.sense, r.score) for r in doc._.relations]

    text = f'{story} Zoë said "no" because she can\'t swim to the café.'
    assert analysis(nlp(save(text))) == analysis(nlp(text))


def test_a_result_does_not_depend_on_its_batch(nlp, story):
    texts = [story, "Rain fell.", story * 5, ""]
    assert [to_json(doc) for doc in nlp.pipe(texts)] == [to_json(nlp(text)) for text in texts]
