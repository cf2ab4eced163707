"""Each format gives back what it can hold, however its file was saved."""

from collections import Counter

import pytest

from spacy_discourse import DroppedWarning, read_docs, to_json, write_docs
from spacy_discourse.formats.catalogue import FORMATS

pytestmark = pytest.mark.filterwarnings("ignore::spacy_discourse.DroppedWarning")


def bare(text):
    return "".join(text.split())


VIEWS = {
    "edus": lambda doc: [bare(edu.text) for edu in doc._.edus],
    "tree": lambda doc: [
        (bare(n.span.text), n.nuclearity, n.relation) for n in doc._.rst_tree.walk()
    ],
    "connectives": lambda doc: [span.text for c in doc._.connectives for span in c.spans],
    "relations": lambda doc: Counter(
        (r.type, r.sense, r.arg1.text, r.arg2.text) for r in doc._.relations
    ),
    "senses": lambda doc: [(r.sense, bare(r.arg1.text)) for r in doc._.relations if r.sense],
    "chains": lambda doc: [[span.text for span in chain] for chain in doc._.mention_chains],
    "text": lambda doc: doc.text,
    "all": to_json,
}
HOLDS = {
    **dict.fromkeys(["json", "jsonl", "spacy"], "all"),
    **dict.fromkeys(["rs3", "rs4", "dis", "rsd"], "edus tree"),
    "conllu": "text edus tree connectives relations chains",
    "tok": "edus",
    "conn-tok": "connectives",
    "rels": "senses",
    "pdtb": "text connectives relations",
}


def through(doc, name, folder, save=None):
    path = folder / f"doc{FORMATS[name].suffix}"
    write_docs(doc, path, format=name)
    if save:
        path.write_bytes(save(path.read_bytes()))
    [read] = read_docs(path, format=name).values()
    return read


@pytest.mark.parametrize("name", HOLDS)
def test_gold_and_predicted_annotations(gold, nlp, story, name, tmp_path):
    texts = [story, "R&D grew because costs were <5% (see 1).\n\tThen <script> | went _ on."]
    for number, doc in enumerate([gold, *nlp.pipe(texts)]):
        read = through(doc, name, tmp_path / str(number))
        for view in HOLDS[name].split():
            assert VIEWS[view](read) == VIEWS[view](doc), view


@pytest.mark.parametrize("name", sorted(HOLDS.keys() - {"spacy"}))
def test_a_file_saved_on_windows_reads_the_same(gold, name, tmp_path):
    windows = through(gold, name, tmp_path, lambda b: b"\xef\xbb\xbf" + b.replace(b"\n", b"\r\n"))
    assert to_json(windows) == to_json(through(gold, name, tmp_path))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("text", ["Thanks", ""])
def test_every_writer_takes_the_shortest_texts(nlp, name, text, tmp_path):
    write_docs(nlp(text), tmp_path / "doc.out", format=name)
    assert [d.text for d in read_docs(tmp_path / "doc.out", format=name).values()] in ([text], [])


@pytest.mark.parametrize("name", ["json", "rs3", "dis", "rsd", "conllu"])
def test_a_very_deep_tree(blank, name, tmp_path):
    rows = (f"{n}\tgo\t_\t_\t_\t_\t{n - 1}\tmode-means_r" for n in range(1, 3001))
    (tmp_path / "deep.rsd").write_text("\n".join(rows))
    doc = read_docs(tmp_path / "deep.rsd", blank)["deep"]
    assert [n.relation for n in through(doc, name, tmp_path)._.rst_tree.walk()] == [
        n.relation for n in doc._.rst_tree.walk()
    ]


def test_conllu_rows_have_ten_columns(nlp, tmp_path):
    assert through(nlp("Stop.\n\tThen go."), "conllu", tmp_path).text == "Stop.\n\tThen go."
    rows = [r for r in (tmp_path / "doc.conllu").read_text().splitlines() if r[:1].isdigit()]
    assert [len(row.split("\t")) for row in rows] == [10] * 5


def test_the_tree_as_disrpt_pairs(report, tmp_path):
    senses = [r.sense for r in through(report, "rst-rels", tmp_path)._.relations]
    assert senses == ["attribution-positive", "context-circumstance"]


def test_what_is_dropped_is_named(gold, tmp_path):
    with pytest.warns(DroppedWarning, match="cannot hold the relations"):
        write_docs(gold, tmp_path / "doc.dis")


def test_a_raw_text_is_not_replaced_by_another(gold, tmp_path):
    (tmp_path / "doc.txt").write_text("Mine")
    with pytest.raises(ValueError, match="would replace"):
        write_docs(gold, tmp_path / "doc.pipe")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]
