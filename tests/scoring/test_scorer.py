from dataclasses import replace

import numpy as np
import pytest
from spacy.tokens import Span
from spacy.training import Example

from spacy_discourse import Argument, Attribution, RstNode
from spacy_discourse.annotations.tree import join
from spacy_discourse.formats.pronoun_tests import read_gap
from spacy_discourse.scoring.calibration import calibration_error
from spacy_discourse.scoring.coreference import count_clusters
from spacy_discourse.scoring.scorer import LayerScorer, summarise
from spacy_discourse.scoring.topics import pk


def score(predicted, gold):
    return LayerScorer()([Example(predicted, gold)])


def test_gold_is_perfect(gold):
    scores = score(gold.copy(), gold)
    assert scores.pop("segments_pk_no_boundaries") > 0
    assert scores.pop("segments_pk") == scores.pop("pronouns_false_it") == 0
    assert scores.pop("segments_windowdiff") == 0
    assert {value for name, value in scores.items() if "attribution" not in name} == {1.0}


def test_attributions_and_those_derived_from_them(report):
    predicted = report.copy()
    assert {v for name, v in score(predicted, report).items() if "attribution" in name} == {1.0}
    predicted._.attributions = [Attribution(predicted[3:8], predicted[1:2], predicted[2:3])]
    scores = score(predicted, report)
    assert (scores["attribution_source_acc"], scores["attribution_source_partial_acc"]) == (0, 1)
    # Arg2 ends in a full stop that this content lacks.
    assert scores["derived_argument_attribution_r"] == 0.5


def test_gap_counts_each_name(blank, tiny_corpus):
    [gold] = read_gap(blank, tiny_corpus.parent / "gap" / "gap-validation.tsv")
    doc = blank(gold.text)
    doc._.mention_chains = [[doc[t.i : t.i + 1] for t in doc if t.text in ("Ida", "Mira", "she")]]
    scores = score(doc, gold)
    assert (scores["gendered_feminine_p"], scores["gendered_feminine_r"]) == (0.5, 1)


def test_section_types_have_a_precision_and_a_coverage(blank):
    gold, doc = (blank("We ran. We sat. We ate.") for _ in range(2))
    for side, labels in ((gold, ["life", "plot", "other"]), (doc, ["life", "career", ""])):
        side._.segments = [Span(side, 3 * i, 3 * i + 3, label) for i, label in enumerate(labels)]
    for token in gold:
        token.is_sent_start = token.i % 3 == 0
    scores = score(doc, gold)
    assert (scores["section_types_precision"], scores["section_types_coverage"]) == (0.5, 2 / 3)


def test_calibration_error_is_the_gap_in_each_bin():
    assert calibration_error([(0.75, True)] * 3 + [(0.75, False)]) == 0
    assert calibration_error([(0.9, False), (0.1, True)]) == pytest.approx(0.9)


def test_no_prediction_scores_zero(gold, blank):
    scores = score(blank(gold.text), gold)
    assert {value for name, value in scores.items() if name.endswith(("_f", "_acc"))} == {0}


def test_a_layer_that_the_reference_lacks_is_not_scored(gold, blank):
    assert score(gold, blank(gold.text)) == {}


def test_edu_starts_include_those_of_sentences(gold):
    predicted = gold.copy()
    predicted._.edus = list(predicted.sents)
    scores = score(predicted, gold)
    assert (scores["edus_p"], scores["edus_r"]) == (1, 6 / 8)


def test_parseval_binarises_to_the_right_and_counts_no_leaves(blank):
    gold, predicted = blank("a b c"), blank("a b c")
    gold._.rst_tree = join([RstNode(gold[i : i + 1]) for i in range(3)], "NN", "joint-list", 1)
    a, b, c = (RstNode(predicted[i : i + 1]) for i in range(3))
    predicted._.rst_tree = join([a, join([b, c], "NS", "joint-list", 1)], "NN", "joint-other", 1)
    scores = score(predicted, gold)
    names = "span", "nuclearity", "relation", "full", "full_fine"
    assert [scores[f"rst_{name}_f"] for name in names] == [1, 0.5, 1, 0.5, 0]


def test_relations_ignore_punctuation_and_level_three(gold):
    predicted = gold.copy()
    then, because, *_ = predicted._.relations
    predicted._.relations = [
        replace(because, sense="Contingency.Cause.Result", arg2=Argument([predicted[6:9]])),
        replace(then, arg2=Argument([predicted[10:15]])),
    ]
    scores = score(predicted, gold)
    assert (scores["relations_p"], scores["relations_r"]) == (1 / 2, 1 / 4)
    assert scores["relations_partial_p"] == 1


def test_either_of_two_gold_senses_counts(gold):
    predicted = gold.copy()
    gold._.relations += [replace(gold._.relations[0], sense="Temporal.Synchronous")]
    assert score(predicted, gold)["relations_f"] == 1


def test_pronouns_are_matched_by_head_and_false_links_are_counted(gold):
    doc = gold.copy()
    they, it = (next(t.i for t in doc if t.text == word) for word in ("They", "it"))
    omar = next(t.i for t in doc if t.text == "Omar")
    doc._.mention_chains = [
        [doc[3:4], doc[6:7], doc[10:11], doc[it : it + 1]],
        [doc[omar : omar + 1], doc[they : they + 1]],
    ]
    scores = score(doc, gold)
    assert (scores["pronouns_acc"], scores["pronouns_false_it"]) == (2 / 3, 1)


def test_cluster_metrics_by_hand():
    scores = summarise([count_clusters([{1, 2}, {3, 4, 9}], [{1, 2, 3, 4}])])
    assert (scores["coref_muc_p"], scores["coref_muc_r"]) == pytest.approx((2 / 3, 2 / 3))
    assert (scores["coref_bcubed_p"], scores["coref_bcubed_r"]) == pytest.approx((2 / 3, 1 / 2))
    assert (scores["coref_ceafe_p"], scores["coref_ceafe_r"]) == pytest.approx((1 / 3, 2 / 3))


def test_pk_by_hand():
    gold = np.array([0] * 4 + [1] * 4)
    assert pk(np.zeros(8), gold) == pytest.approx(2 / 6)
    assert pk(np.array([0] * 5 + [1] * 3), gold) == pytest.approx(2 / 6)
