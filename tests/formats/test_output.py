import pytest

from spacy_discourse import from_json, to_json
from spacy_discourse.formats.outline import to_outline


def test_the_outline_draws_the_tree_and_the_relations(gold):
    outline = to_outline(gold)
    assert "\n  │  ├S Harbour news\n  │  └N joint-sequence\n" in outline
    assert 'Explicit Contingency.Cause.Reason "because" (1.00)\n    Arg1: Mira left\n' in outline
    assert "Mira ← she ← Her" in outline


def test_escape_sequences_do_not_reach_the_terminal(blank):
    doc = blank("\x1b[2JGone")
    doc._.segments = [doc[:]]
    assert "\x1b" not in to_outline(doc)


@pytest.mark.parametrize("text", ["", " \n", "  Zoë  can't go 🙂 "])
def test_json_keeps_the_text_of_an_unanalysed_doc(blank, text):
    doc = from_json(to_json(blank(text)), blank.vocab)
    assert (doc.text, doc._.edus) == (text, None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "newer release"),
        ({"tokens": [[0, 7]]}, "add up"),
        ({"edus": [{"start": 0, "end": 3}]}, "no whole tokens"),
        ({"centers": [{}]}, "not valid"),
    ],
)
def test_bad_json_gets_a_clear_error(gold, change, message):
    with pytest.raises(ValueError, match=message):
        from_json(to_json(gold) | change, gold.vocab)
