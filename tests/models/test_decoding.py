import numpy as np
import pytest

from spacy_discourse.encoder.words import Words
from spacy_discourse.models.binding import find_binders
from spacy_discourse.models.connectives import decode_phrases, join_correlatives
from spacy_discourse.models.coreference import RECENT, decode_entities, pair_inputs
from spacy_discourse.models.focus import focus_inputs
from spacy_discourse.models.reading import best_of_best_group
from spacy_discourse.models.relations import decode_arguments

CORRELATIVES = [["if", "then"], ["not only", "but"], ["either", "or"]]


def test_phrases_end_at_a_new_beginning_and_at_a_sentence():
    probabilities = np.eye(3)[[1, 2, 1, 0, 1, 2]]
    sentences = np.array([0, 0, 0, 0, 0, 1])
    assert decode_phrases(probabilities, sentences) == [(0, 2), (2, 3), (4, 5), (5, 6)]


@pytest.mark.parametrize(
    ("text", "parts", "expected"),
    [
        ("if so then go", [(0, 1), (2, 3)], [[(0, 1), (2, 3)]]),
        ("not only sing but dance", [(3, 4)], [[(0, 2), (3, 4)]]),
        ("if so and then go", [(0, 1), (2, 3), (3, 4)], [[(0, 1)], [(2, 3)], [(3, 4)]]),
        ("either tea or milk helps or not", [(5, 6)], [[(5, 6)]]),
    ],
)
def test_correlatives(text, parts, expected):
    words = text.split()
    assert join_correlatives(parts, words, np.zeros(len(words)), CORRELATIVES) == expected


def test_fine_labels_vote_for_their_class():
    best, scores = best_of_best_group(np.array([[0.4, 0.25, 0.35]]), ["a", "b", "b"])
    assert (best.tolist(), scores.tolist()) == ([2], [0.35])


def test_arg1_can_surround_arg2_but_not_start_inside_it():
    edges = np.full((1, 4, 5), -9.0, dtype=np.float32)
    edges[0, 0, [2, 1]] = -0.1, -1
    edges[0, 1, 3] = edges[0, 2:, 2] = 0
    assert decode_arguments(edges)[0].tolist() == [[1, 3, 2, 2]]


def test_mentions_of_one_entity_pool_their_probability():
    candidates = np.array([[0, 0, 0], [0, 0, 0], [1, 0, 0], [2, 1, 0]])
    probabilities = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [1, 0, 0, 0], [0, 0.4, 0.3, 0.3]])
    assert decode_entities(probabilities, candidates).tolist() == [0, 0, 2, 0]


def test_a_name_is_recalled_from_beyond_the_recent_mentions(blank):
    words = Words.of(blank("Ada Quill " + "rain " * 2 * RECENT + "Quill"))
    positions = np.array([(0, 0, 1), *((i, i, i) for i in range(2, len(words)))])
    inputs = pair_inputs(positions, words, np.zeros(len(words), dtype=int))
    recalled = inputs["candidates"][-1, RECENT:][inputs["mask"][-1, RECENT:] == 0]
    assert recalled.tolist() == [0]


def test_focus_features_describe_the_candidates_entities():
    # Ted met Bill. He saw Sue. She smiled.
    heads, sentences = ["Ted", "Bill", "He", "Sue", "She"], np.array([0, 0, 1, 1, 2])
    rows = {"mentions": np.array([4]), "candidates": np.array([[3, 1, 0]])}
    entities, salience = np.array([0, 1, 0, 3, 3]), np.array([2.0, 1, 2, 1, 2])
    features = focus_inputs(rows, heads, sentences, entities, salience)
    centers, history = features["centers"][0] - 1, features["history"][0] - 1
    assert (centers // 8).tolist() == [2, 0, 1]  # the rank in the previous Cf
    assert (centers // 4 % 2).tolist() == [0, 0, 1]  # Ted was the Cb
    assert (history % 3).tolist() == [0, 0, 1]  # and is "he", not "she"


@pytest.mark.parametrize(
    ("text", "positions", "binder"),
    [
        ("Mira thanked her", [(0, 0, 0), (2, 2, 2)], 0),
        ("Ted 's aunt thanked him", [(0, 0, 1), (2, 0, 2), (4, 4, 4)], 1),
        ("Ted looked behind him", [(0, 0, 0), (3, 3, 3)], -1),
        ("Ted came and met him", [(0, 0, 0), (4, 4, 4)], -1),
        ("Mira lost her keys", [(0, 0, 0), (3, 2, 3), (2, 2, 2)], -1),
    ],
)
def test_an_object_pronoun_is_not_the_phrase_before_its_verb(text, positions, binder):
    assert find_binders(np.array(positions), text.split())[-1] == binder
