import pytest
import spacy

from spacy_discourse.encoder.words import Words

nlp = spacy.blank("en")


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("**Ida *left* early**, not __now__.", "Ida left early, not now."),
        ('See [the **guide**](docs/a_(b).md "Its title")\'s end.', "See the guide's end."),
        ("[![A pump](p.png)](https://example.com) runs.", "A pump runs."),
        ("Call ``a`b`` or `run`.", "Call a`b or run."),
        ("A *wrapped\r\nline* \\* and *more*.", "A wrapped\r\nline \\* and more."),
        ("* One *item*\n* Two `items`", "* One item\n* Two items"),
        ("# The **pump**\n\nIt runs.", "# The pump\n\nIt runs."),
    ],
)
def test_the_words_are_those_of_the_rendered_text(marked, plain):
    found, wanted = Words.of(nlp(marked)), Words.of(nlp(plain))
    assert found.texts == wanted.texts
    assert (found.gaps.tolist(), found.roles.tolist()) == (
        wanted.gaps.tolist(),
        wanted.roles.tolist(),
    )


@pytest.mark.parametrize(
    "text",
    [
        "It is 2 * 3 * 4, or 5*3*2.",
        "Set max_size and min_size.",
        "A note* and a `tick.",
        "I don`t, and you don`t.",
        "Say ``one'' and ``two''.",
        "It is ~~not~~ safe, 2 * 3.",
        "One *starts.\n\nAnother ends*.",
        "As [1] and [2](",
        "```\n**code**\n```",
        "![](alone.png)",
    ],
)
def test_other_marks_are_text(text):
    assert "".join(Words.of(nlp(text)).texts) == "".join(text.split())
