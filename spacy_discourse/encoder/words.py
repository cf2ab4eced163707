"""A Doc as the networks see it: its non-space tokens, in plain typography, with their layout."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span

from .inline import render, rendered_words
from .layout import Gap
from .markdown import Role, read_blocks
from .placement import place_words
from .quotations import find_quotations
from .spelling import LINE_END_HYPHEN, plain_words, rejoin
from .text import text_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Range = tuple[int, int]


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
    # What each token that has such marks, or is part of a broken word, reads as.
    unmarked: dict[int, str] = field(default_factory=dict)
    # For the first token of each word that a line's end has broken, its last.
    tails: dict[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, doc: Doc) -> "Words":
        text, tokens = text_of(doc), word_tokens(doc)
        edges = doc.to_array(["IDX", "LENGTH"])[tokens].astype(np.int64).cumsum(axis=1)
        blocks, unmarked = read_blocks(text), dict[int, str]()
        if (seen := render(doc, blocks)) is not None:
            tokens, edges, unmarked = rendered_words(text, seen, tokens, edges)
            text, blocks = "".join(seen), blocks and blocks.without(seen == "")
        # By columns, to make two lists and not one for each word.
        texts = [text[start:end] for start, end in zip(*edges.T.tolist(), strict=True)]
        gaps, roles = place_words(text, edges, blocks)
        # No unit can open inside a token.
        gaps[1:] = np.where(tokens[1:] == tokens[:-1], np.minimum(gaps[1:], Gap.SPACE), gaps[1:])
        words = cls(tokens, texts, gaps, roles, unmarked)
        if broken := _broken_words(doc, words, text, edges):
            words = words._rejoined(broken)
        return words if text.isascii() and not words.unmarked else words._plain(doc.lang_)

    def _rejoined(self, rows: list[int]) -> "Words":
        """Each of these words takes in the one after it."""
        texts, unmarked, tails = self.texts.copy(), self.unmarked.copy(), {}
        halves = [(texts[row], texts[row + 1]) for row in rows]
        for row, whole in zip(rows, rejoin(halves), strict=True):
            first, last = self.tokens[row : row + 2].tolist()
            texts[row], tails[first] = whole, last
            unmarked |= {first: whole} | dict.fromkeys(range(first + 1, last + 1), "")
        kept = np.delete(np.arange(len(self)), np.add(rows, 1))
        texts = [texts[row] for row in kept.tolist()]
        return Words(self.tokens[kept], texts, self.gaps[kept], self.roles[kept], unmarked, tails)

    def _plain(self, lang: str) -> "Words":
        parts = [
            plain_words(word, lang, is_changed=token in self.unmarked)
            if token in self.unmarked or not word.isascii()
            else [word]
            for token, word in zip(self.tokens.tolist(), self.texts, strict=True)
        ]
        owners = np.repeat(np.arange(len(parts)), list(map(len, parts)))
        texts = [part for word in parts for part in word]
        gaps, roles = self.gaps[owners] * (np.diff(owners, prepend=-1) != 0), self.roles[owners]
        is_invisible = np.array([not text for text in texts], dtype=bool)
        roles = np.where(is_invisible, np.maximum(roles, Role.MARKUP), roles)
        return replace(self, tokens=self.tokens[owners], texts=texts, gaps=gaps, roles=roles)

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
        last = self.tokens[end - 1]
        return Span(doc, self.tokens[start], self.tails.get(last, last) + 1)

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
        before = [-1, *(self.tails.get(token, token) for token in self.tokens[:-1].tolist())]
        return np.select([option > before for option in options], options, self.tokens)

    def partition(self, doc: Doc, starts: Ints) -> list[Span]:
        """The Spans that run from each of these words to the next, with their marks."""
        tokens = word_tokens(doc)
        edges = [0, *tokens.searchsorted(self.openers(doc)[starts[1:]]).tolist(), len(tokens)]
        pairs = pairwise(edges) if len(starts) else ()
        return [Span(doc, tokens[start], tokens[end - 1] + 1) for start, end in pairs]


def word_tokens(doc: Doc) -> Ints:
    return np.flatnonzero(doc.to_array("IS_SPACE") == 0)


def _broken_words(doc: Doc, words: Words, text: str, edges: Ints) -> list[int]:
    """The words that end a line with a hyphen, and go on in the next word."""
    rows = [-2]
    for match in LINE_END_HYPHEN.finditer(text):
        row = int(edges[:, 0].searchsorted(match.start(), "right")) - 1
        around = words.tokens[max(0, row - 1) : row + 3]
        are_tokens = edges[row, 0] < match.start() and len(np.unique(around)) == len(around)
        is_free = row > rows[-1] + 1 and words.is_text[row : row + 2].all()
        opens = words.gaps[row + 1] == Gap.PARAGRAPH or doc[words.tokens[row + 1]].is_sent_start
        if are_tokens and is_free and not opens:
            rows.append(row)
    return rows[1:]
