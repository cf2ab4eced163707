from spacy_discourse.algorithms.centering import follow_centers


def test_all_seven_transitions():
    utterances = [[1, 2], [1, 2], [1, 2], [2, 1], [2, 3], [4, 3], [5], [6]]
    assert list(follow_centers(utterances)) == [
        (None, "establishment"),
        (1, "establishment"),
        (1, "continue"),
        (1, "retain"),
        (2, "smooth-shift"),
        (3, "rough-shift"),
        (None, "zero"),
        (None, "null"),
    ]
