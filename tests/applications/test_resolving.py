import pytest

from spacy_discourse import resolve_text


def linked(blank, text, *chains):
    """Each chain is a list of (first token, end token)."""
    doc = blank(text)
    doc._.mention_chains = [[doc[start:end] for start, end in chain] for chain in chains]
    return doc


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nora lost her keys. I rang her.", "Nora lost Nora's keys. I rang Nora."),
        ("Omar rang his sister. She hung up.", "Omar rang Omar's sister. Omar's sister hung up."),
        (
            "Lena Voigt (born 1970), a chemist, spoke. She left.",
            "Lena Voigt (born 1970), a chemist, spoke. Lena Voigt left.",
        ),
        ("Nora bought a boat. Its sail is red.", "Nora bought a boat. The boat's sail is red."),
        ("Nora smiled. She's proud of herself.", "Nora smiled. Nora's proud of herself."),
        ("It rained all day, and it is clear that we must wait.", None),
        ('Nora left. "She is ill," I said.', None),
        ("", None),
    ],
)
def test_with_the_bundled_weights(nlp, text, expected):
    assert resolve_text(nlp(text)).text == (expected or text)


@pytest.mark.parametrize(
    ("text", "chain", "ending"),
    [
        ("The boys left. They're late.", [(0, 2), (4, 5)], "The boys are late."),
        ("The boys left. I took their ball.", [(0, 2), (6, 7)], "I took the boys' ball."),
        ("Ida left. The hat is hers.", [(0, 1), (6, 7)], "The hat is Ida's."),
        ("Ida left. She’s been ill.", [(0, 1), (3, 4)], "Ida has been ill."),
        ("Ida's dog ran. She left.", [(0, 2), (5, 6)], " Ida left."),
        ("A student came. They were late.", [(0, 2), (4, 5)], "They were late."),
        ("Every girl lost hers.", [(0, 2), (3, 4)], "lost hers."),
        ("Ida lives on her own.", [(0, 1), (3, 4)], "on her own."),
    ],
)
def test_the_result_is_grammatical(blank, text, chain, ending):
    assert resolve_text(linked(blank, text, chain)).text.endswith(ending)


def test_edits_map_both_ways(blank):
    doc = linked(blank, "Marguerite left. She was ill, so I rang her.", [(0, 1), (3, 4), (10, 11)])
    result = resolve_text(doc)
    assert [doc.text[e.start_char : e.end_char] for e in result.edits] == ["She", "her"]
    assert [result.text[e.new_start : e.new_end] for e in result.edits] == ["Marguerite"] * 2
    for word in ("left", "ill", "rang"):
        assert result.from_source(doc.text.index(word)) == result.text.index(word)
        assert result.to_source(result.text.index(word)) == doc.text.index(word)
    assert result.to_source(result.edits[0].new_start + 5) == result.edits[0].start_char


def test_a_higher_threshold_replaces_less(nlp, story):
    doc = nlp(story)
    assert len(resolve_text(doc, threshold=0).edits) > len(resolve_text(doc, threshold=1).edits)


def test_a_missing_layer_names_its_component(blank):
    with pytest.raises(ValueError, match="centering_coref"):
        resolve_text(blank("She left."))
