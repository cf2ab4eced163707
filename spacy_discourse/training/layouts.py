"""Training text in the layouts that users' text comes in. The gold Docs stay as they are."""

import random
from collections.abc import Iterable, Iterator

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..encoder.layout import Gap
from ..encoder.words import Words, word_tokens

PARAGRAPH_MARKS = {"\n\n": 0.65, "\n": 0.15, " ": 0.2}
LOWER_CASE_SHARE = 0.08
# Some documents get stray newlines, so that a single one is learnt as only a possible break.
STRAY_NEWLINE_SHARE = 0.15
STRAY_NEWLINE_RATE = 0.05


class LayoutBatcher:
    """Batches of `size` documents, each in a layout drawn anew whenever it comes up.

    An augmenter would run only once, since spaCy keeps a corpus in memory between epochs.
    Documents shorter than half of `min_tokens` wait for each other and fill a batch together.
    """

    def __init__(self, size: int, min_tokens: int = 0) -> None:
        self.size, self.min_tokens = size, min_tokens

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        long: list[Example] = []
        short: list[Example] = []
        for example in examples:
            waiting = short if 2 * len(example) < self.min_tokens else long
            waiting.append(Example(_draw_layout(example.predicted), example.reference))
            if len(long) == self.size or sum(map(len, short)) > self.min_tokens:
                yield list(waiting)
                waiting.clear()
        yield from filter(None, (long, short))


def _draw_layout(doc: Doc) -> Doc:
    [mark] = random.choices(list(PARAGRAPH_MARKS), list(PARAGRAPH_MARKS.values()))
    stray_rate = STRAY_NEWLINE_RATE if random.random() < STRAY_NEWLINE_SHARE else 0.0
    return _lay_out(doc, mark, lower=random.random() < LOWER_CASE_SHARE, stray_rate=stray_rate)


def _lay_out(doc: Doc, paragraph_mark: str, *, lower: bool, stray_rate: float) -> Doc:
    """The same tokens, with other white space between them."""
    words = Words.of(doc)
    separators = {Gap.NONE: "", Gap.SPACE: " ", Gap.LINE: "\n", Gap.PARAGRAPH: paragraph_mark}
    texts: list[str] = []
    spaces: list[bool] = []
    # Marks are no words, and keep their own spacing.
    tokens, gaps = word_tokens(doc), np.zeros(len(doc), dtype=np.int64)
    gaps[tokens[1:]] = (np.diff(tokens) > 1) | (doc.to_array("SPACY")[tokens[:-1]] == 1)
    np.maximum.at(gaps, words.openers(doc), words.gaps)
    for token, gap in zip(tokens.tolist(), gaps[tokens].tolist(), strict=True):
        separator = "\n" if gap == Gap.SPACE and random.random() < stray_rate else separators[gap]
        if texts and separator == " ":
            spaces[-1] = True
        elif texts and separator:
            texts.append(separator)
            spaces.append(False)
        text = doc[token].text
        # Alignment counts characters, and a few grow in lower case.
        texts.append(text.lower() if lower and len(text.lower()) == len(text) else text)
        spaces.append(False)
    return Doc(doc.vocab, words=texts, spaces=spaces)
