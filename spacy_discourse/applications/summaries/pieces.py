"""The wording of a chosen sentence."""

from dataclasses import dataclass

from spacy.tokens import Span

from ..resolving import Replacement
from .units import Unit

CUT_MARK = "…"


@dataclass(frozen=True)
class Piece:
    """One sentence of a summary: its text, the runs of the source, and what was changed in them."""

    text: str
    spans: list[Span]
    edits: list[Replacement]

    @property
    def words(self) -> int:
        return len(self.text.split())


def write_piece(unit: Unit, edits: list[Replacement]) -> Piece:
    doc, by_start = unit.sentence.doc, {edit.span.start: edit for edit in edits}
    runs = []
    for span in unit.spans:
        parts, i, is_opening = [], span.start, False
        while i < span.end:
            edit = by_start.get(i)
            text, i = (edit.text, edit.span.end) if edit else (doc[i].text, i + 1)
            if is_opening and doc[i - 1].text[0].islower() and doc[i - 1].text.islower():
                text = text[0].upper() + text[1:]
            parts += [text, doc[i - 1].whitespace_ * bool(text)]
            is_opening = not text or (is_opening and text.isspace())
        runs.append(" ".join("".join(parts).split()))
    before = CUT_MARK * (unit.spans[0].start > unit.sentence.start)
    after = CUT_MARK * (unit.spans[-1].end < unit.sentence.end)
    return Piece(before + f"{CUT_MARK} ".join(runs) + after, unit.spans, edits)
