import pytest

from spacy_discourse import chunk, resolve_text, summarize
from spacy_discourse.encoder.words import Words

CLEAN = (
    "The council approved the new information centre, although several well-known members "
    "objected to its cost. It will open in spring because the builders are ready."
)
BROKEN = (
    "The council approved the new infor-\nmation centre, although several well-\nknown members "
    "objected to its cost. It will open in spring be-\ncause the builders are rea-\ndy."
)


@pytest.mark.parametrize(
    ("broken", "clean"),
    [
        ("Much infor-\nmation, be-\r\n  cause of it.", "Much information, because of it."),
        ("A state-of-\nthe-art, well- \nknown pump", "A state-of-the-art, well-known pump"),
        ("The anti-\nAmerican mood of 1990-\n95", "The anti-American mood of 1990-95"),
        ("A work\u00ad\nman of NO IMPOR-\nTANCE", "A workman of NO IMPORTANCE"),
        ("A long-\nterm, self-\nreplicating plan", "A long-term, self-replicating plan"),
        ("Some mem-\nbers are self-\nishly idle", "Some members are selfishly idle"),
        ("The **infor-\nmation** is here", "The information is here"),
    ],
)
def test_a_word_that_a_line_breaks_is_whole(blank, broken, clean):
    found, wanted = Words.of(blank(broken)), Words.of(blank(clean))
    assert (found.texts, found.gaps.tolist()) == (wanted.texts, wanted.gaps.tolist())


@pytest.mark.parametrize(
    "text",
    [
        "Both pre-\nand post",
        "I was-\n\nnever",
        "Wait -\nno",
        "```\nmem-\nbers\n```",
        "It is-\n# so",
    ],
)
def test_other_hyphens_join_nothing(blank, text):
    doc = blank(text)
    assert Words.of(doc).texts == [token.text for token in doc if not token.is_space]


def test_broken_words_do_not_change_the_analysis(nlp):
    clean, broken = nlp.pipe([CLEAN, BROKEN])
    assert [r.score for r in broken._.relations] == [r.score for r in clean._.relations]
    assert [c.text for c in broken._.connectives] == ["although", "be-\ncause"]
    assert summarize(broken).text == CLEAN
    assert "The new information centre" in [edit.text for edit in resolve_text(broken).edits]
    assert "".join(part.text for part in chunk(broken, 5)) == BROKEN
