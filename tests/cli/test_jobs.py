import json

import pytest

from spacy_discourse.models.weights import BUNDLED, TOKENIZER


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def folder(tmp_path, story):
    for name in ("a.txt", "part/b.md", ".hidden/c.txt", "picture.png"):
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(story)
    return tmp_path / "in"


def test_standard_input(command, story):
    assert 0 < len(command("summarize", "--max-words", 12, input=story).stdout.split()) <= 12
    assert command("resolve", input="Nora lost her keys.").stdout == "Nora lost Nora's keys."
    assert command("render", "-", input=story).stdout.startswith("<!doctype html>")


@pytest.mark.parametrize("name", ["parse", "summarize", "chunk", "resolve"])
def test_ids_pass_through_and_a_bad_line_is_named(command, tmp_path, name):
    lines = [b'\xef\xbb\xbf{"id": 7, "text": "Rain fell."}', b"{oops", b"", b'{"id": 1}', b'"\xff"']
    lines += [b'{"text": "\\ud83d"}', b'{"id": "x", "text": "Wind blew."}']
    (tmp_path / "in.jsonl").write_bytes(b"\r\n".join(lines))
    result = command(name, tmp_path / "in.jsonl", "--format", "json")
    assert [record["id"] for record in records(result)] == [7, "x"]
    assert [line.split(": ")[2] for line in result.stderr.splitlines()] == [
        f"line {number}" for number in (2, 4, 5, 6)
    ]
    assert result.exit_code == 1


def test_chunks_in_a_tokenizers_count(command, folder, story):
    result = command(
        "chunk", folder / "a.txt", "--max-size", 20, "--tokenizer", BUNDLED / TOKENIZER
    )
    assert "".join(record["text"] for record in records(result)) == story
    assert all(len(record["text"].split()) < 20 for record in records(result))


def test_a_folder_is_mirrored(command, folder, tmp_path):
    assert command("render", folder, "-o", tmp_path / "out").exit_code == 0
    made = sorted(p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*.html"))
    assert made == ["out/a.html", "out/part/b.html"]
    assert "Name a folder" in command("render", folder).stderr


def test_an_id_cannot_lead_out_of_the_folder(command, tmp_path):
    line = json.dumps({"id": "../../up", "text": "Rain fell."})
    command("render", "--jsonl", "-o", tmp_path / "deep" / "out", input=line)
    assert [p.is_relative_to(tmp_path / "deep" / "out") for p in tmp_path.rglob("*.html")] == [True]


@pytest.mark.parametrize("name", ["parse", "summarize", "chunk", "resolve", "render"])
def test_an_input_is_never_overwritten(command, folder, story, name):
    result = command(name, folder / "a.txt", "-o", folder / "part" / ".." / "a.txt")
    assert (result.exit_code, (folder / "a.txt").read_text()) == (1, story)
    command(name, folder, "-o", folder)
    assert (folder / "a.txt").read_text() == story


def test_a_failed_run_leaves_the_old_output(command, folder, tmp_path):
    (tmp_path / "out.txt").write_text("old")
    result = command("summarize", folder, "--ratio", 7, "-o", tmp_path / "out.txt")
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    command("summarize", tmp_path / "absent.txt", "-o", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "old"
