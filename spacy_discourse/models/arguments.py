"""Arguments from runs of words."""

from spacy.tokens import Doc

from ..annotations.types import Argument
from ..encoder.words import Range, Words

SEPARATORS = frozenset([",", ";", ":", "-", "--", "–", "—"])


def subtract(doc: Doc, words: Words, whole: Range, holes: list[Range]) -> Argument | None:
    """What remains of a run of words without the holes, and the commas and markup around them."""
    texts, is_text = words.texts, words.is_text
    spans = []
    position, stop = whole
    for hole_start, hole_end in [*sorted(holes), (stop, stop)]:
        start, end = position, min(hole_start, stop)
        while start < end and (texts[start] in SEPARATORS or not is_text[start]):
            start += 1
        while start < end and (texts[end - 1] in SEPARATORS or not is_text[end - 1]):
            end -= 1
        if any(char.isalnum() for word in range(start, end) for char in texts[word]):
            spans.append(words.span(doc, start, end))
        position = max(position, hole_end)
    return Argument(spans) if spans else None
