"""Lines of columns, and the runs of word numbers that such files point with."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from spacy.tokens import Doc, Span

from ..encoder.words import word_tokens


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    lines = enumerate(re.split(r"\r\n?|\n", text), start=1)
    return ((number, line) for number, line in lines if line.strip())


@contextmanager
def at(place: str) -> Iterator[None]:
    """Name the place in an error from reading it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from error


def need_columns(fields: list[str], count: int, separator: str = "tabs") -> list[str]:
    if len(fields) < count:
        raise ValueError(f"expected {count} columns between {separator}, found {len(fields)}.")
    return fields


def cell(text: str) -> str:
    """Text that cannot end its column or its line."""
    return " ".join(text.split()) or "_"


def parse_runs(numbers: str) -> list[tuple[int, int]]:
    """`2-4,7` as the words from 1 to 4 and from 6 to 7, counted from 0 and without their ends."""
    if not re.fullmatch(r"\d+(-\d+)?(,\d+(-\d+)?)*", numbers):
        raise ValueError(f"{numbers[:40]!r} is no list of word numbers, such as 2-4,7.")
    runs = [run.split("-") for run in numbers.split(",")]
    return [(int(run[0]) - 1, int(run[-1])) for run in runs]


class Numbering:
    """A Doc's non-space tokens, numbered from 1."""

    def __init__(self, doc: Doc) -> None:
        self.doc, self.tokens = doc, word_tokens(doc)

    def span(self, start: int, end: int) -> Span:
        if not 0 <= start < end <= len(self.tokens):
            raise ValueError(f"words {start + 1} to {end} are not among its {len(self.tokens)}.")
        return Span(self.doc, self.tokens[start], self.tokens[end - 1] + 1)

    def spans(self, numbers: str) -> list[Span]:
        return [self.span(*run) for run in parse_runs(numbers)]

    def partition(self, starts: list[int]) -> list[Span]:
        """The first word always opens a unit."""
        edges = sorted({0, *starts, len(self.tokens)})
        return [self.span(edges[i], edges[i + 1]) for i in range(len(edges) - 1)]

    def range(self, span: Span) -> tuple[int, int]:
        start, end = self.tokens.searchsorted((span.start, span.end)).tolist()
        return start, end

    def runs(self, spans: Iterable[Span]) -> list[tuple[int, int]]:
        """In text order, with neighbours joined."""
        runs: list[tuple[int, int]] = []
        for start, end in sorted(map(self.range, spans)):
            if runs and start <= runs[-1][1]:
                runs[-1] = runs[-1][0], max(end, runs[-1][1])
            elif start < end:
                runs.append((start, end))
        return runs

    def numbers(self, spans: Iterable[Span]) -> str:
        runs = (f"{a + 1}" if a + 1 == b else f"{a + 1}-{b}" for a, b in self.runs(spans))
        return ",".join(runs) or "_"
