import numpy as np

from spacy_discourse.algorithms.top_down import MAX_SPLITS, gap_levels, split_top_down


def prefer_left(rows):
    return -rows[:, 1].astype(np.float32)


def test_each_span_splits_at_its_best_point():
    nodes, probabilities = split_top_down(np.zeros(3, dtype=int), prefer_left)
    assert nodes.tolist() == [[0, 1, 3], [1, 2, 3]]
    assert np.allclose(probabilities, [1 / (1 + np.exp(-1)), 1])


def test_sentences_are_subtrees():
    levels = gap_levels(np.array([True, False, True, False]), np.zeros(4))
    assert split_top_down(levels, prefer_left)[0][0].tolist() == [0, 2, 4]


def test_work_is_bounded_for_each_unit_of_a_long_document():
    count, scored = 4000, []
    for opens_sentence in (np.ones(count, dtype=bool), np.zeros(count, dtype=bool)):
        scored.clear()
        levels = gap_levels(opens_sentence, np.random.default_rng(0).random(count))
        nodes, _ = split_top_down(levels, lambda r: scored.append(len(r)) or prefer_left(r))
        assert sorted(nodes[:, 1].tolist()) == list(range(1, count))
        assert sum(scored) < count * MAX_SPLITS / 2
