from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

import spacy_discourse
from spacy_discourse.cli import app

STORY = (
    "Mira Okafor left the harbour early because she was ill. Her brother Omar stayed behind, "
    "although he wanted to follow her. He mended the nets and then painted the boat.\n\n"
    "Why did he stay? The boat needed work before the winter. If the weather holds, then "
    "they will sail in March. It rained all week, however, so nobody is sure."
)
MANUAL = """\
# Pump manual

## Starting

Ida Brandt built the pump. She tests it daily because it leaks.

- Open the valve
- Wait until the gauge rises

| Part | Price |
| --- | --- |
| Seal | 4 |

```sh
if it fails then she restarts it because
```

## Stopping

\tShe closes the valve when the tank is full.
"""


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def tiny_corpus(root):
    return root / "tests" / "training" / "tiny" / "gum"


@pytest.fixture(scope="session")
def read_gold(tiny_corpus):
    def read(vocab, name="GUM_news_harbour"):
        nlp = spacy.blank("en", vocab=vocab)
        return spacy_discourse.read_docs(tiny_corpus / f"dep/{name}.conllu", nlp)[name]

    return read


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture
def gold(read_gold, blank):
    """A Doc with every layer, which does not depend on any weights."""
    return read_gold(blank.vocab)


@pytest.fixture
def report(read_gold, blank):
    """A gold Doc with an attribution: The pilot said ships stop when fog comes."""
    return read_gold(blank.vocab, "GUM_news_report")


@pytest.fixture(scope="session")
def host():
    pytest.importorskip("en_core_web_sm")
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def with_rules(host):
    """en_core_web_sm, and the `rules` method of every component that has one."""
    nlp = spacy.load("en_core_web_sm")
    for name in ("edu_segmenter", "connective_tagger", "discourse_relator", "centering_coref"):
        nlp.add_pipe(name, config={"method": "rules"})
    return nlp


@pytest.fixture(scope="session")
def nlp():
    return spacy_discourse.load()


@pytest.fixture(scope="session")
def story():
    return STORY


@pytest.fixture(scope="session")
def manual():
    return MANUAL


@pytest.fixture(scope="session")
def command():
    return lambda *arguments, **options: CliRunner().invoke(app, [*map(str, arguments)], **options)
