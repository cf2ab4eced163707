"""A LitBank excerpt, with its coreference chains and the speakers of its quotations."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..annotations.attributions import set_attributions
from ..annotations.partial import set_known_chains
from ..annotations.types import Attribution

BRACKET = re.compile(r"(\(?)(\d+)(\)?)")
LEANS_LEFT = re.compile(r"[,.;:!?)\]”’—]|\.\.\.|--+|n['’]t|['’](s|ll|ve|m|d|re)", re.IGNORECASE)
LEANS_RIGHT = re.compile(r"[(\[“‘—]|--+")


def read_litbank(vocab: Vocab, conll_path: Path, quotations_path: Path) -> Doc:
    """The files hold tokens only, so the spaces between them are restored by rule."""
    rows = [line.split("\t") for line in conll_path.read_text(encoding="utf-8").splitlines()]
    rows = [row for row in rows if len(row) > 1]
    sentence_starts = [i for i, row in enumerate(rows) if row[2] == "0"]
    quotations, speakers = [], {}
    for line in quotations_path.read_text(encoding="utf-8").splitlines():
        kind, name, *fields = line.split("\t")
        if kind == "QUOTE":
            first, start, last, end = map(int, fields[:4])
            quotations.append((name, sentence_starts[first] + start, sentence_starts[last] + end))
        else:
            speakers[name] = fields[0].rpartition("-")[2]
    words = [row[3] for row in rows]
    doc = Doc(vocab, words=words, spaces=_spaces(words, {start for _, start, _ in quotations}))
    chains = _chains(doc, [row[-1] for row in rows])
    set_known_chains(doc, chains.values(), complete=True)

    is_quoted = np.zeros(len(doc), dtype=bool)
    for _, start, end in quotations:
        is_quoted[start : end + 1] = True
    attributions = []
    for name, start, end in quotations:
        # LitBank names the speaker as an entity. Its nearest mention stands for the source.
        mentions = [m for m in chains.get(speakers.get(name, ""), []) if not is_quoted[m.start]]
        source = min(mentions, key=lambda m: max(start - m.end, m.start - end), default=None)
        attributions.append(Attribution(doc[start : end + 1], source))
    set_attributions(doc, attributions)
    return doc


def _chains(doc: Doc, columns: list[str]) -> dict[str, list[Span]]:
    chains, opened = defaultdict(list), defaultdict(list)
    for i, column in enumerate(columns):
        for opens, entity, closes in BRACKET.findall(column):
            if opens:
                opened[entity].append(i)
            if closes:
                chains[entity].append(doc[opened[entity].pop() : i + 1])
    return chains


def _spaces(words: list[str], quotation_starts: set[int]) -> list[bool]:
    spaces = [True] * len(words)
    is_open = dict.fromkeys("\"'_", False)
    for i, word in enumerate(words):
        leans_left, leans_right = LEANS_LEFT.fullmatch(word), LEANS_RIGHT.fullmatch(word)
        if word in is_open:
            is_open[word] = i in quotation_starts or not (is_open[word] or word == "'")
        if leans_left or is_open.get(word) is False:
            spaces[i - 1] = False
        if leans_right or is_open.get(word):
            spaces[i] = False
    return [*spaces[:-1], False]
