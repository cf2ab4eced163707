import json

import pytest
from spacy.tokens import DocBin

from spacy_discourse import read_docs, write_docs


@pytest.fixture
def trees(command, tiny_corpus, tmp_path):
    result = command("convert", tiny_corpus / "dep", "--to", "rs3", "-o", tmp_path / "trees")
    assert result.exit_code == 0
    assert "warning: .rs3 cannot hold the mentions" in result.stderr
    return tmp_path / "trees"


def test_a_bad_file_is_named_and_the_rest_reach_the_docbin(command, trees, tmp_path, blank):
    (trees / "broken.rs3").write_text("<rst>\n<header>")
    result = command("convert", trees, "-o", tmp_path / "all.spacy")
    assert result.exit_code == 1
    assert "broken.rs3: not well-formed" in result.stderr
    docs = DocBin().from_disk(tmp_path / "all.spacy").get_docs(blank.vocab)
    assert [len(doc._.edus) for doc in docs] == [8, 3]


def test_an_input_is_not_converted_onto_itself(command, trees):
    assert "is an input" in command("convert", trees, "--to", "rs3", "-o", trees).stderr


def test_evaluate_scores_the_layers_that_both_have(command, tiny_corpus, trees, gold):
    def scores():
        return json.loads(
            command("evaluate", tiny_corpus / "dep", trees, "--format", "json").stdout
        )

    assert scores()["rst_full_f"] == 1
    assert "relations_f" not in scores()
    gold._.edus = gold._.segments
    write_docs(gold, trees / "GUM_news_harbour.rs3")
    assert scores()["edus_r"] == 5 / 11


def test_evaluate_names_what_is_missing_or_different(command, tiny_corpus, trees):
    (trees / "GUM_news_report.rs3").replace(trees / "GUM_news_harbour.rs3")
    result = command("evaluate", tiny_corpus / "dep", trees)
    assert "GUM_news_harbour: its two texts differ" in result.stderr
    assert "GUM_news_report: it is not in" in result.stderr
    assert result.exit_code == 1


def test_a_corrected_draft_is_kept(command, tmp_path, story):
    (tmp_path / "a.txt").write_text(story)
    draft = ["parse", tmp_path, "--format", "rs3", "-o", tmp_path / "drafts"]
    assert command(*draft).exit_code == 0
    assert read_docs(tmp_path / "drafts/a.rs3")["a"].text == story
    (tmp_path / "drafts/a.rs3").write_text("corrected")
    assert "are kept" in command(*draft).stderr
    assert (tmp_path / "drafts/a.rs3").read_text() == "corrected"


def test_evaluate_tells_equal_names_apart_by_their_folders(command, gold, report, tmp_path):
    for folder, doc in (("a", gold), ("b", report)):
        write_docs(doc, tmp_path / folder / "text.json")
    result = command("evaluate", tmp_path, tmp_path)
    assert result.exit_code == 0
    assert "2 documents" in result.stdout
