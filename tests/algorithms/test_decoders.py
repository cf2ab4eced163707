"""What all three tree decoders must do, and what CKY alone promises."""

import numpy as np
import pytest

from spacy_discourse.algorithms.cky import cky
from spacy_discourse.algorithms.shift_reduce import gold_actions, shift_reduce
from spacy_discourse.algorithms.top_down import gap_levels, split_top_down

DECODERS = [split_top_down, shift_reduce, cky]


def random_scorer(size, seed):
    table = np.random.default_rng(seed).normal(size=(size + 1,) * 3)
    return lambda rows: table[tuple(rows.T)]


def all_trees(start, end):
    if end - start == 1:
        yield []
    for split in range(start + 1, end):
        for left in all_trees(start, split):
            for right in all_trees(split, end):
                yield [(start, split, end), *left, *right]


@pytest.mark.parametrize("decode", DECODERS)
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_tree_in_which_sentences_are_subtrees(decode, seed):
    levels = np.array([1, 0, 0, 1, 0, 1, 1, 0, 0])
    nodes, probabilities = decode(levels, random_scorer(len(levels), seed))
    open_spans = {(0, 9)}
    for start, split, end in nodes.tolist():
        open_spans.remove((start, end))
        open_spans |= {(start, split), (split, end)}
    assert open_spans == {(i, i + 1) for i in range(9)}
    assert {(0, 3), (3, 5), (6, 9)} <= {(start, end) for start, _, end in nodes.tolist()}
    assert ((probabilities > 0) & (probabilities <= 1)).all()


@pytest.mark.parametrize("decode", DECODERS)
def test_one_unit_has_no_nodes(decode):
    assert len(decode(np.array([1]), random_scorer(1, 0))[0]) == 0


@pytest.mark.parametrize("seed", range(5))
def test_cky_finds_the_best_tree(seed):
    score = random_scorer(6, seed)
    best = max(all_trees(0, 6), key=lambda tree: score(np.array(tree)).sum())
    nodes, _ = cky(np.zeros(6, dtype=int), score, normalise=False)
    assert set(map(tuple, nodes.tolist())) == set(best)


def test_the_gold_actions_rebuild_each_tree():
    for tree in all_trees(0, 5):
        joins = {tuple(row[:3]): row[3] for row in gold_actions(np.array(tree)).tolist()}

        def score(rows, joins=joins):
            return np.array([joins.get(tuple(row), np.nan) - 0.5 for row in rows])

        nodes, probabilities = shift_reduce(np.zeros(5, dtype=int), score)
        assert set(map(tuple, nodes.tolist())) == set(tree)
        # Only a look ahead that goes unused may lack an action.
        assert not np.isnan(probabilities).any()


def test_shift_reduce_asks_about_all_sentences_at_once():
    calls = []
    levels = np.tile([1, 0, 0, 0], 5)
    shift_reduce(levels, lambda rows: calls.append(rows) or np.ones(len(rows)))
    assert [len(rows) for rows in calls] == [5, 5, 1, 1, 1]


def test_the_chart_grows_in_step_with_a_long_document():
    def rows(size):
        counts = []
        levels = gap_levels(np.ones(size), np.random.default_rng(0).random(size), 40)
        cky(levels, lambda nodes: counts.append(len(nodes)) or np.zeros(len(nodes)))
        return sum(counts)

    assert rows(4000) < 15 * rows(400)
