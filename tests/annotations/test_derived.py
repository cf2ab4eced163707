"""Values that are worked out from stored ones."""

from dataclasses import replace

from spacy_discourse import (
    Argument,
    Attribution,
    Connective,
    Primitives,
    edu_salience,
    from_json,
    promotion_set,
    rst_dependencies,
    to_json,
)


def test_a_relation_inside_reported_speech_is_the_speakers(report):
    [relation] = report._.relations
    assert (relation.attribution.source.text, relation.attribution.cue.text) == (
        "The pilot",
        "said",
    )
    assert relation.arg1.attribution == relation.arg2.attribution == relation.attribution


def test_the_innermost_attribution_counts_and_the_writer_has_none(report):
    inner = Attribution(report[3:5], report[6:7])
    report._.attributions = [*report._.attributions, inner]
    [relation] = report._.relations
    assert (relation.arg1.attribution, relation.arg2.attribution.source.text) == (
        inner,
        "The pilot",
    )
    report._.attributions = [inner]
    assert report._.relations[0].attribution is report._.relations[0].arg2.attribution is None


def test_an_attribution_that_an_argument_carries_is_stored(report):
    [relation] = report._.relations
    report._.attributions = None
    own = Attribution(report[3:5], report[:2], report[2:3])
    plain = replace(relation, attribution=None, arg2=Argument(relation.arg2.spans))
    report._.relations = [replace(plain, arg1=Argument([report[3:5]], own))]
    assert report._.attributions == [own] == [report._.relations[0].arg1.attribution]


def test_a_slice_without_the_source_has_no_attribution(report):
    [relation] = report[3:].as_doc(copy_user_data=True)._.relations
    assert relation.attribution is None


def test_primitives_are_the_senses_unless_they_were_classified(report):
    [relation] = report._.relations
    assert relation.primitives.temporal_order == "synchronous"
    report._.relations = [replace(relation, own_primitives=Primitives("negative"))]
    for doc in (report, from_json(to_json(report), report.vocab)):
        assert doc._.relations[0].primitives == Primitives("negative")


def test_the_most_specific_sense_that_clears_a_confidence(report):
    unsure = Connective([report[5:6]], "Contingency.Cause.Reason", sense_scores=(0.9, 0.7, 0.4))
    assert [unsure.sense_at(c) for c in (0.3, 0.7, 0.8, 0.95)] == [
        "Contingency.Cause.Reason",
        "Contingency.Cause",
        "Contingency",
        None,
    ]
    assert report._.relations[0].sense_at(1) == "Temporal.Synchronous"
    assert Connective([report[5:6]]).sense_at(0) is None


def test_dependencies(gold):
    edus = gold._.edus
    heads = [d.head and edus.index(d.head) for d in rst_dependencies(gold._.rst_tree)]
    assert heads == [1, None, 1, 1, 6, 6, 1, 6]
    assert rst_dependencies(gold._.rst_tree)[2] == (edus[2], edus[1], "causal-cause")


def test_salience_falls_with_the_level_that_an_edu_is_promoted_to(gold):
    tree, edus = gold._.rst_tree, gold._.edus
    assert promotion_set(tree) == [edus[1], edus[3], edus[6]]
    assert [round(s * 5) for s in edu_salience(tree)] == [3, 5, 1, 5, 3, 1, 5, 2]
