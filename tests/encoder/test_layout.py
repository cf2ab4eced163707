import textwrap

import pytest

from spacy_discourse.encoder.layout import Gap
from spacy_discourse.encoder.words import Words


def gaps(blank, text):
    return Words.of(blank(text)).gaps.tolist()


@pytest.mark.parametrize(
    ("space", "gap"),
    [
        (" ", Gap.SPACE),
        (" \t\xa0 ", Gap.SPACE),
        ("\n", Gap.LINE),
        ("\r\n", Gap.LINE),
        ("\n\n", Gap.PARAGRAPH),
        ("\r\n \r\n\r\n\t", Gap.PARAGRAPH),
    ],
)
def test_white_space_between_sentences(blank, space, gap):
    assert gaps(blank, f"Go.{space}Stop") == [Gap.PARAGRAPH, Gap.NONE, gap]


@pytest.mark.parametrize("width", range(40, 100, 3))
def test_hard_wrapping_is_undone(blank, story, width):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in story.split("\n\n"))
    assert gaps(blank, wrapped) == gaps(blank, story)


def test_a_heading_above_wrapped_text_keeps_its_break(blank, story):
    assert gaps(blank, f"Harbour news\n{textwrap.fill(story, 60)}")[2] == Gap.LINE


def test_typography_is_made_plain(blank):
    assert Words.of(blank("\ufeffZoe\u0308 said “no”")).texts == ["Zoë", "said", '"', "no", '"']
