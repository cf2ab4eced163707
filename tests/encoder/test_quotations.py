import pytest

from spacy_discourse.encoder.quotations import find_quotations
from spacy_discourse.encoder.words import Words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Stop," she said, "now."', ['"Stop,"', '"now."']),
        ("He said, “Say ‘no’ twice.” Then he left.", ["“Say ‘no’ twice.”"]),
        ("The boys' boat is 6\" long.", []),
        ('"First part.\n\n"Second part." So it ended.', ['"First part.\n\n"Second part."']),
        ('She said "and never stopped', []),
    ],
)
def test_quotations(blank, text, expected):
    doc = blank(text)
    words = Words.of(doc)
    found = find_quotations(words.texts, (words.gaps > 0).tolist())
    assert [words.span(doc, *quotation).text for quotation in found] == expected
