from itertools import compress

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
        ("<b>Ida</b> left<!-- why? --> <a href='x' target=_top>early</a>.", "Ida left early."),
        ('Ida left,<br>so <img src="a.png"/>Bo waited.<br />', "Ida left, so Bo waited."),
        ("<p>Ida left.</p>\n\n<P>Bo waited.</P>", "Ida left.\n\nBo waited."),
        ("Ida &amp; Bo don&#39;t say &quot;no&quot;&nbsp;now.", 'Ida & Bo don\'t say "no" now.'),
        ("Ida left.[^a] Why?\n\n[^a]: She was ill.", "Ida left. Why?\n\nShe was ill."),
        ("- [x] Ida left\n- [ ] Bo waits", "- Ida left\n- Bo waits"),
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
        "Take a[i][j], as [1][2] do.",
        "Dear <name>, use List<String> if a <b and c> d.",
        "<He leaves, and she waits>",
        "It is <del>not</del> 10<sup>3</sup>.",
        "R&D; and AT&T.",
        "One <!-- is never closed.",
    ],
)
def test_other_marks_are_text(text):
    assert "".join(Words.of(nlp(text)).texts) == "".join(text.split())


@pytest.mark.parametrize("link", ["[the pump][1]", "[the pump][]", "[the pump]"])
def test_a_link_can_be_defined_elsewhere(link):
    words = Words.of(nlp(f"Ida fixed {link} today.\n\n[1]: a.md\n[The Pump]: <b/c> 'If it leaks'"))
    assert " ".join(compress(words.texts, words.is_text)) == "Ida fixed the pump today ."


def test_html_in_a_code_span_is_text():
    assert "".join(Words.of(nlp("Write `<b>a</b>&amp;`.")).texts) == "Write<b>a</b>&amp;."
