import numpy as np
import pytest

from spacy_discourse import chunk
from spacy_discourse.applications.chunks.cuts import cheapest_cuts

LENGTHS = {
    "words": lambda text: len(text.split()),
    "characters": len,
    "special tokens": lambda text: 2 + len(text.split()),
    "rounded down": lambda text: len(text) // 9,
    "quadratic": lambda text: len(text) ** 2 // 2000,
}


@pytest.fixture(scope="module")
def docs(nlp, story, manual):
    texts = [story * 4, manual, "Check the valve. " * 200, "tide and sand " * 1000, "x" * 5000]
    return list(
        nlp.pipe([*texts, "  Zoë  can't go 🙂, so we wait.", f"Go.{' ' * 900}Stop.", "\n", ""])
    )


@pytest.mark.parametrize("name", LENGTHS)
@pytest.mark.parametrize("cap", [12, 128])
def test_chunks_rejoin_and_stay_under_the_cap_with_their_context(docs, name, cap):
    for doc in docs:
        text, chunks = doc.text, chunk(doc, max_size=cap, length=LENGTHS[name])
        assert "".join(found.text for found in chunks) == text
        assert all(c.text and text[c.start_char : c.end_char] == c.text for c in chunks)
        assert all(LENGTHS[name](found.with_context) <= cap for found in chunks)


def test_a_text_that_fits_is_one_chunk(nlp, manual):
    assert [found.text for found in chunk(nlp(manual))] == [manual]


def test_the_context_has_the_headings_above_and_the_antecedents_outside(nlp, manual):
    *_, last = chunk(nlp(manual), max_size=55)
    assert last.text.startswith("## Stopping")
    assert last.context == "Pump manual\nShe: Ida Brandt"


def test_a_cut_avoids_links(blank):
    doc = blank("Rain fell hard . Wind blew hard . Ida came home . She was tired .")
    doc._.edus = [doc[i : i + 4] for i in range(0, 16, 4)]
    doc._.mention_chains = [[doc[8:9], doc[12:13]]]
    assert chunk(doc, 12)[1].text == "Ida came home . She was tired ."


def test_the_cheapest_cuts_are_not_the_greedy_ones():
    assert cheapest_cuts(np.array([0, 1, 9, 9, 1, 9]), np.ones(6), np.full(6, 3), 0) == [0, 1, 4]


def test_a_size_cost_adds_only_cuts_that_are_cheap():
    costs, sizes, rooms = np.array([0, 2, 0.1, 2, 0.1, 2, 2, 2]), np.ones(8), np.full(8, 4)
    assert cheapest_cuts(costs, sizes, rooms, 0) == [0, 4]
    assert cheapest_cuts(costs, sizes, rooms, 0.8) == [0, 2, 4]


def test_no_size_cost_gives_fewer_chunks(nlp):
    doc = nlp("# Valve\n\nCheck the valve of the pump once a week.\n\n" * 8)
    assert (len(chunk(doc, 50)), len(chunk(doc, 50, size_cost=0))) == (8, 2)
    with pytest.raises(ValueError, match="size_cost must be at least 0"):
        chunk(doc, size_cost=-1)


def test_a_cap_that_nothing_fits_is_refused(nlp):
    with pytest.raises(ValueError, match="alone is longer"):
        chunk(nlp("Go."), 2, length=lambda text: 2 + len(text))
