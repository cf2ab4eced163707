"""A Doc as the networks see it: its non-space tokens, in plain typography, with their layout."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.tokens import Doc, Span

from .inline import render
from .layout import Gap, read_gaps
from .markdown import Blocks, Role, read_blocks
from .quotations import find_quotations
from .text import text_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Range = tuple[int, int]

PLAIN_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")
INVISIBLE = str.maketrans("", "", "\ufeff\u00ad\u200b")
NON_SPACE = re.compile(r"\S+")
# A longer token is no word, and is not split.
MAX_SPLIT_CHARS = 100


@dataclass(frozen=True)
class Words:
    """It holds no reference to the Doc, so a weak cache can keep it.

    A token is several words where a tag, an accent or an invisible mark kept the tokenizer from
    splitting it, as in a decomposed "café." A token that is all marks of Markdown or HTML is none.
    """

    tokens: Ints
    texts: list[str]
    gaps: Ints
    roles: NDArray[np.uint8]
    # What is left of each token that has such marks.
    unmarked: dict[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, doc: Doc) -> "Words":
        text, tokens = text_of(doc), word_tokens(doc)
        edges = doc.to_array(["IDX", "LENGTH"])[tokens].astype(np.int64).cumsum(axis=1)
        blocks, unmarked = read_blocks(text), {}
        if (seen := render(doc, blocks)) is not None:
            tokens, edges, unmarked = _rendered_words(text, seen, tokens, edges)
            text, blocks = "".join(seen), blocks and blocks.without(seen == "")
        texts = [text[start:end] for start, end in edges.tolist()]
        gaps, roles = _layout(text, edges[:, 0], edges[:, 1], blocks)
        if text.isascii() and not unmarked:
            return cls(tokens, texts, gaps, roles)
        parts = [
            _plain(word, doc.lang_, is_changed=token in unmarked)
            if token in unmarked or not word.isascii()
            else [word]
            for token, word in zip(tokens.tolist(), texts, strict=True)
        ]
        owners = np.repeat(np.arange(len(parts)), list(map(len, parts)))
        texts = [part for word in parts for part in word]
        # No unit can open inside a token.
        is_inside = np.diff(tokens, prepend=-1) == 0
        gaps[is_inside] = np.minimum(gaps[is_inside], Gap.SPACE)
        is_first = np.diff(owners, prepend=-1) != 0
        is_invisible = np.array([not text for text in texts], dtype=bool)
        roles = np.where(is_invisible, np.maximum(roles[owners], Role.MARKUP), roles[owners])
        return cls(tokens[owners], texts, gaps[owners] * is_first, roles, unmarked)

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def is_text(self) -> Flags:
        """Neither markup nor code. Only these words reach the encoder."""
        return self.roles <= Role.HEADING

    @cached_property
    def text_gaps(self) -> Ints:
        """For a word of text, the widest gap since the one before it, markup passed over."""
        shown, gaps = np.flatnonzero(self.is_text), self.gaps.copy()
        gaps[shown] = np.maximum.reduceat(np.append(gaps, 0), np.append(0, shown + 1))[:-1]
        return gaps

    @cached_property
    def can_open(self) -> Flags:
        """Whether a unit may start here. A bullet stays with its item, and code is one unit."""
        is_running = self.is_text & (self.text_gaps < Gap.LINE) & (self.roles != Role.HEADING)
        return (self.gaps >= Gap.LINE) | (is_running & (np.diff(self.tokens, prepend=-1) != 0))

    @cached_property
    def headings(self) -> Ints:
        """The first word of each Markdown heading, its marks included."""
        blocks = np.flatnonzero(self.gaps == Gap.PARAGRAPH)
        found = blocks.searchsorted(np.flatnonzero(self.roles == Role.HEADING), "right") - 1
        return blocks[np.unique(found)]

    @cached_property
    def quotations(self) -> list[Range]:
        """Marks in code open none."""
        texts = [
            text * shown for text, shown in zip(self.texts, self.is_text.tolist(), strict=True)
        ]
        return find_quotations(texts, (self.gaps != Gap.NONE).tolist())

    def span(self, doc: Doc, start: int, end: int) -> Span:
        return Span(doc, self.tokens[start], self.tokens[end - 1] + 1)

    def range_of(self, span: Span) -> Range:
        start, end = self.tokens.searchsorted((span.start, span.end)).tolist()
        return start, end

    def openers(self, doc: Doc) -> Ints:
        """The token at which a unit opens for each word: its own, or a mark that leads it."""
        if not self.unmarked:
            return self.tokens
        is_spaced, is_space, opens = doc.to_array(["SPACY", "IS_SPACE", "SENT_START"]).T == 1

        def latest(flags: Flags) -> Ints:
            return np.maximum.accumulate(np.arange(len(doc)) * flags)[self.tokens]

        # A host's sentence can start at any mark. Else marks open the line, or touch the word.
        options = latest(opens), latest(np.roll(is_space, 1)), latest(np.roll(is_spaced, 1))
        before = np.append(-1, self.tokens[:-1])
        return np.select([option > before for option in options], options, self.tokens)

    def partition(self, doc: Doc, starts: Ints) -> list[Span]:
        """The Spans that run from each of these words to the next, with their marks."""
        tokens = word_tokens(doc)
        edges = [0, *tokens.searchsorted(self.openers(doc)[starts[1:]]).tolist(), len(tokens)]
        pairs = pairwise(edges) if len(starts) else ()
        return [Span(doc, tokens[start], tokens[end - 1] + 1) for start, end in pairs]


def word_tokens(doc: Doc) -> Ints:
    return np.flatnonzero(doc.to_array("IS_SPACE") == 0)


def _rendered_words(
    text: str, seen: NDArray[Any], tokens: Ints, edges: Ints
) -> tuple[Ints, Ints, dict[int, str]]:
    """Each word's token and edges in the rendered text, and what the changed tokens read as."""
    rendered, moved = "".join(seen), np.append(0, np.cumsum(seen != ""))[edges]
    rows, unmarked = [], {}
    for token, start, end, first, stop in np.column_stack((tokens, edges, moved)).tolist():
        if rendered[first:stop] == text[start:end]:
            rows.append((token, first, stop))
        else:
            unmarked[token] = rendered[first:stop]
            rows += [(token, *word.span()) for word in NON_SPACE.finditer(rendered, first, stop)]
    table = np.array(rows, dtype=np.int64).reshape(-1, 3)
    return table[:, 0], table[:, 1:], unmarked


def _layout(text: str, starts: Ints, ends: Ints, blocks: Blocks | None) -> tuple[Ints, Any]:
    """Each word's gap and role. Markup that opens a line takes the gap of the word after it."""
    if blocks is None or not len(starts):
        return read_gaps(text, starts, ends), np.zeros(len(starts), dtype=np.uint8)
    roles = np.minimum(blocks.roles[starts], blocks.roles[ends - 1])
    shown = np.flatnonzero(roles != Role.MARKUP)
    characters = list(text)
    for start, end in np.column_stack((starts, ends))[roles == Role.MARKUP].tolist():
        characters[start:end] = " " * (end - start)
    gaps = np.append(Gap.PARAGRAPH, starts[1:] > ends[:-1]).astype(np.int64)
    found = read_gaps("".join(characters), starts[shown], ends[shown])
    is_code = roles[shown] == Role.CODE
    found[is_code] = Gap.SPACE
    opening = starts[shown].searchsorted(blocks.breaks)
    found[opening[opening < len(shown)]] = Gap.PARAGRAPH
    gaps[shown] = found
    for before, word in zip(shown[:-1].tolist(), shown[1:].tolist(), strict=True):
        if word > before + 1:
            opener = word
            while opener > before and text[ends[opener - 1] : starts[opener]].strip(" \t") == "":
                opener -= 1
            if opener == before:
                # A border between two cells.
                gaps[word] = Gap.LINE
            elif opener < word:
                gaps[opener], gaps[word] = gaps[word], Gap.SPACE
    gaps[shown[:1]], gaps[0] = Gap.SPACE, Gap.PARAGRAPH
    return gaps, roles


def _plain(word: str, lang: str, *, is_changed: bool) -> list[str]:
    composed = unicodedata.normalize("NFC", word).translate(INVISIBLE)
    is_changed |= composed != word
    is_split = is_changed and 1 < len(composed) <= MAX_SPLIT_CHARS and not composed.isalpha()
    parts = [token.text for token in _tokenizer(lang)(composed)] if is_split else [composed]
    return [part.translate(PLAIN_QUOTES) for part in parts]


@cache
def _tokenizer(lang: str) -> Any:
    return spacy.blank(lang or "xx").tokenizer
