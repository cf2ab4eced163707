"""What holds whatever the text is."""

import pickle
import tempfile
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from spacy.tokens import Doc, DocBin

import spacy_discourse as discourse
from spacy_discourse import from_json, to_json
from spacy_discourse.formats.catalogue import FORMATS

WORDS = "Mira Omar she he it her his they I left said because if then but and the boat 's Bo:"
MARKS = '. , ? " “ ” ( ) # ## - * > | --- === ``` ~~~ 1. <b> & _! 🙂 日本 cafe\u0301.'
PARTS = [
    *WORDS.split(),
    *MARKS.split(),
    *("\n", "\n\n", "\r\n", "\r", "\t", "  ", "\xa0", "\ufeff", "\u200b", "\u2028", "\x0c", "\0"),
    "Mira left because she was ill.",
    *("**", "*Omar*", "`she`", "[the boat](a/b.md)", "![](x)", '[it](u "a title")', "~~if~~"),
    *("</b>", "<br>", "<p>it</p>", "<!--", "-->", "&amp;", "&nbsp;", "[^1]", "[x]", "\n[x]: a/b\n"),
    *("mem-\nbers", "well-\n", "•", "$$"),
    "| a | b |\n|-|-|\n",
]
pieces = st.tuples(
    st.sampled_from(PARTS) | st.text(max_size=3), st.sampled_from([" ", " ", "", "\n"])
)
texts = st.lists(pieces.map("".join), max_size=40).map("".join)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def check_structure(doc):
    every_word = [token.i for token in doc if not token.is_space]
    for spans in filter(lambda spans: spans is not None, (doc._.segments, doc._.edus)):
        assert [token.i for span in spans for token in span if not token.is_space] == every_word
    assert not any(token.is_sent_start for edu in doc._.edus for token in edu[1:])
    tree = doc._.rst_tree
    assert [leaf.span for leaf in (tree.leaves() if tree else [])] == doc._.edus
    for relation in doc._.relations:
        tokens = [t.i for p in (relation.arg1, relation.arg2, relation.connective or []) for t in p]
        assert len(tokens) == len(set(tokens))
        assert 0 <= relation.score <= 1
    for span in (mention.span for mention in doc._.entity_mentions):
        assert span._.antecedent is None or span._.antecedent.start < span.start


@seeded
@given(texts)
def test_structure_and_saving(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    check_structure(doc)
    stored = DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes())
    copies = [Doc(nlp.vocab).from_bytes(doc.to_bytes()), from_json(to_json(doc), nlp.vocab)]
    assert all(to_json(copy) == to_json(doc) for copy in (*copies, *stored.get_docs(nlp.vocab)))


@seeded
@given(texts)
def test_structure_from_rules(with_rules, text):
    check_structure(with_rules(text))


@seeded
@given(texts, st.integers(1, 30))
def test_the_tools(nlp, text, size):
    doc = nlp(text)
    chunks = discourse.chunk(doc, size, length=len)
    assert "".join(found.text for found in chunks) == text
    assert all(len(found.with_context) <= size for found in chunks)
    for unit in ("sentence", "edu"):
        assert len(discourse.summarize(doc, size, unit=unit).text.split()) <= size
    resolved = discourse.resolve_text(doc, threshold=0)
    assert resolved.to_source(len(resolved.text)) == len(text)
    assert 0 <= discourse.coherence(doc).score <= 1
    assert "<b>" not in str(discourse.render(doc))
    etree.fromstring(discourse.tree_svg(doc))


@settings(seeded, max_examples=60)
@given(texts.map(lambda text: text.replace("\0", "")))
def test_what_a_writer_writes_is_read(nlp, text):
    doc = nlp(text)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for name, found in FORMATS.items():
            path = Path(folder, name, f"doc{found.suffix}")
            discourse.write_docs(doc, path, format=name)
            for read in discourse.read_docs(path, nlp, format=name).values():
                assert "edus" not in found.layers or len(read._.edus or []) == len(doc._.edus)


@pytest.mark.parametrize(
    "text",
    ["tide and sand " * 3000, "x" * 50_000 + " and " * 300, f"Go on.{' ' * 200_000}We wait."],
    ids=["unpunctuated", "one long token", "white space"],
)
def test_extreme_texts(nlp, text):
    doc = nlp(text)
    check_structure(doc)
    assert to_json(pickle.loads(pickle.dumps(doc))) == to_json(doc)
    assert repr(doc._.rst_tree)


def test_pronouns_are_resolved_to_the_last_page(nlp, story):
    doc = nlp("\n\n".join([*[story] * 150, "Ada Quill came home. She slept."]))
    check_structure(doc)
    assert doc[-3]._.antecedent.text == "Ada Quill"


def test_past_the_limit_the_refusal_says_what_to_do(nlp):
    with pytest.raises(ValueError, match=r"nlp\.max_length"):
        nlp("a " * nlp.max_length)
