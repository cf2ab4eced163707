import pytest

from spacy_discourse import Primitives, compatible_senses, hierarchical_scores, primitives_of
from spacy_discourse.algorithms.primitives import PDTB, RST, VALUES, rst_primitives, sense_levels


def test_a_concession_is_a_denied_implication():
    assert primitives_of("Comparison.Concession.Arg2-as-denier") == Primitives(
        "negative", "causal", None, "basic", None, False, False, False
    )


def test_a_class_has_what_its_senses_share():
    values = primitives_of("Contingency")
    assert (values.basic_operation, values.polarity, values.conditional) == ("causal", None, None)


def test_other_spellings_and_other_labels():
    assert (
        primitives_of("Contingency.Cause+belief.Reason+belief").source_of_coherence == "subjective"
    )
    assert primitives_of("Expansion.Exception.Arg2-as-except").polarity == "negative"
    assert primitives_of("contrast") is None


def test_the_tables_hold_only_known_values():
    known = {*VALUES, *(value for values in VALUES.values() for value in values)}
    assert {word for row in (*PDTB.values(), *RST.values()) for word in row.split()} <= known


@pytest.mark.parametrize("sense", PDTB)
def test_a_sense_is_compatible_with_its_own_primitives(sense):
    assert set(sense_levels(sense)) & set(compatible_senses(primitives_of(sense)))


def test_a_parent_stands_for_all_its_children():
    assert compatible_senses(Primitives()) == ["Temporal", "Contingency", "Comparison", "Expansion"]
    assert compatible_senses(Primitives(alternative=True)) == [
        "Expansion.Disjunction",
        "Expansion.Substitution",
    ]


def test_an_rst_relation_follows_the_order_of_its_children():
    orders = [rst_primitives("causal-cause", n).implication_order for n in ("NS", "SN")]
    assert orders == ["non-basic", "basic"]
    assert rst_primitives("same-unit", "NN") is None


def test_hierarchical_scores_count_ancestors():
    finer = ["Contingency.Cause.Reason", "Contingency.Cause.Result"]
    assert hierarchical_scores(finer, ["Contingency.Cause"]) == (0.5, 1)
    assert hierarchical_scores(["Contingency.Cause"], finer) == (1, 0.5)
