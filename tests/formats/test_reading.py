"""Files as other programs and people write them, and files that are wrong."""

import pytest

from spacy_discourse import DroppedWarning, read_docs, write_docs
from spacy_discourse.formats import dis, files

RS3 = """<?xml version="1.0" encoding="ISO-8859-1"?>
<rst><header><relations><rel name="Cause" type="rst"/><rel name="Condition" type="rst"/>
</relations></header><body>
<segment id="9">Café news</segment>
<segment id="3" parent="1" relname="Condition">If it rains,</segment>
<segment id="1" parent="5" relname="span">we wait (see 1)</segment>
<segment id="2" parent="1" relname="CAUSE">as roads flood.</segment>
<group id="5" type="span"/>
</body></rst>"""


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode("latin-1"))
    return next(iter(read_docs(tmp_path / name).values()))


def test_an_rs3_file_of_an_editor(tmp_path):
    doc = read(tmp_path, "a.rs3", RS3)
    edus = ["Café news", "If it rains,", "we wait (see 1)", "as roads flood."]
    assert [edu.text for edu in doc._.edus] == edus
    labels = [(node.nuclearity, node.relation) for node in doc._.rst_tree.walk() if node.children]
    assert labels == [("NN", "joint-other"), ("SN", "condition"), ("NS", "cause")]
    write_docs(doc, tmp_path / "b.rs3")
    assert 'type="multinuc"' in (tmp_path / "b.rs3").read_text("utf-8")
    assert read_docs(tmp_path / "b.rs3")["b"]._.rst_tree.score == 0


def test_dropped_signals_are_named(tmp_path):
    with pytest.warns(DroppedWarning, match="signals are dropped"):
        read(tmp_path, "a.rs4", RS3.replace("</body>", "<signals><signal/></signals></body>"))


def test_external_entities_are_not_resolved(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    doctype = f'<!DOCTYPE rst [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]><rst>'
    with pytest.raises(ValueError, match="not well-formed") as refusal:
        read(tmp_path, "a.rs3", RS3.replace("<rst>", doctype).replace("Café", "&x;"))
    assert "hidden" not in str(refusal.value)


def test_a_control_character_does_not_break_xml(nlp, tmp_path):
    with pytest.warns(DroppedWarning, match="control characters"):
        write_docs(nlp("Go\x01on."), tmp_path / "a.rs3")
    assert read_docs(tmp_path / "a.rs3")["a"].text == "Go\ufffdon."


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.rs3", RS3.replace('parent="5"', 'parent="7"'), "line 6, segment 1: its parent"),
        ("a.rs3", RS3.replace('parent="5"', 'parent="2"'), "line 5, segment 3: .* cycle"),
        ("a.rs3", RS3.replace("CAUSE", "joke"), "line 7, segment 2: .* not declared"),
        ("a.dis", "( Root (span 1 2)\nnonsense", "line 2"),
        ("a.dis", "( Root (span 1 2)", "line 1: .* never closed"),
        ("a.rsd", "1\tGo\t_\t_\t_\t_\t4\tcause_r", "unit 1 depends on 4"),
        ("a.conllu", "# text\n1\tGo\t_", "line 2: expected 10 columns"),
        ("a.tok", "1 Go", "line 1"),
        ("a.rels", "doc\tdir", "line 1: the header lacks"),
        ("a.pipe", "Explicit|", "its raw text is missing"),
        ("a.json", '{"format": 1,\n', "line 2"),
        ("a.json", "[" * 100_000, "line 1: nested too deeply"),
        ("a.spacy", "nonsense", "this is no DocBin"),
        ("a.dis", "Café", "byte 3 is not utf-8.*--encoding"),
        ("a.doc", "", "its suffix names no format"),
    ],
    ids=lambda value: value[:12],
)
def test_an_error_names_the_file_and_the_place(tmp_path, name, content, place):
    with pytest.raises(ValueError, match=f"{name}: {place}"):
        read(tmp_path, name, content)


def test_limits_of_size_and_nesting(tmp_path):
    with pytest.raises(ValueError, match="nested deeper than the limit"):
        read(tmp_path, "a.dis", "(Root " * (dis.MAX_DEPTH + 1))
    with (tmp_path / "a.rs3").open("wb") as file:
        file.truncate(files.MAX_DOCUMENT_BYTES + 1)
    with pytest.raises(ValueError, match="longer than the limit"):
        read_docs(tmp_path / "a.rs3")
