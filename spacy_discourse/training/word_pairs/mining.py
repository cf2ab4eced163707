"""Labelled pairs from raw text: a cue gives the label, and is removed."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Span
from tqdm import tqdm

from ...word_pairs.cues import Cues, trimmed
from ...word_pairs.features import MAX_WORDS
from ...word_pairs.model import NO_RELATIONS

# A newline ends a paragraph after the end of a sentence, so hard-wrapped text stays whole.
PARAGRAPH_BREAK = re.compile(r"""(?<=[.!?。！？」”">])[ \t]*\n|\n\s*\n""")
MIN_WORDS = 4
# Some tokenizers refuse long input.
MAX_PARAGRAPH_CHARS = 10_000
# Sentences of one text are unrelated if this many others lie between them.
MIN_DISTANCE = 3
HELD_OUT_EVERY = 10


class Pair(NamedTuple):
    label: str
    first: str
    second: str
    # Whole texts are held out, so that no sentence is on both sides.
    held_out: bool


def mine(nlp: Language, folder: Path, cues: Cues, limit: int) -> Iterator[Pair]:
    """Up to `limit` pairs for each label, the two of no relation included."""
    draw, counts, sentencizer = random.Random(0), Counter[str](), Sentencizer()
    strangers: dict[bool, list[Span]] = {False: [], True: []}
    for number, text in enumerate(_texts(folder)):
        held_out = number % HELD_OUT_EVERY == HELD_OUT_EVERY - 1
        # Only paragraphs that may hold a cue that is still wanted are worth tokenizing.
        wanted = [
            c for place in cues.labels.values() for c, n in place.items() if counts[n] < limit
        ]
        if not wanted:
            return
        paragraphs = (" ".join(part.split()) for part in PARAGRAPH_BREAK.split(text))
        found: list[tuple[str, Span, Span]] = []
        unmarked: list[Span] = []
        for paragraph in paragraphs:
            lowered = paragraph.lower()
            if len(paragraph) <= MAX_PARAGRAPH_CHARS and any(cue in lowered for cue in wanted):
                sentences = list(sentencizer(nlp.make_doc(paragraph)).sents)
                found += _marked_pairs(sentences, cues)
                unmarked += [s for s in sentences if not _has_cue(s, cues)]
        # As many unrelated pairs as the text has of its commonest relation.
        for _ in range(max(Counter(label for label, _, _ in found).values(), default=0)):
            if len(unmarked) > MIN_DISTANCE + 1:
                first = draw.randrange(len(unmarked) - MIN_DISTANCE - 1)
                second = draw.choice(unmarked[first + MIN_DISTANCE + 1 :])
                found.append((NO_RELATIONS[0], unmarked[first], second))
            if unmarked and strangers[held_out]:
                found.append(
                    (NO_RELATIONS[1], draw.choice(strangers[held_out]), draw.choice(unmarked))
                )
        strangers[held_out] = unmarked or strangers[held_out]
        for label, *sides in found:
            left, right = map(trimmed, sides)
            if counts[label] < limit and all(
                MIN_WORDS <= len(s) <= MAX_WORDS for s in (left, right)
            ):
                counts[label] += 1
                yield Pair(label, left.text, right.text, held_out)


def _marked_pairs(sentences: list[Span], cues: Cues) -> Iterator[tuple[str, Span, Span]]:
    for first, second in pairwise(sentences):
        if found := cues.opening(second, "between"):
            yield found[0], first, second.doc[found[1].end : second.end]
    for sentence in sentences:
        yield from cues.split(sentence)


def _has_cue(sentence: Span, cues: Cues) -> bool:
    return bool(cues.opening(sentence, "between") or next(cues.split(sentence), None))


def _texts(folder: Path) -> Iterator[str]:
    """Each file is a text, except that WikiExtractor's hold many."""
    paths = sorted(p for p in folder.rglob("*") if p.is_file() and not p.name.startswith("."))
    if not paths:
        raise ValueError(f"There are no files in {folder}.")
    # Shuffled, so that a limit does not favour the first author.
    random.Random(0).shuffle(paths)
    for path in tqdm(paths, desc="Mining", unit="file"):
        try:
            yield from path.read_text(encoding="utf-8-sig").split("</doc>")
        except UnicodeDecodeError as error:
            raise ValueError(f"{path} is not UTF-8: see byte {error.start}.") from error
