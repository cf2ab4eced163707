"""What a chunk's reader lacks: the headings above it, and what its pronouns mean."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from spacy.tokens import Doc

from ...annotations.mentions import THIRD_PERSON
from ...encoder.markdown import read_blocks
from ...encoder.text import text_of
from ...encoder.words import Words
from ..naming import Namer
from ..resolving import THRESHOLD, find_replacements


class Reference(NamedTuple):
    start_char: int
    antecedent_char: int
    entity: int
    line: str


class Contexts:
    def __init__(self, doc: Doc, words: Words) -> None:
        text = text_of(doc)
        blocks = read_blocks(text) if len(words.headings) else None
        self.heading_starts = [0]
        self.paths: list[list[tuple[int, str]]] = [[]]
        for start, end, level in blocks.headings if blocks else ():
            above = [heading for heading in self.paths[-1] if heading[0] < level]
            # A chunk that opens with the heading has only those above it for context.
            self.heading_starts += [text.rfind("\n", 0, start) + 1, start + 1]
            self.paths += [above, [*above, (level, text[start:end])]]
        self.references = _references(Namer(doc, words)) if doc._.entity_mentions else []
        self.reference_starts = [reference.start_char for reference in self.references]

    def lines(self, start: int, end: int) -> list[str]:
        """The heading path, then a line for each entity that is named only before `start`."""
        path = self.paths[bisect_right(self.heading_starts, start) - 1]
        first, stop = (bisect_left(self.reference_starts, edge) for edge in (start, end))
        outside: dict[int, str] = {}
        for reference in self.references[first:stop]:
            if reference.antecedent_char < start:
                outside.setdefault(reference.entity, reference.line)
        return [*filter(None, [" > ".join(title for _, title in path)]), *outside.values()]


def _references(namer: Namer) -> list[Reference]:
    nested = {found.span.start: found.text for found in find_replacements(namer, THRESHOLD)}
    references = []
    for mention in namer.mentions:
        pronoun = mention.span
        is_pronoun = len(pronoun) == 1 and pronoun[0].lower_ in THIRD_PERSON
        if is_pronoun and (name := namer.name(mention, THRESHOLD, nested)):
            places = pronoun.start_char, pronoun._.antecedent.start_char
            references.append(Reference(*places, mention.entity, f"{pronoun.text}: {name.text}"))
    return references
