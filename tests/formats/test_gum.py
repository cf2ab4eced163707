import shutil

import pytest

from spacy_discourse import to_json
from spacy_discourse.formats.dis import read_dis
from spacy_discourse.formats.gum import read_gum

FILES = "dep/GUM_news_harbour.conllu", "rst/lisp_nary/GUM_news_harbour.dis"


def test_the_text_has_paragraphs_and_whole_contractions(gold):
    assert gold.text == (
        "Harbour news\n\nMira left because she was ill. Her boat didn't sail again.\n\n"
        "Repairs\n\nIf it rains, then Omar and Ida wait inside. They own the boat."
    )
    assert [segment[0].text for segment in gold._.segments] == ["Harbour", "Repairs"]


def test_relations_count_words_and_not_multiword_rows(gold):
    implicit, _, entity, condition = gold._.relations
    assert (implicit.implicit_connective, implicit.connective) == ("then", None)
    assert (condition.arg1.text, condition.arg2.text) == ("Omar and Ida wait inside.", "it rains,")
    assert (entity.type, entity.sense) == ("EntRel", None)


def test_a_coordination_is_headed_by_its_conjunction(gold):
    heads = {mention.span.text: mention.head.text for mention in gold._.entity_mentions}
    assert (heads["Omar and Ida"], heads["Omar"], heads["Her boat"]) == ("and", "Omar", "boat")


def test_centers_are_ranked(gold):
    center = gold._.centers[2]
    assert [span.text for span in center.forward] == ["Her", "Her boat"]
    assert (center.backward.text, center.transition) == ("Her", "establishment")


def test_files_saved_on_windows_read_the_same(gold, tiny_corpus, tmp_path):
    shutil.copytree(tiny_corpus, tmp_path, dirs_exist_ok=True)
    paths = [tmp_path / name for name in FILES]
    for path in paths:
        path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert to_json(read_gum(gold.vocab, *paths)) == to_json(gold)


def test_an_error_names_the_file_and_the_line(gold, tiny_corpus, tmp_path):
    (tmp_path / "bad.dis").write_text("( Root (span 1 2)\nnonsense\n")
    with pytest.raises(ValueError, match=r"bad\.dis: line 2"):
        read_gum(gold.vocab, tiny_corpus / FILES[0], tmp_path / "bad.dis")


def test_an_unfinished_tree_is_refused():
    with pytest.raises(ValueError, match="complete"):
        read_dis("( Root (span 1 2)", [])
