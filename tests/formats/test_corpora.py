import pytest

from spacy_discourse.annotations.partial import get_known_mentions
from spacy_discourse.formats.litbank import read_litbank
from spacy_discourse.formats.pronoun_tests import read_gap, read_winobias
from spacy_discourse.formats.sections import (
    read_textbook_module,
    read_wiki_sections,
    read_wikiextractor,
)
from spacy_discourse.training.corpora.section_types import KNOWN_HEADING


@pytest.fixture
def tiny(tiny_corpus):
    return tiny_corpus.parent


def known(doc):
    return [(mention.span.text, mention.entity) for mention in get_known_mentions(doc)]


def outline(sections):
    return [(section.heading, len(section.paragraphs)) for section in sections]


def test_litbank(blank, tiny):
    files = "coref/conll/1_tale.conll", "quotations/tsv/1_tale.ann"
    doc = read_litbank(blank.vocab, *(tiny / "litbank" / name for name in files))
    assert doc.text == 'Mira met her brother. "I can\'t sail," she said.'
    assert known(doc) == [("Mira", 0), ("her brother", 1), ("her", 0), ("I", 0), ("she", 0)]
    [speech] = doc._.attributions
    assert (speech.content.text, speech.source.text) == ('"I can\'t sail,"', "she")
    assert doc._.entity_mentions is None


def test_gap_and_winobias(blank, tiny):
    [gap] = read_gap(blank, tiny / "gap/gap-validation.tsv")
    assert gap.text.startswith("“Wait”, Ida")
    assert known(gap) == [("Ida", 1), ("Mira", 0), ("she", 0)]
    [winobias] = read_winobias(blank, tiny / "winobias/pro_stereotyped_type1.txt.dev")
    assert known(winobias) == [("The pilot", 0), ("he", 0)]


def test_subsections_of_a_dump_join_their_section(tiny):
    [(page, sections)] = read_wikiextractor(tiny / "wikipedia/AA/wiki_00", KNOWN_HEADING)
    assert (page, outline(sections)) == ("1", [("", 1), ("History", 2), ("Geography", 1)])
    assert "quay & a wall" in sections[1].paragraphs[0]


def test_wiki_50_without_its_lead(tiny):
    sections = read_wiki_sections(tiny / "wiki-sections/wiki_50/3")
    assert outline(sections) == [("History", 2), ("Climate", 2)]


def test_a_textbook_keeps_only_its_running_prose(tiny):
    sections = read_textbook_module(tiny / "openstax/biology/contents/m1.md")
    assert outline(sections) == [("", 1), ("Shore Life", 2)]
    assert sections[0].paragraphs == ["The tide rises and falls twice in every day."]
