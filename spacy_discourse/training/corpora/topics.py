"""Docs whose gold segments are the sections of articles and textbooks."""

import random
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ...annotations.extensions import set_segments
from ...annotations.partitions import get_partition, set_partition
from ...annotations.sentences import HOST, punctuated_starts, set_sentences
from ...encoder.words import Words
from ...formats.sections import (
    Section,
    read_textbook_module,
    read_wiki_sections,
    read_wikiextractor,
)
from .section_types import KNOWN_HEADING, section_type

# A layer that only training reads.
PARAGRAPHS = "paragraphs"
# A training text ends with the section that passes this many words, and sections are cut at it.
MAX_WORDS = 2000
MIN_WORDS = 200
# The shares of training texts that keep their lead, headings and paragraph marks.
LEAD_SHARE = 0.3
HEADING_SHARE = 0.1
PARAGRAPH_SHARE = 0.25
TEXTBOOK_DEV_EVERY = 8


def wikipedia_docs(nlp: Language, dump: Path, held_out: set[str]) -> Iterator[Doc]:
    """The articles of a WikiExtractor dump that have sections, less the pages in `held_out`."""
    draw = random.Random(0)
    for path in sorted(dump.rglob("wiki_*")):
        for page, sections in read_wikiextractor(path, KNOWN_HEADING):
            keeps_lead = draw.random() < LEAD_SHARE
            sections = [section for section in sections if section.heading or keeps_lead]
            if page not in held_out and len(sections) > 1:
                yield from _training_docs(nlp, sections, draw)


def article_docs(nlp: Language, folder: Path) -> Iterator[Doc]:
    """Articles in Wiki-50's format, with its sentences, and no headings or paragraph marks."""
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        if sections := read_wiki_sections(path):
            doc = _to_doc(nlp, sections, " ")
            lines = get_partition(doc, PARAGRAPHS) or []
            set_sentences(doc, np.array([line.start for line in lines]), HOST)
            yield doc


def textbook_docs(nlp: Language, book: Path, split: str) -> Iterator[Doc]:
    """A Doc for each module that has sections. `test` takes them all."""
    draw = random.Random(0)
    modules = map(read_textbook_module, sorted(book.glob("contents/*.md")))
    for number, sections in enumerate(module for module in modules if len(module) > 1):
        is_dev = number % TEXTBOOK_DEV_EVERY == TEXTBOOK_DEV_EVERY - 1
        if split == "train" and not is_dev:
            yield from _training_docs(nlp, sections, draw)
        elif split == "test" or (split == "dev" and is_dev):
            doc = _to_doc(nlp, sections, " ")
            words = Words.of(doc)
            set_sentences(doc, words.tokens[punctuated_starts(doc, words)], HOST)
            yield doc


def _training_docs(nlp: Language, sections: list[Section], draw: random.Random) -> Iterator[Doc]:
    layout = draw.random()
    group: list[Section] = []
    size = 0
    for section in sections:
        lengths = list(accumulate(len(paragraph.split()) for paragraph in section.paragraphs))
        kept = section.paragraphs[: np.searchsorted(lengths, MAX_WORDS) + 1]
        title = [section.heading] if section.heading and layout < HEADING_SHARE else []
        group.append(Section(section.heading, [*title, *kept]))
        size += lengths[len(kept) - 1]
        if (size >= MAX_WORDS and len(group) > 1) or section is sections[-1]:
            if size >= MIN_WORDS:
                yield _to_doc(nlp, group, "\n\n" if layout < PARAGRAPH_SHARE else " ")
            group, size = [], 0


def _to_doc(nlp: Language, sections: list[Section], mark: str) -> Doc:
    paragraphs = [paragraph for section in sections for paragraph in section.paragraphs]
    doc = nlp.make_doc(mark.join(paragraphs))
    characters = [0, *accumulate(len(paragraph) + len(mark) for paragraph in paragraphs[:-1])]
    edges = [*_tokens_at(doc, characters).tolist(), len(doc)]
    set_partition(doc, [doc[start:end] for start, end in pairwise(edges)], PARAGRAPHS)
    counts = pairwise([0, *accumulate(len(section.paragraphs) for section in sections)])
    segments = (
        Span(doc, edges[first], edges[stop], section_type(section.heading))
        for (first, stop), section in zip(counts, sections, strict=True)
    )
    set_segments(doc, segments)
    return doc


def _tokens_at(doc: Doc, characters: list[int]) -> np.ndarray:
    return doc.to_array("IDX").astype(np.int64).searchsorted(characters)
