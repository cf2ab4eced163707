import pytest
from spacy.tokens import Span

from spacy_discourse import Argument, Connective, Relation, RstNode, to_json
from spacy_discourse.annotations.tree import join


@pytest.mark.parametrize(
    ("cuts", "fault"),
    [([(0, 2), (3, 5)], "gap"), ([(0, 3), (2, 5)], "overlaps"), ([(0, 2)], "stop before")],
)
def test_edus_must_partition_the_text_and_a_refusal_loses_nothing(blank, cuts, fault):
    doc = blank("We left but returned.")
    doc._.edus = [doc[:]]
    with pytest.raises(ValueError, match=fault):
        doc._.edus = [doc[start:end] for start, end in cuts]
    assert doc._.edus == [doc[:]]


def test_spans_of_another_doc_are_refused(blank):
    with pytest.raises(ValueError, match="another Doc"):
        blank("Rain fell.")._.edus = [blank("Rain fell.")[:]]


def test_white_space_is_trimmed_and_labels_are_kept(blank):
    doc = blank(" Rain fell.\n\nWe left.\n")
    doc._.segments = [Span(doc, 0, 5, "weather"), doc[5:]]
    assert [(s.text, s.label_) for s in doc._.segments] == [
        ("Rain fell.", "weather"),
        ("We left.", ""),
    ]


def test_two_relations_can_cover_the_same_text(blank):
    doc = blank("We left since it rained")
    arguments = Argument([doc[:2]]), Argument([doc[3:]])
    senses = "Contingency.Cause.Reason", "Temporal.Asynchronous.Succession"
    relations = [Relation("Explicit", s, *arguments, Connective([doc[2:3]], s)) for s in senses]
    doc._.relations = relations
    assert doc._.relations == relations


def test_a_two_part_connective(gold):
    connective = gold._.connectives[1]
    assert connective.text == "If … then"
    assert [token.text for token in connective] == ["If", "then"]
    assert gold.text[connective.start_char : connective.end_char] == "If it rains, then"


def test_a_node_knows_its_nuclei_and_satellite(gold):
    first, _ = gold._.rst_tree.nuclei
    assert gold._.rst_tree.satellite is None
    assert first.satellite.span.text == "Harbour news"
    assert first.nuclei == [first.children[1]]
    with pytest.raises(ValueError, match="nuclearity"):
        RstNode(gold[:], first.children, "SS")


def test_a_very_deep_tree_needs_no_recursion(blank):
    doc = blank("go " * 5000)
    tree = RstNode(doc[-1:])
    for i in reversed(range(len(doc) - 1)):
        tree = join([RstNode(doc[i : i + 1]), tree], "NS", "elaboration-additional", 1.0)
    doc._.rst_tree = tree
    assert doc._.rst_tree == tree
    assert len(doc._.edus) == 5000
    assert "elaboration" in repr(tree)
    assert len(to_json(doc)["rst_tree"]) == 9999


def test_the_antecedent_is_the_nearest_mention_that_is_no_pronoun(gold):
    assert gold[10].text == "Her"
    assert gold[10]._.antecedent == gold[3:4]
    assert gold[3]._.antecedent is None


def test_a_span_stands_for_the_mention_whose_head_it_holds(gold):
    assert gold[-3:-1].text == "the boat"
    assert gold[-3:-1]._.antecedent.text == "Her boat"
    assert gold[-2:]._.antecedent.text == "Her boat"
    assert gold[-3]._.antecedent is None


def test_a_pronoun_is_the_antecedent_if_there_is_no_other(blank):
    doc = blank("She knew she was late")
    doc._.mention_chains = [[doc[0:1], doc[2:3]]]
    assert doc[2]._.antecedent == doc[0:1]


def test_antecedents_can_be_set_and_unset(blank):
    doc = blank("Ada Quill said she would come")
    doc[3]._.antecedent = doc[:2]
    assert doc._.mention_chains == [[doc[:2], doc[3:4]]]
    assert doc[3:4]._.antecedent == doc[:2]
    doc[3:4]._.antecedent = None
    assert doc._.mention_chains == []
    with pytest.raises(ValueError, match="start before"):
        doc[:2]._.antecedent = doc[3:4]
