"""The settings of the neural methods, on the bundled weights."""

import pytest
import spacy

from spacy_discourse import primitives_of
from spacy_discourse.models.calibration import calibrate

ARTICLE = (
    "Ada Quill was born in Leeds in 1950, the daughter of a teacher and a nurse. She grew up in "
    "York with her two brothers. As a child she attended the local grammar school. "
    "Quill began her professional career with Hull City in 1970. She scored 40 goals in three "
    "seasons. In 1974 she signed for Arsenal, where she won the league twice. She retired in 1982. "
    "Quill married the painter Tom Reed in 1985. The couple have three children and live in Kent."
)


def run(name, text, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config=config)
    return nlp(text)


def test_a_lower_threshold_gives_more_sections_with_their_types():
    segments = run("texttiler", ARTICLE, threshold=0.2)._.segments
    assert [s[:2].text for s in segments] == ["Ada Quill", "Quill began", "Quill married"]
    assert [segment.label_ for segment in segments[:2]] == ["life", "career"]
    assert 1 < len(run("texttiler", ARTICLE)._.segments) < len(segments)


@pytest.mark.parametrize("method", ["neural", "lexical"])
@pytest.mark.parametrize(("wanted", "count"), [(1, 1), (2, 2), (7, 7), (50, 9)])
def test_a_number_of_segments(method, wanted, count):
    assert len(run("texttiler", ARTICLE, method=method, n_segments=wanted)._.segments) == count


@pytest.mark.parametrize("config", [{}, {"method": "lexical", "depth": "neighbours", "k": 2}])
def test_the_gaps_above_the_threshold_are_the_cuts(config):
    doc = run("texttiler", ARTICLE, threshold=0.03, min_sentences=1, **config)
    assert [gap.sentence for gap in doc._.topic_gaps] == list(doc.sents)[1:]
    above = [gap.sentence.start for gap in doc._.topic_gaps if gap.score > 0.03]
    assert above and above == [segment.start for segment in doc._.segments[1:]]


@pytest.mark.parametrize("decoder", ["top_down", "shift_reduce", "cky"])
def test_each_decoder_builds_a_whole_tree(story, decoder):
    doc = run("discourse_relator", story * 12, decoder=decoder)
    assert [leaf.span for leaf in doc._.rst_tree.leaves()] == doc._.edus
    assert doc._.rst_tree.leaves()[1].span.text == "because she was ill."


@pytest.mark.parametrize("senses", ["direct", "joint", "recomposed"])
def test_senses_have_a_falling_score_for_each_level(story, senses):
    relations = [r for r in run("discourse_relator", story, senses=senses)._.relations if r.sense]
    for relation in relations:
        assert len(relation.sense_scores) == relation.sense.count(".") + 1
        assert list(relation.sense_scores) == sorted(relation.sense_scores, reverse=True)
        if senses != "recomposed" or relation.type == "Explicit":
            assert relation.primitives == primitives_of(relation.sense)
    assert any(r.own_primitives for r in relations) == (senses == "recomposed")


def test_reported_speech_is_not_the_writers(nlp):
    doc = nlp("The mayor said that prices rose because the harvest failed. We left when it rained.")
    reported, own = (relation for relation in doc._.relations if relation.type == "Explicit")
    assert (reported.attribution.source.text, reported.attribution.cue.text) == (
        "The mayor",
        "said",
    )
    assert own.attribution is own.arg1.attribution is None


def test_a_quotation_without_a_verb_of_saying_has_a_speaker(nlp):
    doc = nlp('Mira put down her cup. "We must leave before the tide turns."')
    [attribution] = doc._.attributions
    assert attribution.content.text == '"We must leave before the tide turns."'
    assert attribution.source.text in ("Mira", "her")


def test_the_bundled_scores_are_calibrated(nlp):
    weights = nlp.get_pipe("texttiler").model.weights
    assert calibrate(weights, "connectives", 0.9) != 0.9 == calibrate(weights, "unknown", 0.9)


@pytest.mark.parametrize(
    ("name", "config", "message"),
    [
        ("texttiler", {"n_segments": 0}, "at least 1"),
        ("texttiler", {"depth": "deep"}, "no depth 'deep'"),
        ("discourse_relator", {"decoder": "beam"}, "no decoder 'beam'"),
        ("discourse_relator", {"method": "word_pairs"}, "project run word-pairs"),
        ("edu_segmenter", {"lexicon": "mine.json"}, "only the method 'rules'"),
    ],
)
def test_bad_settings_are_refused(name, config, message):
    with pytest.raises(ValueError, match=message):
        run(name, "Rain fell.", **config)
