import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_discourse.encoder.windows import Windower
from spacy_discourse.encoder.words import Words
from spacy_discourse.models.weights import TOKENIZER, bundled_weights

TEXTS = {
    "empty": "",
    "word": "Go",
    "long": "Check the valve. " * 700,
    "one long token": "a-1/" * 20_000,
    "many pieces": "x/y/z/q/r/s/t/u/v " * 300,
    "no pieces": "\u200b 🙂",
}
PARTS = [
    "tide " * 9,
    "sand " * 70,
    ". It ",
    "\n\n",
    "\n",
    "\n\n- ",
    "x/y/z/q/r/s/t/u/v ",
    "\n```\n",
]


@pytest.fixture(scope="module")
def lean():
    return bundled_weights().windower


@pytest.fixture(scope="module")
def even():
    """As in training."""
    tokenizer = bundled_weights().files[TOKENIZER].decode()
    return Windower(tokenizer, size=256, margin=24, unknown_id=100)


def check_windows(windower, words):
    windows = windower(words)
    assert sum(len(window.rows) for window in windows) == len(words)
    assert all(len(window.ids) <= windower.size for window in windows)
    types = np.concatenate([window.types[window.rows] for window in windows])
    assert (types[words.is_text] > 0).all()


def margins(window):
    """The pieces before its first word, and after its last, where words are single pieces."""
    return window.rows[0] - 1, len(window.ids) - window.rows[-1] - 2


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_every_word_is_in_one_window_of_bounded_size(blank, lean, even, text):
    for windower in (lean, even):
        check_windows(windower, Words.of(blank(text)))


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PARTS), min_size=20, max_size=60).map("".join))
def test_so_it_is_wherever_the_cuts_move(blank, lean, text):
    check_windows(lean, Words.of(blank(text)))


def test_without_reach_words_have_context_on_both_sides(blank, even):
    _, *inner, _ = even(Words.of(blank("Check the valve.\n\n" * 300)))
    assert {margins(window) for window in inner} == {(24, 24)}


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("check the valve and ", (16, 16)),
        ('"Why?" she asked and ', (16, 16)),
        ("Check the valve. ", (16, 0)),
        ("Check the valve. " * 5 + "\n\n", (0, 0)),
    ],
)
def test_a_cut_moves_to_where_least_context_is_needed(blank, lean, part, expected):
    _, *inner, _ = lean(Words.of(blank(part * 300)))
    assert {margins(window) for window in inner} == {expected}


def test_special_tokens_in_a_text_are_text(lean):
    [window] = lean(Words(np.array([0]), ["[SEP]"], np.array([1]), np.array([0])))
    assert lean.last_id not in window.ids[:-1]
