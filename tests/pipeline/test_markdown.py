import pytest

from spacy_discourse import chunk, resolve_text, summarize

PLAIN = (
    "Mira Holt left the lab because she was ill. The pump had failed, so the team replaced it. "
    "However, the valve still leaks.\n\nNora lost her keys."
)
MARKED = (
    "**Mira Holt** left the lab *because* she was ill. The [pump](https://example.com/a/b-c?y=1) "
    "had failed, so the `team` replaced it. **However**, the valve still leaks.\n\n"
    "![](nora.png) _Nora_ lost her **keys**."
)


@pytest.fixture(params=["neural", "rules"])
def doc(request, manual):
    return request.getfixturevalue("nlp" if request.param == "neural" else "with_rules")(manual)


def test_a_heading_opens_a_segment_and_stays_with_its_body(nlp, manual):
    openings = [segment.text[:30] for segment in nlp(manual)._.segments]
    assert openings == ["# Pump manual\n\n## Starting\n\nId", "## Stopping\n\n\tShe closes the v"]


def test_items_and_rows_are_units_with_their_marks(nlp, manual):
    edus = [edu.text for edu in nlp(manual)._.edus]
    assert {"- Open the valve", "| Seal | 4 |", "## Stopping"} <= set(edus)
    assert any(edu.startswith("```sh") and edu.endswith("```") for edu in edus)


def test_code_is_not_analysed_and_indented_prose_is(doc, manual):
    fence = range(manual.index("```"), manual.rindex("```"))
    spans = [*(c.spans[0] for c in doc._.connectives), *(m.span for m in doc._.entity_mentions)]
    assert not [span for span in spans if span.start_char in fence]
    assert doc._.connectives[-1].text == "when"


def test_marks_do_not_change_the_analysis(nlp):
    plain = "Repairs\n\nOmar left because he was ill.\n\nIda stayed, although she was tired."
    marked = (
        "## Repairs\n\n> Omar left because he was ill.\n\n1. Ida stayed, although she was tired."
    )
    first, second = (
        [(r.sense, r.arg1.text, r.arg2.text) for r in nlp(text)._.relations if r.type == "Explicit"]
        for text in (plain, marked)
    )
    assert first == second != []


def test_emphasis_stays_with_its_text(nlp):
    edus = nlp("**Ida left because she was ill.**")._.edus
    assert [edu.text for edu in edus] == ["**Ida left", "because she was ill.**"]


def test_inline_marks_do_not_change_the_analysis(nlp):
    first, second = (
        (
            [(r.sense, r.score) for r in doc._.relations],
            [(node.relation, node.score) for node in doc._.rst_tree.walk()],
            [(m.entity, m.score) for m in doc._.entity_mentions],
            summarize(doc, ratio=1).text,
        )
        for doc in nlp.pipe([PLAIN, MARKED])
    )
    assert first == second


def test_units_open_with_their_marks(nlp):
    doc = nlp(MARKED)
    assert [edu.text[:10] for edu in doc._.edus] == [
        *("**Mira Hol", "*because* ", "The [pump]", "so the `te", "**However*", "![](nora.p")
    ]
    assert chunk(doc, 24)[-1].text.endswith("_Nora_ lost her **keys**.")


def test_a_replacement_has_no_marks(nlp):
    edits = resolve_text(nlp(MARKED)).edits
    assert [edit.text for edit in edits] == ["Mira Holt", "the pump", "Nora's"]


@pytest.mark.parametrize("method", ["nlp", "with_rules"])
def test_a_given_edu_of_marks_alone_is_kept(request, method):
    nlp = request.getfixturevalue(method)
    doc = nlp.make_doc("**Ida left because she was ill.**")
    doc._.edus = edus = [doc[:2], doc[2:4], doc[4:-2], doc[-2:]]
    assert [leaf.span for leaf in nlp(doc)._.rst_tree.leaves()] == edus


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "aside",
    [
        "---\ntitle: She left because it leaks\ntags: [a, b]\n---",
        "\ufeff+++\ntitle = 'She left because it leaks'\n+++",
        "<!-- Ask Omar if he agrees.\n\nHe wrote it. -->",
        '<p align="center">\n  <img src="a.png"\n    alt="He left because it leaks">\n</p>',
        "<script>\nif (he < it) { then(); }\n</script>",
        "$$\nx = 1 \\text{ if it leaks}\n$$",
        '[1]: https://example.com "She left because it leaks"\n[2]: #if',
    ],
)
def test_what_is_no_prose_is_one_unit_and_is_not_analysed(nlp, aside, newline):
    aside = aside.replace("\n", newline)
    plain, doc = nlp.pipe([PLAIN, f"{aside}{newline}{PLAIN}"])
    assert [edu.text for edu in doc._.edus] == [aside, *(edu.text for edu in plain._.edus)]
    assert str(doc._.mention_chains) == str(plain._.mention_chains)
    assert summarize(doc, ratio=1).text == summarize(plain, ratio=1).text


@pytest.mark.parametrize(
    "text",
    [
        "---\nAna: I left because it rained.\n---",
        "Notes\n\n---\nplan: wait because it rains\n---",
        "[Ana]: Yes.\n[Bo]: I left because it rained.",
        "<!-- I left because it rained.",
        "<script>\n\nI left because it rained.",
        "<div>\nI left because it rained.\n</div>",
    ],
)
def test_prose_that_looks_like_it_is_analysed(nlp, text):
    assert [connective.text for connective in nlp(text)._.connectives] == ["because"]


def test_a_replacement_has_no_tags_or_labels(nlp):
    text = "<b>Mira Holt</b> fixed [the pump][1] because it leaked. She left.\n\n[1]: a.md"
    assert [edit.text for edit in resolve_text(nlp(text)).edits] == ["the pump", "Mira Holt"]


def test_a_word_processors_bullets_are_marks(nlp):
    doc = nlp("• Mira fixed the pump\n  ◦ Omar stayed\n• Ida left")
    assert summarize(doc).text == "Mira fixed the pump\nOmar stayed\nIda left"
