"""Cut words into overlapping windows of word pieces, for PyTorch and ONNX alike."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from tokenizers import Tokenizer

from .layout import Gap
from .words import Ints, Words

# A word's vector is its first piece's, so the tail of a very long word can go.
MAX_WORD_PIECES = 12
# Token types tell the encoder what its tokenizer drops: 0 for special and later pieces,
# then one for each gap before a word and each case (lower, title, upper).
TOKEN_TYPES = 1 + len(Gap) * 3


@dataclass(frozen=True)
class Window:
    ids: Ints
    types: Ints
    rows: Ints  # the first pieces of the words that take their vectors from this window


class Windower:
    """Every word belongs to one window, where it has `margin` pieces of context each side."""

    def __init__(self, tokenizer_json: str, *, size: int, margin: int, unknown_id: int) -> None:
        self.tokenizer = Tokenizer.from_str(tokenizer_json)
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        # "[SEP]" in a text is text.
        self.tokenizer.encode_special_tokens = True
        self.first_id, self.last_id = self.tokenizer.encode("").ids
        self.size, self.margin, self.unknown_id = size, margin, unknown_id
        if size - 2 - 2 * margin < 2 * MAX_WORD_PIECES:
            raise ValueError(f"A window of {size} pieces has no room inside margins of {margin}.")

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
        stride = (self.size - 2 - 2 * self.margin - MAX_WORD_PIECES) * fill
        count = max(1, math.ceil((total - 2 * self.margin) / stride))
        cuts = np.linspace(self.margin, total - self.margin, count + 1)[1:-1]
        windows = []
        for first, stop in pairwise([0, *firsts.searchsorted(cuts), len(words)]):
            start, end = max(0, firsts[first] - self.margin), firsts[stop] + self.margin
            windows.append(
                Window(
                    ids=np.concatenate(([self.first_id], ids[start:end], [self.last_id])),
                    types=np.concatenate(([0], types[start:end], [0])),
                    rows=firsts[first:stop] - start + 1,
                )
            )
        return windows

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


def _case(word: str) -> int:
    return 2 if len(word) > 1 and word.isupper() else int(word[:1].isupper())
