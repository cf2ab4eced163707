import shutil
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import srsly
from spacy.tokens import DocBin

from spacy_discourse.training.corpora.converting import convert_gum
from spacy_discourse.training.corpora.fetching import fetch
from spacy_discourse.training.corpora.mixture import Mixture
from spacy_discourse.training.corpora.topics import wikipedia_docs


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture
def server(tiny_corpus):
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tiny_corpus)
    ) as s:
        threading.Thread(target=s.serve_forever).start()
        yield f"http://127.0.0.1:{s.server_port}"
        s.shutdown()


def test_download_repairs_what_is_missing_or_damaged(server, checksums, tiny_corpus, tmp_path):
    (tmp_path / "splits.md").write_text("damaged")
    fetch(checksums, tmp_path, server, None)
    assert contents(tmp_path) == contents(tiny_corpus)


def test_a_failed_download_is_an_error(server, checksums, tmp_path):
    with pytest.raises(OSError, match="404"):
        fetch(checksums, tmp_path, f"{server}/elsewhere", None)


def test_a_local_archive_replaces_the_download(checksums, tiny_corpus, tmp_path):
    with tarfile.open(tmp_path / "gum.tar.xz", "w:xz") as archive:
        archive.add(tiny_corpus, "gum")
    fetch(checksums, tmp_path / "out", "unused", tmp_path)
    assert contents(tmp_path / "out") == contents(tiny_corpus)


def test_a_wrong_hash_is_an_error(checksums, tiny_corpus, tmp_path):
    shutil.copytree(tiny_corpus, tmp_path / "gum")
    (tmp_path / "gum" / "splits.md").write_text("another version")
    with pytest.raises(ValueError, match=r"splits\.md .* hash"):
        fetch(checksums, tmp_path / "out", "unused", tmp_path)
    assert not (tmp_path / "out" / "splits.md").exists()


@pytest.mark.parametrize(("commercial", "documents"), [(False, 4), (True, 3)])
def test_non_commercial_genres_can_be_left_out(tiny_corpus, tmp_path, commercial, documents):
    source = shutil.copytree(tiny_corpus, tmp_path / "gum")
    for path in list(source.rglob("GUM_news_harbour*")):
        shutil.copy(path, path.with_stem("GUM_fiction_harbour"))
    with (source / "splits.md").open("a") as splits:
        splits.write("  * GUM_fiction_harbour\n")
    convert_gum(source, tmp_path, commercial=commercial)
    assert len(DocBin().from_disk(tmp_path / "train.spacy")) == documents
    assert ("non-commercial" in srsly.read_json(tmp_path / "terms.json")["license"]) != commercial


def test_a_corpus_that_the_local_folder_lacks_is_downloaded(server, checksums, tmp_path):
    fetch(checksums, tmp_path / "out", server, tmp_path)
    assert (tmp_path / "out" / "splits.md").exists()


def test_pages_that_are_held_out_are_not_trained_on(blank, tmp_path):
    body = "".join(
        f"{heading}.\n{'Boats sail on the bay. ' * 30}\n" for heading in ("Life", "Odds")
    )
    (tmp_path / "wiki_00").write_text("".join(f'<doc id="{n}">\nT\n{body}</doc>\n' for n in (1, 2)))
    [doc] = wikipedia_docs(blank, tmp_path, {"1"})
    assert [segment.label_ for segment in doc._.segments] == ["life", "other"]


def test_a_mixture_repeats_each_corpus(blank, gold, report, tmp_path):
    for name, doc in (("a", gold), ("b", report)):
        DocBin(docs=[doc]).to_disk(tmp_path / f"{name}.spacy")
    others = {str(tmp_path / "b.spacy"): 1, "absent.spacy": 0}
    examples = Mixture(str(tmp_path / "a.spacy"), 2, others)(blank)
    assert [example.text for example in examples] == [gold.text, gold.text, report.text]
    with pytest.raises(ValueError, match=r"absent\.spacy is missing"):
        Mixture("absent.spacy", 1, {})(blank)
