"""Cut words into overlapping windows of word pieces, for PyTorch and ONNX alike."""

import math
from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain, pairwise

import numpy as np
from tokenizers import Tokenizer

from .layout import SENTENCE_ENDS, Gap
from .words import Ints, Words

# A word's vector is its first piece's, so the tail of a very long word can go.
MAX_WORD_PIECES = 12
# Token types tell the encoder what its tokenizer drops: 0 for special and later pieces,
# then one for each gap before a word and each case (lower, title, upper).
TOKEN_TYPES = 1 + len(Gap) * 3


class Cut(IntEnum):
    """Where two windows meet."""

    CLAUSE = 0
    SENTENCE = 1
    PARAGRAPH = 2


@dataclass(frozen=True)
class Window:
    ids: Ints
    types: Ints
    rows: Ints  # the first pieces of the words that take their vectors from this window


class Windower:
    """Every word belongs to one window, which sees `margin` pieces past its cuts.

    A cut moves by up to `reach` pieces to the start of a paragraph, which neither window need see
    past, or of a sentence, which only the later one does.
    """

    def __init__(
        self, tokenizer_json: str, *, size: int, margin: int, unknown_id: int, reach: int = 0
    ) -> None:
        self.tokenizer = Tokenizer.from_str(tokenizer_json)
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        # "[SEP]" in a text is text.
        self.tokenizer.encode_special_tokens = True
        self.first_id, self.last_id = self.tokenizer.encode("").ids
        self.size, self.margin, self.reach, self.unknown_id = size, margin, reach, unknown_id
        self.stride = size - 2 - MAX_WORD_PIECES - margin - reach - max(margin, reach)
        if self.stride < MAX_WORD_PIECES + 2 * reach:
            raise ValueError(
                f"A window of {size} pieces has no room for a margin of {margin} and a reach of "
                f"{reach}."
            )

    def __call__(self, words: Words, *, fill: float = 1.0) -> list[Window]:
        """Training varies `fill`, the share of a window that is used, to move the cuts."""
        # Markup and code have no pieces. They pass their gap on, and share the next word's vector.
        shown = np.flatnonzero(words.is_text)
        gaps = words.text_gaps[shown]
        pieces: list[list[int]] = [[]] * len(words)
        found = self.pieces([words.texts[word] for word in shown.tolist()], (gaps > 0).tolist())
        for word, word_pieces in zip(shown.tolist(), found, strict=True):
            pieces[word] = word_pieces
        firsts = np.cumsum([0, *map(len, pieces)])
        total = int(firsts[-1])
        ids = np.fromiter(chain.from_iterable(pieces), dtype=np.int64, count=total)
        types = np.zeros(total, dtype=np.int64)
        cases = [_case(words.texts[word]) for word in shown.tolist()]
        types[firsts[shown]] = 1 + gaps * 3 + cases
        # The outer margins of the first and the last window hold words of their own.
        count = max(1, math.ceil((total - 2 * self.margin) / (self.stride * fill)))
        even = np.linspace(self.margin, total - self.margin, count + 1)[1:-1].tolist()
        cuts = [self._cut_near(piece, words, firsts) for piece in even]
        windows = []
        for (first, before), (stop, after) in pairwise(
            [(0, Cut.PARAGRAPH), *cuts, (len(words), Cut.PARAGRAPH)]
        ):
            start = max(0, firsts[first] - self.margin * (before != Cut.PARAGRAPH))
            end = firsts[stop] + self.margin * (after == Cut.CLAUSE)
            windows.append(
                Window(
                    ids=np.concatenate(([self.first_id], ids[start:end], [self.last_id])),
                    types=np.concatenate(([0], types[start:end], [0])),
                    rows=firsts[first:stop] - start + 1,
                )
            )
        return windows

    def _cut_near(self, piece: float, words: Words, firsts: Ints) -> tuple[int, Cut]:
        """The word that opens a window: the nearest of the best kind within reach."""
        low, word, high = firsts.searchsorted([piece - self.reach, piece, piece + self.reach])
        near = range(max(1, low), min(high, len(words)))
        breaks = [(i, kind) for i in near if (kind := _cut_before(words, i))]
        return max(
            breaks, key=lambda b: (b[1], -abs(firsts[b[0]] - piece)), default=(word, Cut.CLAUSE)
        )

    def pieces(self, texts: list[str], spaced: list[bool]) -> list[list[int]]:
        # Byte-level vocabularies tell " word" from "word"; the others ignore the space.
        forms = [f" {t}" if space else t for t, space in zip(texts, spaced, strict=True)]
        distinct = list(dict.fromkeys(forms))
        encoding = self.tokenizer.encode(distinct, is_pretokenized=True, add_special_tokens=False)
        found: dict[int | None, list[int]] = defaultdict(list)
        for word, piece in zip(encoding.word_ids, encoding.ids, strict=True):
            found[word].append(piece)
        pieces = {
            form: found[i][:MAX_WORD_PIECES] or [self.unknown_id] for i, form in enumerate(distinct)
        }
        return [pieces[form] for form in forms]


def _cut_before(words: Words, word: int) -> Cut:
    """A guess, since sentences are found from the vectors."""
    gap = words.text_gaps[word] * words.is_text[word]
    if gap == Gap.PARAGRAPH:
        return Cut.PARAGRAPH
    follows_end = words.texts[word - 1] in SENTENCE_ENDS and not words.texts[word][:1].islower()
    return Cut.SENTENCE if gap == Gap.LINE or (gap and follows_end) else Cut.CLAUSE


def _case(word: str) -> int:
    return 2 if len(word) > 1 and word.isupper() else int(word[:1].isupper())
