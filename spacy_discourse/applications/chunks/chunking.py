"""Cut a text under a cap that the user's own function measures."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ...encoder.text import text_of
from ...encoder.words import Words
from ..layers import need
from .context import Contexts
from .cuts import INSIDE_WORD, cheapest_cuts, cut_costs

# The most of a chunk's room that is kept free for its context.
CONTEXT_SHARE = 0.25
# In severed links. About the least at which, on GUM dev, chunks sever half as many as a recursive
# splitter's of their mean size.
SIZE_COST = 0.8

Length = Callable[[str], int]


@dataclass(frozen=True)
class Chunk:
    text: str
    start_char: int
    end_char: int
    context: str = ""

    @property
    def with_context(self) -> str:
        return f"{self.context}\n\n{self.text}" if self.context else self.text


def count_words(text: str) -> int:
    return len(text.split())


def chunk(
    doc: Doc, max_size: int = 256, *, length: Length = count_words, size_cost: float = SIZE_COST
) -> list[Chunk]:
    """Chunks that rejoin to the text. `length(chunk.with_context)` is at most `max_size`.

    The higher `size_cost`, the more cuts are made that the cap does not force.
    """
    need(doc, "edus")
    if max_size < 1:
        raise ValueError(f"max_size must be at least 1, not {max_size}.")
    if not size_cost >= 0:
        raise ValueError(f"size_cost must be at least 0, not {size_cost}.")
    return list(_Chunker(doc, max_size, length, size_cost).chunks()) if len(doc) else []


class _Chunker:
    def __init__(self, doc: Doc, max_size: int, length: Length, size_cost: float) -> None:
        self.text, self.max_size, self.length = text_of(doc), max_size, length
        self.size_cost = size_cost
        # A tokenizer may add its special tokens to every text.
        self.overhead = length("")
        self.size = cache(lambda text: max(0, length(text) - self.overhead))
        words = Words.of(doc)
        self.contexts = Contexts(doc, words)
        self.token_starts = doc.to_array("IDX").astype(np.int64)
        self.token_costs = cut_costs(doc, words)
        self.edu_starts = [edu.start_char for edu in doc._.edus][1:]

    def chunks(self) -> Iterator[Chunk]:
        edges = pairwise([0, *self.edu_starts, len(self.text)])
        starts = [piece for start, end in edges for piece in self._pieces(start, end)]
        for start, end in self._cut([*starts, len(self.text)], self.max_size - self.overhead):
            text, lines = self.text[start:end], list[str]()
            for line in self.contexts.lines(start, end):
                longer = Chunk(text, start, end, "\n".join([*lines, line]))
                lines += [line] * (self.length(longer.with_context) <= self.max_size)
            yield Chunk(text, start, end, "\n".join(lines))

    def _pieces(self, start: int, end: int) -> list[int]:
        """The starts of parts that fit: the whole, else its tokens, else halves."""
        if self.size(self.text[start:end]) + self.overhead <= self.max_size:
            return [start]
        if end - start == 1:
            raise ValueError(
                f"max_size is {self.max_size}, and the character at {start} alone is longer."
            )
        first, stop = self.token_starts.searchsorted((start + 1, end))
        inner = self.token_starts[first:stop].tolist() or [(start + end) // 2]
        return [piece for a, b in pairwise([start, *inner, end]) for piece in self._pieces(a, b)]

    def _cut(self, edges: list[int], room: int) -> Iterator[tuple[int, int]]:
        """Sizes need not add up, so a chunk that turns out too long is cut again."""
        sizes = np.array([self.size(self.text[a:b]) for a, b in pairwise(edges)])
        tokens = self.token_starts.searchsorted(edges[:-1], "right") - 1
        is_inside = self.token_starts[tokens] != edges[:-1]
        costs = np.where(is_inside, 2 * INSIDE_WORD, self.token_costs[tokens])
        totals = np.append(0, sizes.cumsum())
        ends = np.array(edges)[totals.searchsorted(totals[:-1] + room, "right") - 1].tolist()
        wanted = [
            sum(self.size(f"{line}\n\n") for line in self.contexts.lines(start, end))
            for start, end in zip(edges, ends, strict=False)
        ]
        rooms = room - np.minimum(wanted, int(CONTEXT_SHARE * room))
        cuts = cheapest_cuts(costs, sizes, rooms, self.size_cost)
        for first, stop in pairwise([*cuts, len(sizes)]):
            real = self.length(self.text[edges[first] : edges[stop]])
            if real <= self.max_size:
                yield edges[first], edges[stop]
            elif estimate := int(totals[stop] - totals[first]):
                smaller = min(estimate - 1, estimate * self.max_size // real)
                yield from self._cut(edges[first : stop + 1], smaller)
            else:
                middle = (first + stop) // 2
                yield from self._cut(edges[first : middle + 1], room)
                yield from self._cut(edges[middle : stop + 1], room)
