import numpy as np
import pytest

from spacy_discourse.algorithms import texttiling


def sparse_products(rows):
    cells = rows.nonzero()
    return texttiling.sparse_products(*cells, rows[cells], len(rows))


@pytest.mark.parametrize("products", [texttiling.dense_products, sparse_products])
def test_similarity_is_the_cosine_of_the_two_blocks(products):
    rows = np.array([[1.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, 1.0]])
    one, two, many = texttiling.block_similarities(products(rows), [1, 2, 50])
    assert one == pytest.approx([1, 0, 1])
    assert two == pytest.approx([0.5**0.5, 0, 0.5**0.5])
    assert len(many) == 3


@pytest.mark.parametrize("products", [texttiling.dense_products, sparse_products])
@pytest.mark.parametrize("count", [1, 2, 5, 30])
@pytest.mark.parametrize("density", [0, 0.3])
def test_similarities_equal_those_of_summed_blocks(products, count, density):
    draw = np.random.default_rng(0)
    rows = draw.random((count, 7)) * (draw.random((count, 7)) < density)
    sizes = [1, 2, 6, 50]
    for size, found in zip(
        sizes, texttiling.block_similarities(products(rows), sizes), strict=True
    ):
        blocks = [
            (rows[max(0, gap - size) : gap].sum(axis=0), rows[gap : gap + size].sum(axis=0))
            for gap in range(1, count)
        ]
        assert found == pytest.approx([a @ b / (np.sqrt(a @ a * (b @ b)) or 1) for a, b in blocks])


def test_depth_climbs_to_the_nearest_peak_on_each_side():
    depths = texttiling.depth_scores(np.array([0.9, 0.7, 0.1, 0.5, 0.8, 0.5]))
    assert depths == pytest.approx([0, 0.2, 0.8 + 0.7, 0.3, 0, 0.3])


def test_the_deepest_gaps_win_and_segments_keep_their_length():
    depths = np.array([0.9, 0.0, 0.5, 0.6, 0.0, 0.4, 0.1, 0.0])
    assert texttiling.choose_boundaries(depths, threshold=0.2, min_length=2) == [4, 6]


def test_a_boundary_moves_only_to_a_nearby_paragraph():
    opens = [i in (0, 4) for i in range(12)]
    assert texttiling.snap_to_paragraphs([1, 5, 9], opens, reach=2) == [1, 4, 9]


def test_the_simpler_depth_looks_one_gap_to_each_side():
    depths = texttiling.neighbour_depths(np.array([0.9, 0.7, 0.1, 0.5, 0.8, 0.5]))
    assert depths == pytest.approx([-0.2, -0.4, 1.0, -0.1, -0.6, 0.3])


@pytest.mark.parametrize(("count", "cuts"), [(0, []), (1, [3]), (3, [1, 3, 4]), (9, [1, 2, 3, 4])])
def test_a_number_of_boundaries_outranks_the_least_length(count, cuts):
    scores = np.array([0.5, 0.1, 0.9, 0.6])
    assert texttiling.best_boundaries(scores, count=count, min_length=2) == cuts


def test_a_peak_takes_the_probability_around_it():
    probabilities = np.full(40, 0.001)
    probabilities[[9, 10, 11, 30]] = 0.3, 0.35, 0.3, 0.35
    pooled = texttiling.pool_peaks(probabilities)
    assert texttiling.choose_boundaries(pooled, threshold=0.5, min_length=1) == [11]
    assert (pooled >= probabilities).all()


@pytest.mark.parametrize("level", [0.01, 0.06, 0.2])
def test_an_even_doubt_makes_no_peak(level):
    assert texttiling.pool_peaks(np.full(300, level)).max() < 0.5
