import json

import pytest
from typer.testing import CliRunner

from spacy_discourse import to_json
from spacy_discourse.cli import app


def parse(*arguments, **options):
    return CliRunner().invoke(app, ["parse", *map(str, arguments)], **options)


@pytest.fixture
def file(tmp_path, story):
    path = tmp_path / "story.txt"
    path.write_bytes(story.encode())
    return path


def test_the_default_is_readable(file):
    result = parse(file)
    assert result.exit_code == 0
    assert 'Explicit Contingency.Cause.Reason "because"' in result.stdout


def test_json_is_one_line_for_each_document(file, nlp, story):
    lines = parse(file, "-", "--format", "json", input="Rain fell.").stdout.splitlines()
    first, second = map(json.loads, lines)
    assert first == {"file": str(file), **to_json(nlp(story))}
    assert second["text"] == "Rain fell."


def test_a_bom_is_dropped_and_line_ends_are_kept(file):
    file.write_bytes("\ufeffRain fell.\r\n".encode())
    assert json.loads(parse(file, "--format", "json").stdout)["text"] == "Rain fell.\r\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(file, encoding):
    file.write_bytes("Zoë left.".encode(encoding))
    refusal = parse(file)
    assert refusal.exit_code == 1
    assert "--encoding" in refusal.stderr
    assert "Zoë left." in parse(file, "--encoding", encoding).stdout


def test_a_bad_file_is_named_and_the_rest_are_done(file, tmp_path):
    (tmp_path / "long.txt").write_text("a" * 1_000_001)
    result = parse(tmp_path / "absent.txt", tmp_path / "long.txt", file, "--format", "json")
    assert result.exit_code == 1
    assert "absent.txt: No such file" in result.stderr
    assert "long.txt: longer than the limit" in result.stderr
    assert json.loads(result.stdout)["file"] == str(file)


def test_an_unknown_model_is_one_line(file):
    result = parse(file, "--model", "no_such_pipeline")
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
