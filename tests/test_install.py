"""The package as users get it: in an environment without PyTorch, outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import venv

import pytest

PROGRAM = """
import importlib.util, socket, spacy
assert importlib.util.find_spec("torch") is None
socket.socket.connect = socket.getaddrinfo = None
nlp = spacy.blank("en")
nlp.add_pipe("discourse_relator")
[relation] = nlp("We left because it rained.")._.relations
print(relation.sense)
"""


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    options = {"cwd": cwd, "env": environment, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.run(command, check=True, **options).stdout


@pytest.fixture(scope="module")
def source(root, tmp_path_factory):
    """A repository of the files that make the package, as they are now."""
    folder = tmp_path_factory.mktemp("source")
    skip = shutil.ignore_patterns("__pycache__")
    shutil.copytree(root / "spacy_discourse", folder / "spacy_discourse", ignore=skip)
    names = "setup.cfg pyproject.toml README.md LICENSE .gitignore spacy_discourse_registry.py"
    for name in names.split():
        shutil.copy(root / name, folder)
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for command in (["init", "--quiet"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / "bin"


@pytest.mark.parametrize("form", ["wheel", "git"])
def test_a_plain_install_analyses_text_offline(source, tools, form, root, tmp_path):
    if form == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, cwd=source)
        [requirement] = tmp_path.glob("*.whl")
        assert requirement.stat().st_size < 50_000_000
    else:
        requirement = f"git+{source.as_uri()}"
    run(tools / "pip", "install", "--quiet", "--no-compile", requirement, cwd=tmp_path)
    assert run(tools / "python", "-c", PROGRAM, cwd=tmp_path) == "Contingency.Cause.Reason\n"
    example = root / "examples" / "harbour.txt"
    output = run(tools / "spacy-discourse", "parse", example, "--format", "json", cwd=tmp_path)
    assert json.loads(output)["connectives"][0]["text"] == "because"
    run(tools / "pip", "uninstall", "--yes", "spacy-discourse", cwd=tmp_path)
