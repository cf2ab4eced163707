"""Raw prose of several genres, in passages about as long as GUM's documents."""

import csv
import random
import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from pathlib import Path

from ...formats.sections import read_textbook_module, read_wikiextractor
from .section_types import KNOWN_HEADING

MIN_WORDS, PASSAGE_WORDS = 200, 700
# A passage that shares a run of this many words with held-out text is left out.
SHARED_WORDS = 10
# For each passage of a textbook or of the news.
NOVEL_TURNS, WIKIPEDIA_TURNS = 3, 2
GUTENBERG_MATTER = re.compile(r"\A.*?\*\*\* ?START OF[^\n]*|\*\*\* ?END OF.*", re.DOTALL)


def mixed_passages(assets: Path, dump: Path, held_out: Iterable[str]) -> Iterator[str]:
    """The genres take turns for as long as they last."""
    unseen = {run for text in held_out for run in _runs(text)}
    novels, articles = _novels(assets / "litbank/original"), _articles(dump)
    genres = [
        *[novels] * NOVEL_TURNS,
        *[articles] * WIKIPEDIA_TURNS,
        _textbooks(assets / "openstax"),
        _news(assets / "wikinews"),
    ]
    passages = (passage for turn in zip_longest(*genres) for passage in turn if passage)
    return (passage for passage in passages if unseen.isdisjoint(_runs(passage)))


def _runs(text: str) -> Iterator[int]:
    words = re.findall(r"\w+", text.lower())
    return (hash(tuple(words[i : i + SHARED_WORDS])) for i in range(len(words) - SHARED_WORDS + 1))


def _passages(paragraphs: Iterable[str]) -> Iterator[str]:
    passage: list[str] = []
    size = 0
    for paragraph in paragraphs:
        if 0 < len(words := paragraph.split()) <= PASSAGE_WORDS:
            passage.append(" ".join(words))
            size += len(words)
        if size >= PASSAGE_WORDS:
            yield "\n\n".join(passage)
            passage, size = [], 0
    if size >= MIN_WORDS:
        yield "\n\n".join(passage)


def _novels(folder: Path) -> Iterator[str]:
    passages: list[str] = []
    for path in sorted(folder.glob("*.txt")):
        text = GUTENBERG_MATTER.sub("", path.read_text(encoding="utf-8-sig")).replace("_", "")
        passages += _passages(re.split(r"\n\s*\n", text))
    return iter(random.Random(0).sample(passages, len(passages)))


def _articles(dump: Path) -> Iterator[str]:
    """Each one's opening. They come from the end of the dump, since topics learn from its start."""
    for path in sorted(dump.rglob("wiki_*"), reverse=True):
        for _, sections in read_wikiextractor(path, KNOWN_HEADING):
            yield from islice(_passages(p for s in sections for p in (s.heading, *s.paragraphs)), 1)


def _textbooks(folder: Path) -> Iterator[str]:
    paths = sorted(p for book in ("biology", "psychology") for p in folder.glob(f"{book}/*/*.md"))
    for path in random.Random(0).sample(paths, len(paths)):
        sections = read_textbook_module(path)
        yield from islice(_passages(p for s in sections for p in (s.heading, *s.paragraphs)), 2)


def _news(folder: Path) -> Iterator[str]:
    for path in sorted(folder.rglob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                yield from _passages([row["title"], *row["text"].splitlines()])
