import numpy as np
import pytest

from spacy_discourse.encoder.words import Words
from spacy_discourse.models.weights import bundled_weights


@pytest.mark.parametrize(
    "text",
    ["", "Go", "Check the valve. " * 700, "a-1/" * 20_000, "x/y/z/q/r/s/t/u/v " * 300, "\u200b 🙂"],
    ids=["empty", "word", "long", "one long token", "many pieces", "no pieces"],
)
def test_every_word_is_in_one_window_of_bounded_size(blank, text):
    windower, words = bundled_weights().windower, Words.of(blank(text))
    windows = windower(words)
    assert sum(len(window.rows) for window in windows) == len(words)
    assert all(len(window.ids) <= windower.size for window in windows)
    assert all((window.types[window.rows] > 0).all() for window in windows)


def test_words_have_context_on_both_sides(blank):
    windower = bundled_weights().windower
    _, *inner, _ = windower(Words.of(blank("Check the valve. " * 300)))
    assert inner
    for window in inner:
        assert window.rows[0] > windower.margin
        assert window.rows[-1] < len(window.ids) - windower.margin


def test_special_tokens_in_a_text_are_text():
    windower = bundled_weights().windower
    [window] = windower(Words(np.array([0]), ["[SEP]"], np.array([1]), np.array([0])))
    assert windower.last_id not in window.ids[:-1]
