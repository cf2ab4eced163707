"""GAP and WinoBias: short texts, each with one pronoun and the mentions that it may mean."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations.partial import set_known_chains
from ..annotations.store import span_at

GAP_QUOTES = {"``": "“", "''": "”"}


def read_gap(nlp: Language, path: Path) -> Iterator[Doc]:
    """The first chain is the pronoun's; a name that it does not mean is a chain of its own."""
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            doc = nlp.make_doc(_with_quotes(row["Text"]))
            chains: list[list] = [[]]
            for name in ("Pronoun", "A", "B"):
                start = len(_with_quotes(row["Text"][: int(row[f"{name}-offset"])]))
                span = span_at(doc, 0, len(_with_quotes(row[name])), start)
                if row.get(f"{name}-coref") == "FALSE":
                    chains.append([span])
                else:
                    chains[0].append(span)
            set_known_chains(doc, chains, complete=False)
            yield doc


def read_winobias(nlp: Language, path: Path) -> Iterator[Doc]:
    """Brackets mark an occupation and the pronouns that mean it."""
    for line in path.read_text(encoding="utf-8").splitlines():
        parts = re.split(r"[\[\]]", line.partition(" ")[2])
        doc = nlp.make_doc("".join(parts))
        starts = [len("".join(parts[:i])) for i in range(len(parts) + 1)]
        chain = [span_at(doc, starts[i], starts[i + 1]) for i in range(1, len(parts), 2)]
        set_known_chains(doc, [chain], complete=False)
        yield doc


def _with_quotes(text: str) -> str:
    for marks, mark in GAP_QUOTES.items():
        text = text.replace(marks, mark)
    return text
